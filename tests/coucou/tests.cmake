# cli/test_coucou_proofs.py and scripts/benchmarks/search.py run it beside the program.
if(NOT SOLVE_SANITIZERS)
  add_executable(coucou_prover ${CMAKE_CURRENT_LIST_DIR}/second_prover/main.cpp)
  target_include_directories(coucou_prover PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(coucou_prover PRIVATE CLI11::CLI11)
  set_target_properties(coucou_prover PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
