# The build step behind solve_embed_each.

set(entries "")
foreach(file IN LISTS files)
  cmake_path(GET file STEM name)
  file(READ ${file} text)
  string(APPEND entries "      {\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${function}.cpp "// Written by the build.
#include \"solver/base/embedded.hpp\"

// The standard promises only 64 KiB for a string. GCC and Clang have no limit.
#pragma GCC diagnostic ignored \"-Woverlength-strings\"

namespace solve {

const EmbeddedFiles& ${function}() {
  static const EmbeddedFiles files = {
${entries}  };
  return files;
}

}  // namespace solve
")
