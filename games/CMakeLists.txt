solve_sources(sources)
add_library(solve_games STATIC ${sources})
target_link_libraries(solve_games PUBLIC solve::engine PkgConfig::Highway)
