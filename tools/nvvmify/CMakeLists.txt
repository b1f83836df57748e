nvvmify_add_program(nvvmify-command
  Cache.cpp
  Command.cpp
  Compile.cpp
  Dependencies.cpp
  Help.cpp
  Info.cpp
  Main.cpp
  Run/Run.cpp
  Run/Argument.cpp
  Run/Array.cpp
  Run/Data.cpp
  Run/Npy.cpp
)
target_include_directories(nvvmify-command PRIVATE .)
set_target_properties(nvvmify-command PROPERTIES OUTPUT_NAME nvvmify)
# The header is precompiled as code for a library, not for an executable.
target_compile_options(nvvmify-command PRIVATE -fPIC)
target_precompile_headers(nvvmify-command REUSE_FROM nvvmify-pch-support)
add_dependencies(nvvmify-test-depends nvvmify-command)
