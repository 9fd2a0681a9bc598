# Precompiled library headers, which are about a third of each file's compile time.
# -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON builds without them.

set(common_headers
  <algorithm> <array> <atomic> <chrono> <cmath> <deque> <functional> <map> <memory> <mutex>
  <numeric> <optional> <random> <ranges> <set> <span> <string> <thread> <variant> <vector>
  <boost/container/small_vector.hpp> <boost/container/static_vector.hpp>
  <boost/unordered/unordered_flat_map.hpp> <boost/unordered/unordered_flat_set.hpp>
  <fmt/format.h>)

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  # Without a time or a full path in the commands, several checkouts can share one ccache.
  list(APPEND CMAKE_CXX_COMPILE_OPTIONS_CREATE_PCH -Xclang -fno-pch-timestamp)
  set(CMAKE_CXX_COMPILE_OPTIONS_USE_PCH -Xclang -include-pch -Xclang <PCH_FILE>)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
  # <string> turns these off for its own code, where they are false, and GCC forgets such pragmas in
  # a precompiled header (its bug 64117).
  add_compile_options(-Wno-array-bounds -Wno-stringop-overflow -Wno-stringop-overread)
endif()

# A target that only holds the precompiled headers. It builds first, so it links nothing of ours.
function(solve_add_headers target)
  file(CONFIGURE OUTPUT ${target}.cpp CONTENT "")
  add_library(${target} OBJECT ${PROJECT_BINARY_DIR}/${target}.cpp)
  target_link_libraries(${target} PRIVATE Boost::headers fmt::fmt nlohmann_json::nlohmann_json)
  target_precompile_headers(${target} PRIVATE ${ARGN})
  # ccache hashes this in place of Clang's output, which holds the folder's path. It still sees a
  # change to a library, since Clang's preprocessor reads the headers themselves.
  file(CONFIGURE OUTPUT CMakeFiles/${target}.dir/cmake_pch.hxx.pch.sum CONTENT "${ARGN}")
endfunction()

# A precompiled header serves one level of optimisation, so there are two.
solve_add_headers(solve_hot_headers ${common_headers})
solve_add_headers(solve_cold_headers ${common_headers} <filesystem> <nlohmann/json.hpp>)
target_compile_options(solve_cold_headers PRIVATE ${SOLVE_COLD_CODE})

# Marks a target as one whose speed counts.
function(solve_hot_code target)
  target_precompile_headers(${target} REUSE_FROM solve_hot_headers)
endfunction()

# Marks a target as one whose speed does not count. It then compiles in half the time.
function(solve_cold_code target)
  target_compile_options(${target} PRIVATE ${SOLVE_COLD_CODE})
  target_precompile_headers(${target} REUSE_FROM solve_cold_headers)
endfunction()
