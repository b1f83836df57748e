# A GPU host may have no clang.
find_path(NVVMIFY_TEST_CUDA bin/ptxas NO_DEFAULT_PATH
  PATHS ENV CUDA_HOME /usr/local/cuda ${NVVMIFY_DEPS}/toolkit)
set(folder ${PROJECT_BINARY_DIR}/prebuilt/intrinsics)
set(source ${CMAKE_CURRENT_SOURCE_DIR}/Inputs/block-sort.cu)
file(MAKE_DIRECTORY ${folder})
foreach(level O0 O3)
  add_custom_command(OUTPUT ${folder}/block-sort-${level}.bc
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/clang++ -xcuda -std=c++17 -${level}
      --cuda-device-only --cuda-gpu-arch=sm_90 --cuda-path=${NVVMIFY_TEST_CUDA}
      -isystem ${NVVMIFY_TEST_CUDA}/include/cccl -Wno-unknown-cuda-version
      -c -emit-llvm ${source} -o ${folder}/block-sort-${level}.bc
    DEPENDS ${source}
    VERBATIM)
endforeach()
add_custom_target(nvvmify-block-sort
  DEPENDS ${folder}/block-sort-O0.bc ${folder}/block-sort-O3.bc)
add_dependencies(nvvmify-gpu-depends nvvmify-block-sort)
