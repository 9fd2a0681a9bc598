solve_sources(sources)
add_library(solve_engine STATIC ${sources})
solve_compile_together(solve_engine "retrograde" "store|saving|cluster|proofs"
                       "search|strategy|jobs" "analysis" "odds|matrix")
add_library(solve::engine ALIAS solve_engine)
target_include_directories(solve_engine PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_compile_features(solve_engine PUBLIC cxx_std_20)
target_link_libraries(solve_engine
  PUBLIC Boost::headers fmt::fmt TBB::tbb
  PRIVATE PkgConfig::Clp PkgConfig::Zstd PkgConfig::XxHash)
set_source_files_properties(retrograde/lanes/shuffle.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON INCLUDE_DIRECTORIES "${Highway_INCLUDE_DIRS}")
if(SOLVE_WITH_MPI AND OpenMpi_FOUND)
  target_link_libraries(solve_engine PRIVATE PkgConfig::OpenMpi)
  set_source_files_properties(cluster/mpi.cpp PROPERTIES COMPILE_DEFINITIONS SOLVE_HAS_MPI)
endif()
