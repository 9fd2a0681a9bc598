# scripts/benchmarks/rambots.py runs this, as no action plays enough rounds to time them.
add_executable(rambots_rounds ${CMAKE_CURRENT_LIST_DIR}/rounds_benchmark.cpp)
target_link_libraries(rambots_rounds PRIVATE solve_games)
set_target_properties(rambots_rounds PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
