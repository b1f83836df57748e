nvvmify_add_program(nvvmify-compiler-test Inputs/Client.cpp)
add_dependencies(nvvmify-test-depends nvvmify-compiler-test)
