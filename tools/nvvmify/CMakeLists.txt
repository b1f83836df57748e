nvvmify_add_program(nvvmify-command
  Cache.cpp
  Command.cpp
  Compile.cpp
  Dependencies.cpp
  Help.cpp
  Info.cpp
  Installation.cpp
  Main.cpp
  Run/Run.cpp
  Run/Argument.cpp
  Run/Array.cpp
  Run/Data.cpp
  Run/Npy.cpp
)
target_include_directories(nvvmify-command PRIVATE .)
nvvmify_use_folders(nvvmify-command Support Toolkit)
foreach(folder LIBDIR DATADIR)
  file(RELATIVE_PATH path ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_${folder}})
  set_property(SOURCE Installation.cpp APPEND PROPERTY
    COMPILE_DEFINITIONS NVVMIFY_TO_${folder}="${path}")
endforeach()
# Printing floats needs GCC 11's std::to_chars, which the release's headers lack.
if(NVVMIFY_LLVM_GCC)
  set_source_files_properties(Run/Array.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
    COMPILE_OPTIONS --gcc-install-dir=${NVVMIFY_LLVM_GCC})
endif()
set_target_properties(nvvmify-command PROPERTIES OUTPUT_NAME nvvmify)
# The header is precompiled as code for a library, not for an executable.
target_compile_options(nvvmify-command PRIVATE -fPIC)
target_precompile_headers(nvvmify-command REUSE_FROM nvvmify-pch-support)
add_dependencies(nvvmify-test-depends nvvmify-command)
