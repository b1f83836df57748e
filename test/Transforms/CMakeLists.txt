nvvmify_add_program(nvvmify-plant-fault Inputs/PlantFault.cpp)
nvvmify_use_folders(nvvmify-plant-fault Support Transforms)
add_dependencies(nvvmify-test-depends nvvmify-plant-fault)

add_subdirectory(Intrinsics)
