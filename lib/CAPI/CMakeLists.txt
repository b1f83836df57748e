# libnvvmify.so: the C API, with the C++ library and LLVM hidden inside.
add_library(nvvmify-c SHARED
  Compile.cpp
  DLPack.cpp
  Device.cpp
  Hooks.cpp
  Launch.cpp
  Memory.cpp
  Status.cpp
  Stream.cpp
  Texture.cpp
  Views.cpp
)
add_library(nvvmify::c ALIAS nvvmify-c)
nvvmify_set_flags(nvvmify-c)
nvvmify_use_folders(nvvmify-c Support Runtime)
target_include_directories(nvvmify-c
  INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
            $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_precompile_headers(nvvmify-c REUSE_FROM nvvmify-pch-support)
target_link_libraries(nvvmify-c PRIVATE nvvmify)
nvvmify_link_llvm(nvvmify-c)

# It is never unloaded, as threads and NVIDIA's libraries keep pointers into it.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(nvvmify-c PRIVATE
  LINKER:--version-script=${exports} LINKER:-z,nodelete)
set_target_properties(nvvmify-c PROPERTIES
  OUTPUT_NAME nvvmify
  EXPORT_NAME c
  SOVERSION ${PROJECT_VERSION_MAJOR}
  DEFINE_SYMBOL ""
  LINK_DEPENDS ${exports})
add_dependencies(nvvmify-test-depends nvvmify-c)
