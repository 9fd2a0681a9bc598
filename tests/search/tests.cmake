# ThreadSanitizer cannot share a program with the other sanitizers, and does not see TBB's
# synchronisation, so this program has its own threads. All that they share is in headers.
find_package(Threads REQUIRED)
add_executable(search_races ${CMAKE_CURRENT_LIST_DIR}/races.cpp)
target_compile_options(search_races PRIVATE -O1 -g1)
target_link_libraries(search_races PRIVATE solve_games Threads::Threads)
if(NOT SOLVE_SANITIZERS)
  target_compile_options(search_races PRIVATE -fsanitize=thread)
  target_link_options(search_races PRIVATE -fsanitize=thread)
endif()
add_test(NAME search/races COMMAND search_races)
