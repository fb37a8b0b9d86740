add_library(meltStatistics SHARED
    Coding.cpp
    Correlation.cpp
    Distributions.cpp
    Mic.cpp
    Shuffles.cpp
    Surface.cpp
    Terms.cpp
)
target_link_libraries(meltStatistics PUBLIC meltIo PRIVATE Eigen3::Eigen)
