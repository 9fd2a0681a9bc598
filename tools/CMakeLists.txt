# Writes `function()`, which calls NAME_`suffix`() for each path that matches the pattern.
function(solve_list function type suffix pattern)
  file(GLOB paths CONFIGURE_DEPENDS ${pattern})
  set(declarations "")
  set(calls "")
  foreach(path IN LISTS paths)
    cmake_path(GET path STEM name)
    string(APPEND declarations "${type} ${name}_${suffix}();\n")
    string(APPEND calls "${name}_${suffix}(), ")
  endforeach()
  configure_file(list.cpp.in ${function}.cpp @ONLY)
endfunction()

solve_sources(sources)
set(game_sources ${sources})
list(FILTER game_sources INCLUDE REGEX "/tools/games/")
list(FILTER sources EXCLUDE REGEX "/tools/(games/|main.cpp)")

solve_list(generic_actions Action action actions/*.cpp)
add_library(solve_cli STATIC ${sources} generic_actions.cpp)
add_library(solve::cli ALIAS solve_cli)
target_compile_options(solve_cli PRIVATE ${SOLVE_COLD_CODE})
target_compile_definitions(solve_cli PRIVATE SOLVE_VERSION="${PROJECT_VERSION}")
target_link_libraries(solve_cli
  PUBLIC solve::engine nlohmann_json::nlohmann_json
  PRIVATE $<BUILD_INTERFACE:CLI11::CLI11>)

if(NOT SOLVE_BUILD_PROGRAM)
  return()
endif()

solve_list(built_in_games GameEntry entry games/*)
add_library(solve_catalog STATIC ${game_sources} built_in_games.cpp)
target_link_libraries(solve_catalog PUBLIC solve::cli solve_games)
# A game's engines are compiled in its entry.cpp. Its other files are views.
list(FILTER game_sources EXCLUDE REGEX "/entry[^/]*.cpp")
set_source_files_properties(${game_sources} PROPERTIES COMPILE_OPTIONS "${SOLVE_COLD_CODE}")

add_executable(solve main.cpp)
target_link_libraries(solve PRIVATE solve_catalog)
set_target_properties(solve PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
