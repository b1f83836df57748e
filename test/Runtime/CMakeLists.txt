nvvmify_add_program(nvvmify-runtime-test Inputs/RuntimeTest.cpp)

add_library(nvvmify-mock-driver MODULE Inputs/MockDriver.cpp)
nvvmify_set_flags(nvvmify-mock-driver)
nvvmify_use_folders(nvvmify-mock-driver Toolkit)
set_target_properties(nvvmify-mock-driver PROPERTIES
  OUTPUT_NAME cuda
  SUFFIX .so.1
  CXX_VISIBILITY_PRESET default
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/prebuilt/mock-driver)

add_dependencies(nvvmify-test-depends nvvmify-runtime-test nvvmify-mock-driver)

# Like the real driver, the mock has its own names for the driver's types.
if(NVVMIFY_SANITIZE)
  target_compile_options(nvvmify-mock-driver PRIVATE -fno-sanitize=function)
endif()
