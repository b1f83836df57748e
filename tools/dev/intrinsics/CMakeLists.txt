nvvmify_add_program(nvvmify-probe Probe.cpp)
add_dependencies(nvvmify-test-depends nvvmify-probe)
