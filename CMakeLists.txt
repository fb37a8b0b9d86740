# The libraries that need no OpenFOAM, and the tests. ./Allwmake calls this.
cmake_minimum_required(VERSION 4.4)
project(MeltTrackFoam CXX)

option(MELTTRACK_TESTS "Build the tests" OFF)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/lib)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()
add_compile_options(-Wall -Wextra -fno-math-errno -fno-semantic-interposition ${MELTTRACK_WARNINGS})

# The new libraries come before any that are installed. etc/install relies on this entry.
foreach(kind SHARED EXE)
    string(PREPEND CMAKE_${kind}_LINKER_FLAGS "-Wl,-rpath,${CMAKE_LIBRARY_OUTPUT_DIRECTORY} ")
endforeach()

include(etc/dependencies.cmake)

add_library(meltIo SHARED
    src/io/Columns.cpp
    src/io/CommandLine.cpp
    src/io/Csv.cpp
    src/io/Entries.cpp
    src/io/Files.cpp
    src/io/Lines.cpp
    src/io/Parallel.cpp
    src/io/Plot.cpp
    src/io/Progress.cpp
    src/io/StoredFormat.cpp
    src/io/Table.cpp
    src/io/TableOutput.cpp
    src/io/Units.cpp
    src/io/Workbook.cpp
)
target_include_directories(meltIo PUBLIC src)
target_include_directories(meltIo SYSTEM PUBLIC ${BOOST_HEADERS})
target_link_libraries(meltIo PUBLIC fmt::fmt nlohmann_json::nlohmann_json
    PRIVATE ${ZIP_LIBRARY} pugixml::pugixml OpenMP::OpenMP_CXX)

add_library(meltThermal SHARED
    src/thermal/Arc.cpp
    src/thermal/BeamShape.cpp
    src/thermal/BoxMesh.cpp
    src/thermal/CaseRecord.cpp
    src/thermal/CellSampler.cpp
    src/thermal/Courier.cpp
    src/thermal/Domain.cpp
    src/thermal/EntryNames.cpp
    src/thermal/Grid.cpp
    src/thermal/Keyhole.cpp
    src/thermal/Labels.cpp
    src/thermal/Material.cpp
    src/thermal/Part.cpp
    src/thermal/Powder.cpp
    src/thermal/Process.cpp
    src/thermal/SampledShape.cpp
    src/thermal/SetupCheck.cpp
    src/thermal/Snapshot.cpp
    src/thermal/Source.cpp
    src/thermal/SurfaceLoss.cpp
    src/thermal/Terraces.cpp
    src/thermal/Tiles.cpp
    src/thermal/Vapour.cpp
    src/thermal/beads/Bead.cpp
    src/thermal/beads/BeadCut.cpp
    src/thermal/beads/BeadUnion.cpp
    src/thermal/beads/Spreading.cpp
    src/thermal/beads/Sweep.cpp
    src/thermal/measure/ExaCaRows.cpp
    src/thermal/measure/LineSamples.cpp
    src/thermal/measure/MeltExtent.cpp
    src/thermal/measure/Pool.cpp
    src/thermal/measure/PoolPath.cpp
    src/thermal/measure/SubCellField.cpp
    src/thermal/measure/Zones.cpp
    src/thermal/paths/Gcode.cpp
    src/thermal/paths/Layers.cpp
    src/thermal/paths/Raster.cpp
    src/thermal/paths/RowFile.cpp
    src/thermal/paths/Scan.cpp
    src/thermal/paths/ScanReaders.cpp
    src/thermal/paths/TimeTables.cpp
    src/thermal/solver/CellTerms.cpp
    src/thermal/solver/Conduction.cpp
    src/thermal/solver/Conversions.cpp
    src/thermal/solver/Cooling.cpp
    src/thermal/solver/Growth.cpp
    src/thermal/solver/Halo.cpp
    src/thermal/solver/Heating.cpp
    src/thermal/solver/Interpass.cpp
    src/thermal/solver/Kernel.cpp
    src/thermal/solver/Leaper.cpp
    src/thermal/solver/Matter.cpp
    src/thermal/solver/Schedule.cpp
    src/thermal/solver/Solidification.cpp
    src/thermal/solver/StableStep.cpp
    src/thermal/solver/Stencil.cpp
    src/thermal/solver/StencilAssembly.cpp
    src/thermal/solver/Stepper.cpp
    src/thermal/solver/SuperStep.cpp
)
target_link_libraries(meltThermal PUBLIC meltIo PRIVATE hwy::hwy)

