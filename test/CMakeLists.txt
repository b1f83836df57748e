find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
set(NVVMIFY_DEPS ${PROJECT_BINARY_DIR}/deps CACHE PATH
  "Where the set-up script put LLVM 7 and the pieces of CUDA")
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_subdirectory(Adapt)
add_subdirectory(Builder)
add_subdirectory(CAPI)
add_subdirectory(Compiler)
add_subdirectory(DebugInfo)
add_subdirectory(Packaging)
add_subdirectory(Plugin)
add_subdirectory(Runtime)
add_subdirectory(Toolkit)
add_subdirectory(Transforms)

add_custom_target(check-nvvmify
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -sv --show-unsupported
    ${CMAKE_CURRENT_BINARY_DIR}
  USES_TERMINAL)
add_dependencies(check-nvvmify nvvmify-test-depends)

add_custom_target(nvvmify-gpu-bundle
  COMMAND ${PROJECT_SOURCE_DIR}/tools/setup/bundle.sh ${PROJECT_SOURCE_DIR}
    ${PROJECT_BINARY_DIR} ${LLVM_TOOLS_BINARY_DIR}
    ${PROJECT_BINARY_DIR}/nvvmify-gpu-tests.tar.zst
  USES_TERMINAL VERBATIM)
add_dependencies(nvvmify-gpu-bundle nvvmify-gpu-depends)
