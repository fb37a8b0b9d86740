# Configured by ./run. The sources named here are compiled with Clang's sanitizers; whatever else
# they call comes from the libraries of the ordinary build.
cmake_minimum_required(VERSION 4.4)
project(MeltTrackFuzz CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(src ${PROJECT_SOURCE_DIR}/../../src)
include(../../etc/dependencies.cmake)

set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
add_compile_options(-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS ${sanitizers})
add_link_options(${sanitizers})
include_directories(${src} ..)
link_directories(../../build/lib)
link_libraries(Eigen3::Eigen fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml ${ZIP_LIBRARY})

function(instrument name)
    list(TRANSFORM ARGN REPLACE ".+" "${src}/\\0.cpp")
    add_library(${name} OBJECT ${ARGN})
endfunction()

function(addFuzzer name harness)
    add_executable(${name} ${harness})
    target_link_libraries(${name} PRIVATE ioReaders ${ARGN} meltIo)
endfunction()

instrument(ioReaders io/Csv io/Entries io/Files io/Lines io/StoredFormat io/Table
    io/TableOutput io/Workbook)
instrument(pathReaders thermal/paths/Gcode thermal/paths/Layers thermal/paths/Raster
    thermal/paths/RowFile thermal/paths/Scan thermal/paths/ScanReaders thermal/paths/TimeTables)
instrument(scanReaders scans/PointTable scans/Stl)
instrument(particleReaders meltFlow/ParticleFile)
instrument(sizeReaders sizeModels/Record sizeModels/Response sizeModels/Scale
    sizeModels/SizeModelFile sizeModels/learners/Blend sizeModels/learners/BoostedTrees
    sizeModels/learners/Classifier sizeModels/learners/Corrected
    sizeModels/learners/GaussianProcess sizeModels/learners/Network sizeModels/learners/PowerLaw
    sizeModels/learners/Regressor sizeModels/learners/Warped)
# Under the sanitizer Eigen would allocate in another way than in the ordinary libraries.
target_compile_definitions(sizeReaders PRIVATE EIGEN_MALLOC_ALREADY_ALIGNED=1)
instrument(networkReaders pinnFoam/ModelFile pinnFoam/ProcessWindow study/Runner thermal/Labels)
target_link_libraries(networkReaders PUBLIC torch)

addFuzzer(tables Tables.cpp)
addFuzzer(paths Paths.cpp pathReaders)
addFuzzer(gcode Gcode.cpp pathReaders)
addFuzzer(scans Scans.cpp scanReaders meltScans)
addFuzzer(particles Particles.cpp particleReaders meltThermal)
add_library(jsonChanges OBJECT JsonChanges.cpp)
addFuzzer(sizes SizeModels.cpp jsonChanges sizeReaders sizeModels meltFit)
addFuzzer(networks Networks.cpp jsonChanges networkReaders pinnFoam pinnCore meltStudy meltThermal
    meltFit)
