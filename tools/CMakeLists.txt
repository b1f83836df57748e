if(NVVMIFY_BUILD_TESTS)
  add_subdirectory(intrinsics)
  add_subdirectory(benchmark)
endif()
