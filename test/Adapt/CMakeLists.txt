nvvmify_add_program(nvvmify-policy-test Inputs/PolicyTest.cpp)
nvvmify_use_folders(nvvmify-policy-test Support Adapt)
add_dependencies(nvvmify-test-depends nvvmify-policy-test)
