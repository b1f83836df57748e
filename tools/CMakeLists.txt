add_subdirectory(adapters)
add_subdirectory(nvvmify)
add_subdirectory(plugin)
add_subdirectory(python)
