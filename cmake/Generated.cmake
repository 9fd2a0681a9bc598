# Sources that the build writes.

# Writes `function`.cpp, in which `std::string_view function()` returns the files' text, joined.
function(solve_embed function)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/WriteEmbedded.cmake)
  add_custom_command(OUTPUT ${function}.cpp
    COMMAND ${CMAKE_COMMAND} -D function=${function} -D "files=${ARGN}" -P ${script}
    DEPENDS ${ARGN} ${script} VERBATIM)
endfunction()

# Writes `function`.cpp, in which `const EmbeddedFiles& function()` has each file's text by its name.
function(solve_embed_each function)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/WriteEmbeddedFiles.cmake)
  add_custom_command(OUTPUT ${function}.cpp
    COMMAND ${CMAKE_COMMAND} -D function=${function} -D "files=${ARGN}" -P ${script}
    DEPENDS ${ARGN} ${script} VERBATIM)
endfunction()

# Writes `function`.cpp, in which `function()` returns the vector `all` that `statements` fill.
function(solve_list function type declarations statements)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/list.cpp.in ${function}.cpp @ONLY)
endfunction()

# generic_actions(), from NAME_action() in each actions/NAME.cpp.
function(solve_list_actions)
  file(GLOB paths CONFIGURE_DEPENDS actions/*.cpp)
  foreach(path IN LISTS paths)
    cmake_path(GET path STEM name)
    string(APPEND declarations "Action ${name}_action();\n")
    string(APPEND statements "  all.push_back(${name}_action());\n")
  endforeach()
  solve_list(generic_actions Action "${declarations}" "${statements}")
endfunction()

# built_in_games(), from each folder games/NAME/ as tools/cli/game_entry.hpp describes it.
function(solve_list_games written)
  set(files built_in_games.cpp)
  file(GLOB entries CONFIGURE_DEPENDS games/*/entry.cpp)
  file(GLOB reports CONFIGURE_DEPENDS games/*/report.cpp)
  foreach(entry IN LISTS entries)
    cmake_path(GET entry PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    string(APPEND declarations "GameEntry ${name}_entry();\n")
    string(APPEND statements "  all.push_back(${name}_entry());\n")
    file(GLOB scripts CONFIGURE_DEPENDS ${folder}/*.js)
    if(scripts)
      solve_embed(${name}_script ${scripts})
      list(APPEND files ${name}_script.cpp)
      string(APPEND declarations "std::string_view ${name}_script();\n")
      string(APPEND statements "  all.back().report.script = ${name}_script();\n")
    endif()
    if(${folder}/report.cpp IN_LIST reports)
      string(APPEND declarations "void add_${name}_report(GameEntry&);\n")
      string(APPEND statements "  add_${name}_report(all.back());\n")
    endif()
  endforeach()
  solve_list(built_in_games GameEntry "${declarations}" "${statements}")
  set(${written} ${files} PARENT_SCOPE)
endfunction()
