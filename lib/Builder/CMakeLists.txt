nvvmify_add_layer(Builder IR
  Calls.cpp
  Functions.cpp
  Threads.cpp
)
