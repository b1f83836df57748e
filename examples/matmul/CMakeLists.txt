nvvmify_add_program(example-matmul Matmul.cpp)
add_dependencies(nvvmify-test-depends example-matmul)
