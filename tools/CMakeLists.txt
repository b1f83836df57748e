if(NVVMIFY_BUILD_TESTS)
  add_subdirectory(intrinsics)
endif()
