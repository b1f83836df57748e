# Makes the interface <target> the C++ library <core>, followed by LLVM.
#
# A process must hold just one copy of an LLVM, so this links it as LLVM's own
# tools do, shared or static, unless NVVMIFY_STATIC_LLVM says which.
function(_nvvmify_use_llvm target core)
  if(NVVMIFY_STATIC_LLVM OR NOT TARGET LLVM
      OR (NOT DEFINED NVVMIFY_STATIC_LLVM AND NOT LLVM_LINK_LLVM_DYLIB))
    llvm_map_components_to_libnames(libraries ${ARGN})
  else()
    set(libraries LLVM)
  endif()
  target_link_libraries(${target} INTERFACE ${core} ${libraries})
  target_include_directories(${target} SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
endfunction()
