# The manual's C++ example, as a program for a GPU host.
set(manual ${PROJECT_SOURCE_DIR}/docs/cpp-api.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manual})
file(READ ${manual} text)
string(REGEX MATCH "```cpp\n([^`]|`[^`])*" example "${text}")
string(REPLACE "```cpp\n" "" example "${example}")
file(CONFIGURE OUTPUT example.cpp CONTENT "@example@" @ONLY)
nvvmify_add_program(nvvmify-cpp-example
  Inputs/cxx/Main.cpp ${CMAKE_CURRENT_BINARY_DIR}/example.cpp)
add_dependencies(nvvmify-test-depends nvvmify-cpp-example nvvmify)

# What Inputs/app.c includes, for clang-tidy. Its test makes the real one.
file(CONFIGURE OUTPUT kernels.h CONTENT "extern const unsigned char kernels[1]; // NOLINT\n")
