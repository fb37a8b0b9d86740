add_library(meltScans SHARED
    BeadAxis.cpp
    BeadSearch.cpp
    Crown.cpp
    Plate.cpp
    PointTable.cpp
    ProfileReport.cpp
    Section.cpp
    ShapeFit.cpp
    SteadyPart.cpp
    Stl.cpp
)
target_link_libraries(meltScans PUBLIC meltThermal PRIVATE meltFit Eigen3::Eigen)
