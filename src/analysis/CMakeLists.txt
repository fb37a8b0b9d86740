add_library(meltAnalysis SHARED
    Analysis.cpp
    CorrelationSection.cpp
    Energy.cpp
    LearningSections.cpp
    MapGrid.cpp
    Page.cpp
    PredictionSections.cpp
    SurfacePlots.cpp
    SurfaceSection.cpp
    Trials.cpp
)
target_link_libraries(meltAnalysis PUBLIC meltStatistics sizeModels)
