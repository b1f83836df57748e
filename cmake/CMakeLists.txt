# What other projects see, whether they install nvvmify or build it with theirs.
include(CMakePackageConfigHelpers)
include(AddCubin.cmake)
include(UseLLVM.cmake)

add_library(nvvmify-cxx INTERFACE)
_nvvmify_use_llvm(nvvmify-cxx nvvmify ${NVVMIFY_LLVM_COMPONENTS})
add_library(nvvmify::nvvmify ALIAS nvvmify-cxx)
add_executable(nvvmify::command ALIAS nvvmify-command)

set_target_properties(nvvmify PROPERTIES EXPORT_NAME core)
set_target_properties(nvvmify-command PROPERTIES EXPORT_NAME command)
install(TARGETS nvvmify-c nvvmify-command EXPORT nvvmifyTargets)
install(TARGETS nvvmify EXPORT nvvmifyCXXTargets)
install(TARGETS nvvmify-plugin LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/nvvmify TYPE INCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE.txt ${NVVMIFY_OTHER_LICENCES} TYPE DOC)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/nvvmify)
foreach(targets nvvmifyTargets nvvmifyCXXTargets)
  install(EXPORT ${targets} NAMESPACE nvvmify:: DESTINATION ${package})
endforeach()
if(NOT NVVMIFY_LLVM_HINT)
  set(NVVMIFY_LLVM_HINT ${LLVM_DIR})
endif()
configure_package_config_file(nvvmifyConfig.cmake.in nvvmifyConfig.cmake
  INSTALL_DESTINATION ${package} NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(nvvmifyConfigVersion.cmake
  COMPATIBILITY SameMajorVersion)
install(FILES AddCubin.cmake UseLLVM.cmake
  ${CMAKE_CURRENT_BINARY_DIR}/nvvmifyConfig.cmake
  ${CMAKE_CURRENT_BINARY_DIR}/nvvmifyConfigVersion.cmake
  DESTINATION ${package})

# Paths start from the file's own folder, so that the install can move.
file(RELATIVE_PATH pc_to_include
  ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
foreach(file nvvmify.pc nvvmify-cxx.pc)
  configure_file(${file}.in ${file} @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${file}
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_STRIP_FILES ON)
  include(CPack)
endif()
