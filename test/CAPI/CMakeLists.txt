add_executable(nvvmify-c-client Inputs/client.c)
set_target_properties(nvvmify-c-client PROPERTIES
  C_STANDARD 99
  C_EXTENSIONS OFF
  BUILD_RPATH_USE_ORIGIN ON)
target_compile_options(nvvmify-c-client PRIVATE -Wall -Wextra -pedantic-errors)
target_link_libraries(nvvmify-c-client PRIVATE nvvmify::c)
add_dependencies(nvvmify-test-depends nvvmify-c-client)
