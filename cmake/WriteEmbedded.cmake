# The build step behind solve_embed.

set(text "")
foreach(file IN LISTS files)
  file(READ ${file} part)
  string(APPEND text "${part}")
endforeach()
file(WRITE ${function}.cpp "// Written by the build.
#include <string_view>

// The standard promises only 64 KiB for a string. GCC and Clang have no limit.
#pragma GCC diagnostic ignored \"-Woverlength-strings\"

namespace solve::tools {

std::string_view ${function}() { return R\"embedded(${text})embedded\"; }

}  // namespace solve::tools
")
