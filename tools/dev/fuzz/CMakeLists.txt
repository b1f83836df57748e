# A library, as a program can't share the precompiled headers.
add_library(nvvmifyFuzz OBJECT
  Campaign.cpp
  Case.cpp
  Compare.cpp
  Generator/Aggregates.cpp
  Generator/Atomics.cpp
  Generator/Calls.cpp
  Generator/ControlFlow.cpp
  Generator/Emitter.cpp
  Generator/Floats.cpp
  Generator/Generator.cpp
  Generator/Integers.cpp
  Generator/Memory.cpp
  Generator/Modules.cpp
  Generator/Threads.cpp
  Generator/Types.cpp
  Generator/Vectors.cpp
  Interpreter/Floats.cpp
  Interpreter/Integers.cpp
  Interpreter/Interpreter.cpp
  Interpreter/Memory.cpp
  Interpreter/Referee.cpp
  Interpreter/Threads.cpp
  Interpreter/Values.cpp
  Interpreter/Vectors.cpp
  Main.cpp
  Parts.cpp
  Reduce.cpp
  Retarget.cpp
  Route.cpp
  StandIns.cpp
  Volatile.cpp)
nvvmify_set_flags(nvvmifyFuzz)
target_include_directories(nvvmifyFuzz PRIVATE .)
target_precompile_headers(nvvmifyFuzz REUSE_FROM nvvmify-pch-ir)

nvvmify_add_program(nvvmify-fuzz $<TARGET_OBJECTS:nvvmifyFuzz>
  COMPONENTS irreader)
add_dependencies(nvvmify-test-depends nvvmify-fuzz)

if(NVVMIFY_SANITIZE)
  add_subdirectory(Parsers)
endif()
