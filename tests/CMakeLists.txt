# Each FOLDER/NAME_test.cpp is a doctest file, and each cli/test_NAME.py runs the built program.
# Under sanitizers, the doctest suite "slow" and the Python tests marked @slow are left out.

find_package(doctest 2.4 REQUIRED)
find_program(SOLVE_PYTHON python3 HINTS /usr/bin REQUIRED)

file(GLOB_RECURSE unit_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_executable(solve_tests ${unit_tests} ${support})
solve_cold_code(solve_tests)
target_compile_definitions(solve_tests PRIVATE
  DOCTEST_CONFIG_SUPER_FAST_ASSERTS SOLVE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(solve_tests PRIVATE solve_catalog doctest::doctest)

if(SOLVE_SANITIZERS)
  set(skip_slow --test-suite-exclude=slow)
endif()
foreach(file IN LISTS unit_tests)
  string(REGEX REPLACE "_test.cpp$" "" name ${file})
  add_test(NAME ${name} COMMAND solve_tests --source-file=*tests/${file} ${skip_slow})
  # doctest passes when its filter matches nothing.
  if(NOT skip_slow)
    set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 ")
  endif()
endforeach()

file(GLOB program_tests CONFIGURE_DEPENDS cli/test_*.py)
foreach(file IN LISTS program_tests)
  cmake_path(GET file STEM name)
  add_test(NAME cli/${name} COMMAND ${SOLVE_PYTHON} -B -m unittest ${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
  set_tests_properties(cli/${name} PROPERTIES
    ENVIRONMENT "SOLVE=$<TARGET_FILE:solve>;SOLVE_SANITIZERS=${SOLVE_SANITIZERS}")
endforeach()
# The longest go first, so that no core waits for them at the end.
foreach(name installation front_door report_page serve_page manual example_games schemas sheets)
  set_tests_properties(cli/test_${name} PROPERTIES COST 1000)
endforeach()

# A folder that needs a program of its own describes it in a tests.cmake.
file(GLOB extras CONFIGURE_DEPENDS */tests.cmake)
foreach(file IN LISTS extras)
  include(${file})
endforeach()
solve_compile_together(solve_tests "support" "connect4|coucou|fourmi|ludicitude|quixo|rambots")
