// Files for other programs, written from the same commands that the parser reads.
#pragma once

#include <string>

#include "tools/cli/command.hpp"

namespace solve::tools {

std::string bash_completion(const Catalog& catalog);
std::string zsh_completion(const Catalog& catalog);
std::string fish_completion(const Catalog& catalog);
/// In roff, with the man macros.
std::string manual_page(const Catalog& catalog);

/// Writes the text as it is, also under -o, or as the `text` of a result if JSON is asked for.
Exit answer_with_document(Request& request, const std::string& text);

}  // namespace solve::tools
