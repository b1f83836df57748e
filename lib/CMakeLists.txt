# The C++ library. It leaves the choice of static or shared LLVM to its user.
add_library(nvvmify STATIC)
target_compile_features(nvvmify PUBLIC cxx_std_17)
target_include_directories(nvvmify PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
find_package(Threads REQUIRED)
target_link_libraries(nvvmify PUBLIC Threads::Threads ${CMAKE_DL_LIBS})

# The precompiled headers that the layers share.
set(support_headers <map> <optional> <set> <string> <vector>
  <llvm/ADT/DenseMap.h> <llvm/ADT/STLExtras.h> <llvm/ADT/StringExtras.h>
  <llvm/Support/Error.h> <llvm/Support/FileSystem.h> <llvm/Support/JSON.h>)
set(ir_headers ${support_headers}
  <llvm/IR/DebugInfoMetadata.h> <llvm/IR/IRBuilder.h> <llvm/IR/InstIterator.h>
  <llvm/IR/IntrinsicInst.h> <llvm/IR/IntrinsicsNVPTX.h> <llvm/IR/Module.h>
  <llvm/IR/PassManager.h>)
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
foreach(kind support ir)
  add_library(nvvmify-pch-${kind} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
  nvvmify_set_flags(nvvmify-pch-${kind})
  target_precompile_headers(nvvmify-pch-${kind} PRIVATE ${${kind}_headers})
endforeach()

foreach(folder Support Formats Toolkit Job BackEnd Cache Worker Runtime)
  nvvmify_add_layer(${folder})
endforeach()
foreach(folder Transforms Bitcode FrontEnd Compiler Builder)
  nvvmify_add_layer(${folder} IR)
endforeach()
add_subdirectory(CAPI)
