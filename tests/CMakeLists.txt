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

function(addTests name)
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE testSupport GTest::gtest_main)
    target_precompile_headers(${name} REUSE_FROM testSupport)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_test(NAME ${name} COMMAND ${name} --gtest_filter=-Full*)
    set_tests_properties(${name} PROPERTIES LABELS quick ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

addTests(ioTests io/FilesTest.cpp io/LimitsTest.cpp io/TableTest.cpp io/WorkbookTest.cpp)
target_link_libraries(ioTests PRIVATE ${ZIP_LIBRARY})
addTests(thermalTests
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
addTests(fitTests fit/DesignsTest.cpp fit/LeastSquaresTest.cpp)
target_link_libraries(fitTests PRIVATE meltFit)
addTests(analysisCommandTests cases/AnalysisCommandTest.cpp scans/SimulatedScan.cpp)
target_link_libraries(analysisCommandTests PRIVATE meltFit)
addTests(scanTests scans/BeadSearchTest.cpp scans/ScanFileTest.cpp scans/SimulatedScan.cpp)
target_link_libraries(scanTests PRIVATE meltScans)
addTests(statisticsTests statistics/CorrelationTest.cpp statistics/SurfaceTest.cpp)
target_link_libraries(statisticsTests PRIVATE meltStatistics meltFit)
addTests(sizeTests
    sizeModels/InverseTest.cpp
    sizeModels/LearnersTest.cpp
    sizeModels/MeasuredTablesTest.cpp
    sizeModels/SizeModelTest.cpp
)
target_link_libraries(sizeTests PRIVATE sizeModels Eigen3::Eigen)
addTests(studyTests study/SizedTrackTest.cpp)
target_link_libraries(studyTests PRIVATE meltStudy)
addTests(pinnTests pinnFoam/CoreTest.cpp pinnFoam/StoredFileTest.cpp pinnFoam/TrainingTest.cpp)
target_link_libraries(pinnTests PRIVATE pinnFoam pinnCore hwy::hwy)
addTests(manualTests cases/HelpTest.cpp cases/KeysTest.cpp)
addTests(caseTests
    cases/BadInputTest.cpp
    cases/BuildCaseTest.cpp
    cases/CalibrationTest.cpp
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

foreach(name thermalTests sizeTests pinnTests caseTests)
    add_test(NAME ${name}Full COMMAND ${name} --gtest_filter=Full*)
    set_tests_properties(${name}Full PROPERTIES LABELS full TIMEOUT 3600 RUN_SERIAL ON)
endforeach()

# Built and run by tests/benchmarks/run only.
foreach(name kernel inference)
    add_executable(${name}Benchmark EXCLUDE_FROM_ALL benchmarks/${name}.cpp)
    set_target_properties(${name}Benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()
target_link_libraries(kernelBenchmark PRIVATE meltThermal)
target_link_libraries(inferenceBenchmark PRIVATE pinnFoam)
