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

# The layers, from the bottom up. A folder can use only those listed before it,
# so there is no cycle. docs/design.md says what each is for.
nvvmify_add_folder(Support)
nvvmify_add_folder(Formats USES Support)
nvvmify_add_folder(Bitcode IR USES Support)
nvvmify_add_folder(Versions IR USES Support)

nvvmify_add_folder(Transforms IR USES Support)
nvvmify_add_folder(Transforms/Utils IR USES Support Transforms)
foreach(kind Prepare Optimize Module Lower Float Errata Check)
  nvvmify_add_folder(Transforms/${kind} IR
    USES Support Transforms Transforms/Utils)
endforeach()
nvvmify_add_folder(Transforms/Launch IR
  USES Support Transforms Transforms/Utils Transforms/Optimize)
nvvmify_add_folder(Transforms/Intrinsics IR
  USES Support Formats Transforms Transforms/Utils)

nvvmify_add_folder(Toolkit USES Support Formats)
nvvmify_add_folder(Job USES Support Formats Toolkit)
nvvmify_add_folder(FrontEnd IR
  USES Support Formats Bitcode Versions Transforms Transforms/Optimize
    Transforms/Errata Toolkit Job)
nvvmify_add_folder(BackEnd USES Support Formats Toolkit Job FrontEnd)
nvvmify_add_folder(Cache USES Support Formats Toolkit Job)
nvvmify_add_folder(Worker USES Support Formats Toolkit Job)
nvvmify_add_folder(Compiler IR
  USES Support Formats Transforms Toolkit Job FrontEnd BackEnd Cache Worker)
nvvmify_add_folder(Adapt USES Support)
nvvmify_add_folder(Runtime USES Support Formats Toolkit Job Cache Adapt)
nvvmify_add_folder(Builder IR USES Support)
add_subdirectory(CAPI)
