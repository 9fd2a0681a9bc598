#pragma once

#include <map>
#include <string_view>

namespace solve {

/// Texts that the build puts into the program, by the names of their files without the extension.
using EmbeddedFiles = std::map<std::string_view, std::string_view>;

}  // namespace solve
