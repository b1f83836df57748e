nvvmify_add_program(builder-test Inputs/BuilderTest.cpp)
add_dependencies(nvvmify-test-depends builder-test)
