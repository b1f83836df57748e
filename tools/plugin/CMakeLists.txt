# It links no LLVM, and so uses that of the program that loads it.
add_library(nvvmify-plugin MODULE
  ClangPipeline.cpp
  CodeGen.cpp
  Host.cpp
  HostLaunches.cpp
  Managed.cpp
  Marks.cpp
  Plugin.cpp
  Precision.cpp
)
nvvmify_set_flags(nvvmify-plugin)
nvvmify_use_folders(nvvmify-plugin Support)
target_precompile_headers(nvvmify-plugin REUSE_FROM nvvmify-pch-ir)
target_link_libraries(nvvmify-plugin PRIVATE nvvmify)
target_link_options(nvvmify-plugin PRIVATE LINKER:--gc-sections)
set_target_properties(nvvmify-plugin PROPERTIES PREFIX "" DEFINE_SYMBOL "")
add_dependencies(nvvmify-test-depends nvvmify-plugin)

add_subdirectory(Config)
