add_subdirectory(libnvvm)
add_subdirectory(rust)