add_library(meltFit SHARED src/fit/Designs.cpp src/fit/LeastSquares.cpp)
target_link_libraries(meltFit PUBLIC meltIo PRIVATE Eigen3::Eigen)

add_library(meltStudy SHARED
    src/study/Calibration.cpp
    src/study/CalibrationPlan.cpp
    src/study/CalibrationReport.cpp
    src/study/CaseTemplate.cpp
    src/study/CaseTexts.cpp
    src/study/Command.cpp
    src/study/Grading.cpp
    src/study/NewCase.cpp
    src/study/Replica.cpp
    src/study/Runner.cpp
    src/study/Settings.cpp
    src/study/SizedTrack.cpp
    src/study/Slurm.cpp
    src/study/SteadyPool.cpp
    src/study/Study.cpp
    src/study/Sweep.cpp
    src/study/SweepDesign.cpp
    src/study/TrackMesh.cpp
    src/study/TrackResults.cpp
)
target_link_libraries(meltStudy PUBLIC meltThermal meltFit)

add_subdirectory(src/analysis)
add_subdirectory(src/meltFlow)
add_subdirectory(src/scans)
add_subdirectory(src/statistics)
add_subdirectory(src/sizeModels)
add_subdirectory(src/wall)
add_subdirectory(src/pinnFoam/core)

add_library(pinnFoam SHARED
    src/pinnFoam/Features.cpp
    src/pinnFoam/Model.cpp
    src/pinnFoam/ModelFile.cpp
    src/pinnFoam/Points.cpp
    src/pinnFoam/ProcessWindow.cpp
    src/pinnFoam/Setting.cpp
    src/pinnFoam/TorchExport.cpp
    src/pinnFoam/fused/FusedKernel.cpp
    src/pinnFoam/fused/FusedPass.cpp
    src/pinnFoam/prediction/Inversion.cpp
    src/pinnFoam/prediction/PointTables.cpp
    src/pinnFoam/prediction/PoolTables.cpp
    src/pinnFoam/prediction/Prediction.cpp
    src/pinnFoam/prediction/Queries.cpp
    src/pinnFoam/training/BalanceProblem.cpp
    src/pinnFoam/training/Identification.cpp
    src/pinnFoam/training/Observations.cpp
    src/pinnFoam/training/PointwiseProblem.cpp
    src/pinnFoam/training/ProblemMaker.cpp
    src/pinnFoam/training/SolvedSettings.cpp
    src/pinnFoam/training/Stencils.cpp
    src/pinnFoam/training/Trainer.cpp
    src/pinnFoam/training/TrainingPlan.cpp
    src/pinnFoam/training/Validation.cpp
)
target_link_libraries(pinnFoam PUBLIC meltThermal PRIVATE meltStudy pinnCore hwy::hwy)
target_precompile_headers(pinnFoam PRIVATE src/pinnFoam/core/Torch.hpp)

# Tells the wmake targets where these libraries' own dependencies are.
file(GENERATE OUTPUT libraries.mk CONTENT
"MELTTRACK_INCLUDES = $<JOIN:$<REMOVE_DUPLICATES:$<TARGET_PROPERTY:meltIo,INCLUDE_DIRECTORIES>>, >
MELTTRACK_FMT = $<TARGET_LINKER_FILE:fmt::fmt> -Wl,-rpath,$<TARGET_FILE_DIR:fmt::fmt>
")

file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/etc/paraview/meltRender
    ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/meltRender SYMBOLIC)

# Every target above, which is all but the tests.
get_directory_property(folders SUBDIRECTORIES)
foreach(folder ${PROJECT_SOURCE_DIR} ${folders})
    get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
    list(APPEND productTargets ${targets})
endforeach()
add_custom_target(product)
add_dependencies(product ${productTargets})

if(MELTTRACK_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
