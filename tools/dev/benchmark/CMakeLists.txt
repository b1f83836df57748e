# What the benchmarks need from clang and llc. The default build leaves it out.
set(NVVMIFY_BENCHMARK_ARCH sm_90 CACHE STRING "The GPU that benchmarks run on")
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

find_path(NVVMIFY_BENCHMARK_CUDA bin/ptxas NO_DEFAULT_PATH
  PATHS ENV CUDA_HOME /usr/local/cuda ${NVVMIFY_DEPS}/toolkit)

set(folder ${PROJECT_BINARY_DIR}/prebuilt/benchmark)
set(prepared)

function(prepare module file)
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/kernels/${module}.cu)
  if(file STREQUAL plugin.ptx)
    set(plugin nvvmify-plugin)
    set(plugin_flag --plugin=$<TARGET_FILE:nvvmify-plugin>)
  endif()
  add_custom_command(OUTPUT ${folder}/${module}/${file}
    COMMAND ${CMAKE_COMMAND} -E env CUDA_HOME=${NVVMIFY_BENCHMARK_CUDA}
      ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/prepare.py
      ${source} --make=${file} --output=${folder} ${plugin_flag}
      --arch=${NVVMIFY_BENCHMARK_ARCH} --llvm=${LLVM_TOOLS_BINARY_DIR}
    DEPENDS ${source} prepare.py ${plugin}
    VERBATIM)
  set(prepared ${prepared} ${folder}/${module}/${file} PARENT_SCOPE)
endfunction()

foreach(module core applied irregular libraries)
  foreach(file front.bc clang.ptx llc.ptx)
    prepare(${module} ${file})
  endforeach()
  if(TARGET nvvmify-plugin)
    prepare(${module} plugin.ptx)
  endif()
endforeach()
prepare(everyday front.bc)
prepare(linked front.bc)
prepare(tiny optimized.bc)
prepare(thrust optimized.bc)

add_executable(nvvmify-repeat EXCLUDE_FROM_ALL Repeat.cpp)
nvvmify_set_flags(nvvmify-repeat)
target_link_libraries(nvvmify-repeat PRIVATE nvvmify-c)
set_target_properties(nvvmify-repeat PROPERTIES BUILD_RPATH $ORIGIN/../lib)

add_custom_target(nvvmify-benchmarks DEPENDS ${prepared})
add_dependencies(nvvmify-benchmarks nvvmify-repeat)
add_dependencies(nvvmify-gpu-depends nvvmify-benchmarks)

nvvmify_add_program(nvvmify-launch-benchmark launch.cpp)
add_dependencies(nvvmify-gpu-depends nvvmify-launch-benchmark)
