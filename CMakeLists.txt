cmake_minimum_required(VERSION 3.25)
project(solve VERSION 1.0.0 LANGUAGES CXX
        DESCRIPTION "Exact game solver and analysis program")

option(SOLVE_BUILD_TESTS "Build the tests and the benchmark baseline" ${PROJECT_IS_TOP_LEVEL})
option(SOLVE_BUILD_PROGRAM "Build the program with its own games" ${PROJECT_IS_TOP_LEVEL})
option(SOLVE_WITH_MPI "Use Open MPI if it is installed" ON)
option(SOLVE_WARNINGS_AS_ERRORS "Stop at any compiler warning" OFF)
set(SOLVE_SANITIZERS "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/Settings.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(solver)
if(SOLVE_BUILD_PROGRAM)
  add_subdirectory(games)
endif()
add_subdirectory(tools)
if(SOLVE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(scripts/benchmarks)
endif()
