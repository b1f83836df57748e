# What only nvvmify's developers use. None of it is installed.
add_subdirectory(benchmark)
add_subdirectory(fuzz)
add_subdirectory(intrinsics)
