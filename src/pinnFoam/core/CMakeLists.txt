# The part of the trainer that needs LibTorch alone. It builds by itself, too:
#   cmake -S src/pinnFoam/core -B driver -DCMAKE_PREFIX_PATH=<LibTorch> && cmake --build driver -j 8
# It keeps to CMake 3.20 and C++20, because GPU machines have older tools than the rest needs.
cmake_minimum_required(VERSION 3.20)
project(PinnCore CXX)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
find_package(OpenMP REQUIRED)
if(NOT TARGET torch)
    find_package(Torch 2.10 REQUIRED)
endif()

add_library(pinnCore SHARED
    Archive.cpp
    BalanceObjective.cpp
    CapturedStep.cpp
    Device.cpp
    Learner.cpp
    Network.cpp
    Optimisers.cpp
    Parallel.cpp
    PointwiseObjective.cpp
    RateSchedule.cpp
    Readout.cpp
    Residual.cpp
)
target_compile_features(pinnCore PUBLIC cxx_std_20)
target_include_directories(pinnCore PUBLIC ../..)
target_link_libraries(pinnCore PUBLIC torch PRIVATE OpenMP::OpenMP_CXX)
target_precompile_headers(pinnCore PRIVATE Torch.hpp)
if(TARGET torch_cuda)
    set_source_files_properties(CapturedStep.cpp PROPERTIES COMPILE_DEFINITIONS MELTTRACK_CUDA)
endif()

add_executable(pinnDriver pinnDriver.cpp)
target_link_libraries(pinnDriver PRIVATE pinnCore)
