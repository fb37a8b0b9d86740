# Finds every library, and lists all that are missing in one message.
set(missing "")
macro(require package hint)
    find_package(${package} ${ARGN} QUIET)
    if(NOT ${package}_FOUND)
        string(APPEND missing "\n    ${hint}")
    endif()
endmacro()

# Header-only packages of Boost carry no CMake files.
find_path(BOOST_HEADERS boost/scope/scope_exit.hpp)
if(NOT BOOST_HEADERS)
    string(APPEND missing "\n    Boost 1.85 or later, headers only")
endif()
# libzip's CMake files need its command-line tools, which not every package has.
find_library(ZIP_LIBRARY zip)
if(NOT ZIP_LIBRARY)
    string(APPEND missing "\n    libzip")
endif()
require(Eigen3 "Eigen 3.4 or later" NO_MODULE)
require(fmt "fmt 10 or later" 10)
require(hwy "Highway 1.2 or later" 1.2)
require(nlohmann_json "nlohmann_json 3.11 or later" 3.11)
require(OpenMP "OpenMP")
require(pugixml "pugixml 1.11 or later" 1.11)
require(Torch "LibTorch 2.10 or later" 2.10)
if(MELTTRACK_TESTS)
    require(GTest "GoogleTest, for the tests")
    require(rapidcheck "RapidCheck, for the tests")
endif()

# CUDA's compiler, which LibTorch's CMake files call, refuses GCC 16.
set(oldestGcc 16)
if(TARGET torch_cuda)
    set(oldestGcc 15)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS oldestGcc)
    string(APPEND missing "\n    GCC ${oldestGcc} or later, not ${CMAKE_CXX_COMPILER_VERSION}")
endif()

if(missing)
    message(FATAL_ERROR "These are missing:${missing}\n"
        "Install them and add their prefixes to CMAKE_PREFIX_PATH, "
        "or run ./Allrun in a shell without OpenFOAM to get a private environment.")
endif()
