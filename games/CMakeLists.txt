solve_sources(sources)
add_library(solve_games STATIC ${sources})
solve_compile_by_folder(solve_games)
target_link_libraries(solve_games PUBLIC solve::engine)
