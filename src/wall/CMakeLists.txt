add_library(meltWall SHARED BeadModel.cpp Dwells.cpp Layout.cpp WallCase.cpp WallCommand.cpp)
target_link_libraries(meltWall PUBLIC meltStudy sizeModels)
