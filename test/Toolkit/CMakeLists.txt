add_custom_target(check-toolkits
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check_toolkits.py
    $<TARGET_FILE:nvvmify-command> --deps=${NVVMIFY_DEPS}
  USES_TERMINAL)
