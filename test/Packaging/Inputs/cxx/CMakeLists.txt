cmake_minimum_required(VERSION 3.22)
project(app LANGUAGES CXX)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(nvvmify GIT_REPOSITORY ${REPOSITORY} GIT_TAG ${COMMIT})
  FetchContent_MakeAvailable(nvvmify)
else()
  find_package(nvvmify 1.0 REQUIRED COMPONENTS CXX)
endif()

add_executable(app Main.cpp example.cpp)
target_link_libraries(app PRIVATE nvvmify::nvvmify)
nvvmify_add_cubin(app kernels SOURCES kernels.ll ARCHS sm_90)
