cmake_minimum_required(VERSION 3.22)
project(nvvmify VERSION 1.1.0 LANGUAGES C CXX
  DESCRIPTION "Compiles LLVM 22 IR with NVIDIA's libNVVM")

option(NVVMIFY_BUILD_TESTS "Build the tests, examples and benchmarks"
  ${PROJECT_IS_TOP_LEVEL})
option(NVVMIFY_WERROR "Treat compiler warnings as errors" OFF)
option(NVVMIFY_SANITIZE "Build with ASan and UBSan, and build the fuzzers" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

find_package(LLVM 22.1 CONFIG REQUIRED HINTS /usr/lib/llvm-22)
include(GNUInstallDirs)
include(cmake/Build.cmake)
if(NVVMIFY_SANITIZE)
  include(cmake/Sanitizers.cmake)
endif()

add_subdirectory(lib)
add_subdirectory(tools)
add_subdirectory(cmake)
if(NVVMIFY_BUILD_TESTS)
  add_subdirectory(tools/dev)
  add_subdirectory(examples/dsl)
  add_subdirectory(examples/matmul)
  add_subdirectory(test)
endif()
