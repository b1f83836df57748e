# Whole CUDA programs, which clang builds with the plugin for a GPU host.
set(folder ${PROJECT_BINARY_DIR}/prebuilt/plugin)

function(add_cuda_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "CONFIG" "FLAGS")
  if(NOT arg_CONFIG)
    set(arg_CONFIG clang.cfg)
  endif()
  list(TRANSFORM arg_UNPARSED_ARGUMENTS
    PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/Inputs/ OUTPUT_VARIABLE sources)
  add_custom_command(OUTPUT ${folder}/${name}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/clang++ -std=c++17 ${arg_FLAGS} ${sources}
      --config=${PROJECT_BINARY_DIR}/share/nvvmify/${arg_CONFIG}
      -Wno-unknown-cuda-version -o ${folder}/${name}
    DEPENDS ${sources} nvvmify-plugin
    VERBATIM)
  set(programs ${programs} ${folder}/${name} PARENT_SCOPE)
endfunction()

# The PTX for sm_75 serves any later GPU.
set(archs --offload-arch=sm_75)
add_cuda_program(language language.cu FLAGS -O3 ${archs} --offload-arch=sm_90)
add_cuda_program(language-debug language.cu FLAGS -O0 -g ${archs})
add_cuda_program(thrust thrust.cu FLAGS -O2 --offload-arch=sm_90)
add_cuda_program(separate separate-main.cu separate-library.cu
  FLAGS -O3 -fgpu-rdc --offload-arch=sm_80 --offload-arch=sm_90)
add_cuda_program(like-nvcc like-nvcc.cu)
add_cuda_program(adapt adapt.cu CONFIG clang-adapt.cfg
  FLAGS -O2 --offload-arch=sm_90)
add_cuda_program(adapt-library.so adapt-library.cu CONFIG clang-adapt.cfg
  FLAGS -shared -fPIC --offload-arch=sm_90)

add_custom_target(nvvmify-plugin-programs DEPENDS ${programs})
add_dependencies(nvvmify-gpu-depends nvvmify-plugin-programs)
