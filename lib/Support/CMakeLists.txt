nvvmify_add_layer(Support
  Arch.cpp
  Errors.cpp
  OptionTable.cpp
  Specialization.cpp
  Symbols.cpp
)
