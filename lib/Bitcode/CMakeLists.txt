nvvmify_add_layer(Bitcode IR
  Annotations.cpp
  AttributeTable.cpp
  DebugInfo.cpp
  FunctionEncoder.cpp
  MetadataTable.cpp
  Signatures.cpp
  TypeTable.cpp
  ValueTable.cpp
  Writer.cpp
)
