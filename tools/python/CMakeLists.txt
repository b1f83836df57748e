# With the build tree's python folder on PYTHONPATH, the package works in place.
set(files __init__.py __main__.py _arguments.py _arrays.py _cancel.py _compile.py
  _device.py _dlpack.py _errors.py _memory.py _native.py _runtime.py _texture.py
  _tools.py py.typed
  numba/__init__.py numba/_compiling.py numba/_launching.py
  triton/__init__.py triton/_inductor.py triton/_stages.py)
list(TRANSFORM files PREPEND nvvmify/)
# What build_backend.py packs into a wheel.
set(component COMPONENT python EXCLUDE_FROM_ALL)
set(copies)
foreach(file IN LISTS files)
  set(copy ${PROJECT_BINARY_DIR}/python/${file})
  add_custom_command(OUTPUT ${copy}
    COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${copy}
    DEPENDS ${file}
    VERBATIM)
  list(APPEND copies ${copy})
  get_filename_component(folder ${file} DIRECTORY)
  install(FILES ${file} DESTINATION ${folder} ${component})
endforeach()
add_custom_target(nvvmify-python ALL DEPENDS ${copies})
add_dependencies(nvvmify-python
  nvvmify-c nvvmify-command nvvmify-libnvvm nvvmify-plugin nvvmify-rust-linker)
add_dependencies(nvvmify-test-depends nvvmify-python)

# The package is also a prefix, laid out as the build tree is, since these find
# each other by relative paths.
install(TARGETS nvvmify-c nvvmify-command nvvmify-plugin nvvmify-rust-linker
  LIBRARY DESTINATION nvvmify/lib ${component} NAMELINK_SKIP
  RUNTIME DESTINATION nvvmify/bin ${component})
install(TARGETS nvvmify-libnvvm
  LIBRARY DESTINATION nvvmify/lib/nvvmify ${component} NAMELINK_SKIP)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/nvvmify
  DESTINATION nvvmify/share USE_SOURCE_PERMISSIONS ${component})
install(FILES ${NVVMIFY_OTHER_LICENCES} DESTINATION nvvmify/share ${component})
