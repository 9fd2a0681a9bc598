# Compiler settings for this project's own targets. There is no -march: wider instructions are
# chosen at run time (solver/base/cpu.hpp).

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE_PROGRAM})
endif()

# Fused multiply-adds would make exact measures differ between processors.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -ffp-contract=off)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 sees overlaps in ordinary std::string code (its bug 105329).
  add_compile_options(-Wno-restrict)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND SOLVE_UNITY)
  # This warning is about headers, and takes a source file for one once it is included.
  add_compile_options(-Wno-subobject-linkage)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 22)
  # Neither is about our code: doctest uses __COUNTER__, and libstdc++ 12 a deprecated function.
  add_compile_options(-Wno-c2y-extensions -Wno-deprecated-declarations)
endif()
if(SOLVE_WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()
if(SOLVE_SANITIZERS)
  add_compile_options(-fsanitize=${SOLVE_SANITIZERS} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${SOLVE_SANITIZERS})
  add_compile_definitions(SOLVE_SANITIZED)
endif()

# Marks a target as one whose speed does not count. It then compiles in half the time.
function(solve_cold_code target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()

# Every .cpp file under the current folder.
function(solve_sources variable)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# Compiles a target as a few large files. Each further argument, such as "store|saving", names the
# folders of one, and the other folders make the last. Most of a file's time goes on the libraries'
# templates, so this builds and lints several times faster. File-local names must then differ.
function(solve_compile_together target)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE path)
    set(group rest)
    foreach(folders IN LISTS ARGN)
      if(path MATCHES "^(${folders})/")
        string(MAKE_C_IDENTIFIER ${folders} group)
      endif()
    endforeach()
    if(EXISTS ${source})
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SOLVE_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()
