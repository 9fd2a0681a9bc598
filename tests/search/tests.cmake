# The race detector cannot share a program with the other sanitizers, and does not see TBB's
# synchronisation, so this program has its own threads and its own copies of the few sources.
if(NOT SOLVE_SANITIZERS)
  find_package(Threads REQUIRED)
  add_executable(search_races ${CMAKE_CURRENT_LIST_DIR}/races.cpp
    ${PROJECT_SOURCE_DIR}/solver/base/buffer.cpp ${PROJECT_SOURCE_DIR}/solver/base/memory.cpp
    ${PROJECT_SOURCE_DIR}/solver/base/budget.cpp ${PROJECT_SOURCE_DIR}/solver/search/crew.cpp)
  target_include_directories(search_races PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(search_races PRIVATE -fsanitize=thread -O1 -g1)
  target_link_options(search_races PRIVATE -fsanitize=thread)
  target_link_libraries(search_races PRIVATE Threads::Threads)
  add_test(NAME search/races COMMAND search_races)
endif()
