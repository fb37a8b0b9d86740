add_library(sizeModels SHARED
    CrossValidation.cpp
    DataChecks.cpp
    Dataset.cpp
    Folds.cpp
    Record.cpp
    Response.cpp
    Scale.cpp
    Scores.cpp
    SizeModel.cpp
    SizeModelFile.cpp
    learners/Algebra.cpp
    learners/BackPropagation.cpp
    learners/Blend.cpp
    learners/BoostedTrees.cpp
    learners/Classifier.cpp
    learners/Corrected.cpp
    learners/Covariance.cpp
    learners/GaussianProcess.cpp
    learners/Kernels.cpp
    learners/Learn.cpp
    learners/Network.cpp
    learners/Perceptron.cpp
    learners/PowerLaw.cpp
    learners/Regressor.cpp
    learners/Swarm.cpp
)
target_link_libraries(sizeModels PUBLIC meltIo meltFit PRIVATE Eigen3::Eigen hwy::hwy)
