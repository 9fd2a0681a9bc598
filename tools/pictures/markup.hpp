#pragma once

#include <string>
#include <string_view>

namespace solve::tools {

/// Users' text as the text of an HTML or SVG element, or of an attribute in either kind of quotes.
/// What XML forbids, such as control characters, becomes spaces.
std::string markup_text(std::string_view text);

}  // namespace solve::tools
