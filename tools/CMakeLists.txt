solve_sources(sources)
set(game_sources ${sources})
list(FILTER game_sources INCLUDE REGEX "/tools/games/")
list(FILTER sources EXCLUDE REGEX "/tools/(games/|serve/module/|main.cpp)")

solve_list_actions()
file(GLOB scripts CONFIGURE_DEPENDS report/*.js)
solve_embed(page_script ${scripts})
solve_embed(page_style ${CMAKE_CURRENT_SOURCE_DIR}/report/page.css)
solve_embed(page_frame ${CMAKE_CURRENT_SOURCE_DIR}/report/page.html)
solve_embed(served_script ${CMAKE_CURRENT_SOURCE_DIR}/serve/serve.js)
solve_embed(served_frame ${CMAKE_CURRENT_SOURCE_DIR}/serve/page.html)
add_library(solve_cli STATIC ${sources} generic_actions.cpp
  page_script.cpp page_style.cpp page_frame.cpp served_script.cpp served_frame.cpp)
solve_compile_together(solve_cli "actions|views|results|dry_run" "claims|play|report|serve|odds")
add_library(solve::cli ALIAS solve_cli)
solve_cold_code(solve_cli)
target_compile_definitions(solve_cli PRIVATE SOLVE_VERSION="${PROJECT_VERSION}")
target_link_libraries(solve_cli
  PUBLIC solve::engine nlohmann_json::nlohmann_json
  PRIVATE $<BUILD_INTERFACE:CLI11::CLI11> ICU::uc csv ${CMAKE_DL_LIBS})

# Only `serve` loads it (serve/http.hpp). A program finds it by its run path.
add_library(solve_http MODULE serve/module/http_server.cpp)
target_include_directories(solve_http PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(solve_http PRIVATE PkgConfig::HttpLib)
set_target_properties(solve_http PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(NOT SOLVE_BUILD_PROGRAM)
  return()
endif()

solve_list_games(written)
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/games/*.lua)
solve_embed_each(example_games ${examples})
file(GLOB records CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tables/*.jobs)
solve_embed_each(shipped_tables ${records} ${PROJECT_SOURCE_DIR}/tables/manifest.json)
solve_embed(starter_game ${CMAKE_CURRENT_SOURCE_DIR}/games/script/starter.lua)
solve_embed(library_reminder ${CMAKE_CURRENT_SOURCE_DIR}/games/script/reminder.lua)

# A game's engines are compiled in its entry.cpp. Its other files are views.
file(GLOB entries CONFIGURE_DEPENDS games/*/entry.cpp)
list(REMOVE_ITEM game_sources ${entries})
add_library(solve_entries OBJECT ${entries})
target_link_libraries(solve_entries PRIVATE solve::cli solve_games)
solve_compile_together(solve_entries)

add_library(solve_catalog STATIC $<TARGET_OBJECTS:solve_entries>
  ${game_sources} ${written} example_games.cpp shipped_tables.cpp
  starter_game.cpp library_reminder.cpp)
target_link_libraries(solve_catalog PUBLIC solve::cli solve_games)
solve_cold_code(solve_catalog)
solve_compile_together(solve_catalog "games/rambots")

add_executable(solve main.cpp)
target_link_libraries(solve PRIVATE solve_catalog)
add_dependencies(solve solve_http)
set_target_properties(solve PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} BUILD_RPATH "$ORIGIN")
