target_sources(solve_tests PRIVATE fuzz/targets.cpp)

if(SOLVE_SANITIZERS MATCHES "fuzzer")
  add_executable(solve_fuzzer fuzz/fuzzer.cpp fuzz/targets.cpp support/solving.cpp)
  target_link_libraries(solve_fuzzer PRIVATE solve_catalog)
  target_link_options(solve_fuzzer PRIVATE -fsanitize=fuzzer)
else()
  # Only clang can link it, but every build checks that it compiles.
  add_library(solve_fuzzer OBJECT fuzz/fuzzer.cpp)
  target_link_libraries(solve_fuzzer PRIVATE solve::engine)
endif()
