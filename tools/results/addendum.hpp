#pragma once

#include <string>

#include "tools/format/json.hpp"
#include "tools/pictures/gallery.hpp"

namespace solve::tools {

/// What a game adds to its summary or its report, in both forms.
// NOLINTNEXTLINE(bugprone-exception-escape): it sees a throw that an empty Json never reaches
struct Addendum {
  Json keys = Json::object();
  /// Paragraphs that say what those keys hold.
  std::string text;
  /// Of the pictures among the keys.
  Gallery gallery;
  /// False if a budget cut some of it short.
  bool complete = true;
};

}  // namespace solve::tools
