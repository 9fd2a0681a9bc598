#include "tools/pictures/markup.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "solver/text.hpp"

namespace solve::tools {

std::string markup_text(std::string_view text) {
  std::string shown = printable(text);
  for (const char* no_character : {"\uFFFE", "\uFFFF"})
    boost::replace_all(shown, no_character, " ");
  std::string escaped;
  for (const char letter : shown) {
    if (std::string_view("&<>\"'").find(letter) == std::string_view::npos) {
      escaped += letter;
    } else {
      escaped += fmt::format("&#{};", static_cast<int>(letter));
    }
  }
  return escaped;
}

}  // namespace solve::tools
