# How nvvmify's own targets are compiled and linked.

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

find_program(NVVMIFY_CCACHE ccache)
if(NVVMIFY_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # ccache handles precompiled headers only with this sloppiness.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env
    CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
    ${NVVMIFY_CCACHE})
endif()

include(CheckLinkerFlag)
set(lld_flags -B${LLVM_TOOLS_BINARY_DIR} -fuse-ld=lld)
check_linker_flag(CXX "${lld_flags}" NVVMIFY_HAVE_LLD)
if(NVVMIFY_HAVE_LLD)
  add_link_options(${lld_flags})
endif()

# Gives a target the project's flags, and the public and LLVM's headers.
function(nvvmify_set_flags target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_include_directories(${target} SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
  target_compile_definitions(${target} PRIVATE
    NVVMIFY_VERSION="${PROJECT_VERSION}")
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wno-unused-parameter -ffunction-sections -fdata-sections
    $<$<BOOL:${NVVMIFY_WERROR}>:-Werror>
    $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>
    $<$<COMPILE_LANG_AND_ID:CXX,Clang>:SHELL:-Xclang -fno-pch-timestamp>
    # GCC sees these in LLVM's containers, where they are not true.
    $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-maybe-uninitialized -Wno-array-bounds
      -Wno-stringop-overread -Wno-nonnull -Wno-restrict>)
endfunction()

# Lets a target include the headers of these folders of lib, and of no other.
function(nvvmify_use_folders target)
  foreach(folder IN LISTS ARGN)
    string(REPLACE "/" "" name ${folder})
    if(NOT TARGET nvvmify${name})
      message(FATAL_ERROR
        "${target} uses lib/${folder}, which is not listed before it")
    endif()
    target_include_directories(${target} PRIVATE
      ${PROJECT_BINARY_DIR}/lib/headers/${name})
  endforeach()
endfunction()

# nvvmify_add_folder(FOLDER [IR] [USES FOLDER...])
#
# Builds the sources in one folder of lib into the library. A folder that works
# on LLVM IR says IR, and gets those headers precompiled too.
#
# lib itself is on no include path. Each folder has a root of its own in the
# build tree, whose files forward to its headers.
function(nvvmify_add_folder folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "IR" "" "USES")
  string(REPLACE "/" "" name ${folder})
  file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
    ${folder}/*.h ${folder}/*.def ${folder}/*.inc)
  foreach(header IN LISTS headers)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/lib/headers/${name}/${header}
      CONTENT "#include \"@CMAKE_CURRENT_SOURCE_DIR@/@header@\"\n" @ONLY)
  endforeach()

  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(nvvmify${name} OBJECT ${sources})
  nvvmify_set_flags(nvvmify${name})
  nvvmify_use_folders(nvvmify${name} ${folder} ${arg_USES})
  if(arg_IR)
    target_precompile_headers(nvvmify${name} REUSE_FROM nvvmify-pch-ir)
  else()
    target_precompile_headers(nvvmify${name} REUSE_FROM nvvmify-pch-support)
  endif()
  target_sources(nvvmify PRIVATE $<TARGET_OBJECTS:nvvmify${name}>)
endfunction()

set(NVVMIFY_LLVM_COMPONENTS
  analysis asmparser bitreader bitwriter codegen core demangle instcombine ipo
  linker nvptxcodegen nvptxdesc nvptxinfo object scalaropts support
  transformutils)

# Links LLVM statically and hides its symbols. That starts three times as fast
# as the shared library, runs where no LLVM is installed, and is safe beside
# another LLVM in the process. Further arguments name more components.
function(nvvmify_link_llvm target)
  llvm_map_components_to_libnames(libraries ${NVVMIFY_LLVM_COMPONENTS} ${ARGN})
  target_link_libraries(${target} PRIVATE ${libraries} ${NVVMIFY_LLVM_RUNTIME})
  target_link_options(${target} PRIVATE
    LINKER:--gc-sections,--as-needed,--exclude-libs,ALL)
endfunction()

# A self-contained program on the C++ API.
function(nvvmify_add_program target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "COMPONENTS")
  add_executable(${target} ${arg_UNPARSED_ARGUMENTS})
  nvvmify_set_flags(${target})
  target_link_libraries(${target} PRIVATE nvvmify)
  nvvmify_link_llvm(${target} ${arg_COMPONENTS})
endfunction()

# Building this target builds all that the tests need.
add_custom_target(nvvmify-test-depends)

# This one adds what GPU tests and benchmarks need from clang and llc. It goes
# to the prebuilt folder, since a GPU host may have no LLVM.
add_custom_target(nvvmify-gpu-depends)
add_dependencies(nvvmify-gpu-depends nvvmify-test-depends)
