nvvmify_add_layer(Transforms IR
  Context.cpp
  LinkModules.cpp
  Pipeline.cpp
  SetTarget.cpp
)
