# clang's configuration files, for the build tree and for the install.
set(usual /usr/local/cuda)
find_path(NVVMIFY_CLANG_TOOLKIT bin/ptxas NO_DEFAULT_PATH
  PATHS ${NVVMIFY_DEPS}/toolkit ENV CUDA_HOME ENV CUDA_PATH ${usual}
  DOC "The CUDA toolkit that clang.cfg names")

# clang finds the usual one by itself, and then also on other machines.
set(cuda ${usual})
if(NVVMIFY_CLANG_TOOLKIT)
  file(REAL_PATH ${NVVMIFY_CLANG_TOOLKIT} given)
  file(REAL_PATH ${usual} usual)
  if(NOT given STREQUAL usual)
    set(cuda ${given})
    set(cuda_path_flag "\"--cuda-path=${cuda}\"")
  endif()
endif()

set(folder ${PROJECT_BINARY_DIR}/share/nvvmify)
set(installed ${CMAKE_INSTALL_DATADIR}/nvvmify)
set(at @)
configure_file(toolkit.cfg.in ${folder}/toolkit.cfg @ONLY)
foreach(file clang-adapt.cfg default-arch include/like-nvcc.h
    include/cuda/__barrier/barrier_block_scope.h quoted/cutlass/arch/config.h)
  configure_file(${file} ${folder}/${file} COPYONLY)
endforeach()
install(DIRECTORY ${folder}/ DESTINATION ${installed} USE_SOURCE_PERMISSIONS
  PATTERN clang.cfg EXCLUDE)

set(to_plugin ../../lib/nvvmify-plugin.so)
configure_file(clang.cfg.in ${folder}/clang.cfg @ONLY)
file(RELATIVE_PATH to_plugin ${CMAKE_INSTALL_FULL_DATADIR}/nvvmify
  ${CMAKE_INSTALL_FULL_LIBDIR}/nvvmify-plugin.so)
configure_file(clang.cfg.in clang.cfg @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/clang.cfg DESTINATION ${installed})
