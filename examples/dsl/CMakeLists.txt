nvvmify_add_program(example-dsl Emit.cpp Evaluate.cpp Main.cpp Parse.cpp)
add_dependencies(nvvmify-test-depends example-dsl)
