# The toolchain of the release, whose binaries run wherever manylinux_2_28 wheels
# do. tools/setup/release.sh installs it, and names its folder in NVVMIFY_DEPS.
set(prefix $ENV{NVVMIFY_DEPS}/release)
set(triple x86_64-conda-linux-gnu)

set(CMAKE_C_COMPILER ${prefix}/bin/clang)
set(CMAKE_CXX_COMPILER ${prefix}/bin/clang++)
set(CMAKE_PREFIX_PATH ${prefix})
set(CMAKE_SYSROOT ${prefix}/${triple}/sysroot)

# The plugin shares objects with its host, and so must use the system's C++
# library. GCC 9's headers ask no more of that than manylinux allows. conda's
# default configuration would add a run path into the toolchain.
file(GLOB old_gcc $ENV{NVVMIFY_DEPS}/release-gcc/lib/gcc/${triple}/9.*)
set(CMAKE_C_FLAGS_INIT "--no-default-config \"--gcc-install-dir=${old_gcc}\"")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
foreach(kind EXE MODULE SHARED)
  set(CMAKE_${kind}_LINKER_FLAGS_INIT
    "-fuse-ld=lld \"-L$ENV{NVVMIFY_DEPS}/release-gcc/lib\"")
endforeach()

# conda-forge's LLVM needs a newer C++ library, zlib and zstd. What holds LLVM
# holds those too, and hides them likewise.
file(GLOB NVVMIFY_LLVM_GCC ${prefix}/lib/gcc/${triple}/14.*)
set(NVVMIFY_LLVM_RUNTIME ${NVVMIFY_LLVM_GCC}/libstdc++.a)
set(NVVMIFY_OTHER_LICENCES ${prefix}/LICENSE-zstd.txt)
set(ZLIB_USE_STATIC_LIBS ON)
if(NOT TARGET zstd::libzstd_shared)
  add_library(zstd::libzstd_shared INTERFACE IMPORTED)
  target_link_libraries(zstd::libzstd_shared INTERFACE ${prefix}/lib/libzstd.a)
endif()

# The installed files name no folder of the machine that built them.
set(CMAKE_INSTALL_LIBDIR lib CACHE PATH "")
set(NVVMIFY_CLANG_TOOLKIT /usr/local/cuda CACHE PATH "")
set(NVVMIFY_LLVM_HINT /usr/lib/llvm-22)
