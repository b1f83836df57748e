# nvvmify-fuzz-NAME, a libFuzzer target, from these sources.
function(add_parser_fuzzer name)
  set(target nvvmify-fuzz-${name})
  nvvmify_add_program(${target} Entry.cpp ${ARGN})
  target_include_directories(${target} PRIVATE
    ${PROJECT_SOURCE_DIR}/lib ${command})
  # Left to itself, clang puts libstdc++ ahead of the sanitizers' runtime.
  target_link_options(${target} PRIVATE -fsanitize=fuzzer -nostdlib++)
  target_link_libraries(${target} PRIVATE stdc++)
  add_dependencies(nvvmify-test-depends ${target})
endfunction()

set(command ${PROJECT_SOURCE_DIR}/tools/nvvmify)
add_parser_fuzzer(arguments Arguments.cpp
  ${command}/Run/Argument.cpp ${command}/Run/Array.cpp)
add_parser_fuzzer(cache Cache.cpp)
add_parser_fuzzer(inputs Inputs.cpp)
add_parser_fuzzer(npy Npy.cpp ${command}/Run/Array.cpp ${command}/Run/Npy.cpp)
add_parser_fuzzer(options Options.cpp)
add_parser_fuzzer(splice Splice.cpp)
add_parser_fuzzer(versions Versions.cpp)
