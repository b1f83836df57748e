# The address and undefined-behaviour sanitizers, and coverage for libFuzzer.

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  message(FATAL_ERROR "NVVMIFY_SANITIZE needs clang: set CMAKE_CXX_COMPILER")
endif()

# The runtime is shared, so that the tests can preload it into opt, clang and
# Python, which load our code without having been built with it.
execute_process(
  COMMAND ${CMAKE_CXX_COMPILER} -fsanitize=address -shared-libsan -x c++ /dev/null "-###"
  ERROR_VARIABLE commands)
string(REGEX MATCH "[^\"]*libclang_rt.asan[^\"]*\\.so"
  NVVMIFY_SANITIZER_RUNTIME "${commands}")
if(NOT EXISTS "${NVVMIFY_SANITIZER_RUNTIME}")
  message(FATAL_ERROR
    "NVVMIFY_SANITIZE needs clang's runtime libraries (libclang-rt-22-dev)")
endif()
cmake_path(GET NVVMIFY_SANITIZER_RUNTIME PARENT_PATH runtime_folder)

add_compile_options(-fsanitize=address,undefined,fuzzer-no-link
  -fno-sanitize-recover=all -fno-omit-frame-pointer -gline-tables-only)
add_link_options(-fsanitize=address,undefined -shared-libsan
  LINKER:-rpath,${runtime_folder})
