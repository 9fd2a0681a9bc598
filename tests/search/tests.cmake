# ThreadSanitizer cannot share a program with the other sanitizers, and does not see TBB's
# synchronisation, so this program has its own threads and its own copies of the sources they run.
find_package(Threads REQUIRED)
add_executable(search_races ${CMAKE_CURRENT_LIST_DIR}/races.cpp
  ${PROJECT_SOURCE_DIR}/solver/search/busy.cpp
  ${PROJECT_SOURCE_DIR}/games/coucou/engines/siege/sapper.cpp
  ${PROJECT_SOURCE_DIR}/games/coucou/engines/siege/adviser.cpp)
target_compile_options(search_races PRIVATE -O1 -g1)
target_link_libraries(search_races PRIVATE solve_games Threads::Threads)
if(NOT SOLVE_SANITIZERS)
  target_compile_options(search_races PRIVATE -fsanitize=thread)
  target_link_options(search_races PRIVATE -fsanitize=thread)
endif()
add_test(NAME search/races COMMAND search_races)
