# A GPU host may have no clang.
set(folder ${PROJECT_BINARY_DIR}/prebuilt/debug-info)
file(MAKE_DIRECTORY ${folder})
set(modules)
foreach(name scale triple)
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/Inputs/${name}.cu)
  add_custom_command(OUTPUT ${folder}/${name}.bc
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/clang++ -xcuda -g -O0 -fgpu-rdc -nocudainc
      -nocudalib --cuda-device-only --cuda-gpu-arch=sm_75 --cuda-feature=+ptx82
      -Wno-unknown-cuda-version -c -emit-llvm ${source} -o ${folder}/${name}.bc
    DEPENDS ${source}
    VERBATIM)
  list(APPEND modules ${folder}/${name}.bc)
endforeach()
add_custom_target(nvvmify-debuggees DEPENDS ${modules})
add_dependencies(nvvmify-test-depends nvvmify-debuggees)
