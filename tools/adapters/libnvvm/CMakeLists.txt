# It compiles with libnvvmify.so. Of the C++ library, it takes only the search
# for NVIDIA's libNVVM.
add_library(nvvmify-libnvvm SHARED API.cpp Compile.cpp)
nvvmify_set_flags(nvvmify-libnvvm)
nvvmify_use_folders(nvvmify-libnvvm Support Toolkit)
target_precompile_headers(nvvmify-libnvvm REUSE_FROM nvvmify-pch-support)
target_link_libraries(nvvmify-libnvvm PRIVATE nvvmify)
target_compile_definitions(nvvmify-libnvvm PRIVATE
  NVVMIFY_SONAME="$<TARGET_SONAME_FILE_NAME:nvvmify-c>")
add_dependencies(nvvmify-libnvvm nvvmify-c)
nvvmify_link_llvm(nvvmify-libnvvm)

set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(nvvmify-libnvvm PRIVATE -static-libstdc++ -static-libgcc
  LINKER:--version-script=${exports} LINKER:-z,nodelete)
# It has a folder of its own, so that no program gets it by accident.
set_target_properties(nvvmify-libnvvm PROPERTIES
  OUTPUT_NAME nvvm
  SOVERSION 4
  DEFINE_SYMBOL ""
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/nvvmify
  BUILD_RPATH ${PROJECT_BINARY_DIR}/lib
  LINK_DEPENDS ${exports})
install(TARGETS nvvmify-libnvvm
  LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/nvvmify)
add_dependencies(nvvmify-test-depends nvvmify-libnvvm)
