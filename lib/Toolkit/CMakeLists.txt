nvvmify_add_layer(Toolkit
  Driver.cpp
)
