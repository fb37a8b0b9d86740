# Tests whose suite starts with Full are slow, and run under ./Alltest -full only.
add_library(testSupport STATIC
    support/CaseFolder.cpp
    support/Scratch.cpp
    support/Track.cpp
)
target_include_directories(testSupport PUBLIC .)
target_link_libraries(testSupport PUBLIC meltThermal GTest::gmock GTest::gtest rapidcheck)
target_compile_definitions(testSupport PUBLIC MELTTRACK_SOURCE="${PROJECT_SOURCE_DIR}")
target_compile_options(testSupport PUBLIC -O1)
target_precompile_headers(testSupport PRIVATE <gmock/gmock.h> <nlohmann/json.hpp> <rapidcheck.h>)

# Long suites run in shards, side by side. Idle threads must then sleep, not spin.
function(addShards name label count)
    set(filter "$<IF:$<STREQUAL:${label},full>,,->Full*")
    math(EXPR last "${count} - 1")
    foreach(shard RANGE ${last})
        add_test(NAME ${name}.${label}${shard} COMMAND ${name} --gtest_filter=${filter})
        set_tests_properties(${name}.${label}${shard} PROPERTIES LABELS ${label} TIMEOUT 3600 COST ${count}
            ENVIRONMENT "RC_PARAMS=seed=1;OMP_WAIT_POLICY=passive;GTEST_TOTAL_SHARDS=${count};GTEST_SHARD_INDEX=${shard}")
    endforeach()
endfunction()

function(addTests name)
    cmake_parse_arguments(given "" "SHARDS;FULL_SHARDS" "" ${ARGN})
    add_executable(${name} ${given_UNPARSED_ARGUMENTS})
    target_link_libraries(${name} PRIVATE testSupport GTest::gtest_main)
    target_precompile_headers(${name} REUSE_FROM testSupport)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    if(NOT given_SHARDS)
        set(given_SHARDS 1)
    endif()
    addShards(${name} quick ${given_SHARDS})
    if(given_FULL_SHARDS)
        addShards(${name} full ${given_FULL_SHARDS})
    endif()
endfunction()

addTests(ioTests io/FilesTest.cpp io/LimitsTest.cpp io/TableTest.cpp io/WorkbookTest.cpp)
target_link_libraries(ioTests PRIVATE ${ZIP_LIBRARY})
addTests(thermalTests FULL_SHARDS 1
    thermal/ArcTest.cpp
    thermal/BeadTest.cpp
    thermal/BuildTest.cpp
    thermal/DedReferenceTest.cpp
    thermal/EnergyTest.cpp
    thermal/KernelTest.cpp
    thermal/MaterialTest.cpp
    thermal/PoolTest.cpp
    thermal/PowderTest.cpp
    thermal/RefinementTest.cpp
    thermal/ScanTest.cpp
    thermal/ShapeTest.cpp
    thermal/SkippingTest.cpp
    thermal/SourceTest.cpp
    thermal/ZonesTest.cpp
    thermal/VerificationTest.cpp
)
target_link_libraries(thermalTests PRIVATE hwy::hwy)
addTests(flowTests
    meltFlow/FlowVerificationTest.cpp meltFlow/PlicTest.cpp meltFlow/PowderBedTest.cpp)
target_link_libraries(flowTests PRIVATE meltFlow)

addTests(fitTests fit/DesignsTest.cpp fit/LeastSquaresTest.cpp)
target_link_libraries(fitTests PRIVATE meltFit)
addTests(analysisCommandTests cases/AnalysisCommandTest.cpp scans/SimulatedScan.cpp)
target_link_libraries(analysisCommandTests PRIVATE meltFit)
addTests(scanTests scans/BeadSearchTest.cpp scans/ScanFileTest.cpp scans/SimulatedScan.cpp)
target_link_libraries(scanTests PRIVATE meltScans)
addTests(statisticsTests statistics/CorrelationTest.cpp statistics/SurfaceTest.cpp)
target_link_libraries(statisticsTests PRIVATE meltStatistics meltFit)
addTests(sizeTests FULL_SHARDS 1
    sizeModels/InverseTest.cpp
    sizeModels/LearnersTest.cpp
    sizeModels/MeasuredTablesTest.cpp
    sizeModels/SizeModelTest.cpp
)
target_link_libraries(sizeTests PRIVATE sizeModels Eigen3::Eigen)
addTests(studyTests study/SizedTrackTest.cpp)
target_link_libraries(studyTests PRIVATE meltStudy)
addTests(pinnTests SHARDS 2 FULL_SHARDS 2
    pinnFoam/CoreTest.cpp pinnFoam/StoredFileTest.cpp pinnFoam/TrainingTest.cpp)
target_link_libraries(pinnTests PRIVATE pinnFoam pinnCore hwy::hwy)
addTests(manualTests cases/HelpTest.cpp cases/KeysTest.cpp)
addTests(caseTests SHARDS 4 FULL_SHARDS 12
    cases/BadInputTest.cpp
    cases/BuildCaseTest.cpp
    cases/CalibrationTest.cpp
    cases/FlowTest.cpp
    cases/InstallTest.cpp
    cases/InverseTest.cpp
    cases/NetworkTest.cpp
    cases/NetworkTrustTest.cpp
    cases/NewCaseTest.cpp
    cases/ParallelTest.cpp
    cases/RenderTest.cpp
    cases/SetupTest.cpp
    cases/SizeCommandTest.cpp
    cases/SolverTest.cpp
    cases/SweepTest.cpp
    cases/TutorialTest.cpp
    cases/WireArcTest.cpp
)
target_link_libraries(caseTests PRIVATE meltFit)

# Built and run by tests/benchmarks/run only.
foreach(name kernel inference)
    add_executable(${name}Benchmark EXCLUDE_FROM_ALL benchmarks/${name}.cpp)
    set_target_properties(${name}Benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()
target_link_libraries(kernelBenchmark PRIVATE meltThermal)
target_link_libraries(inferenceBenchmark PRIVATE pinnFoam)
