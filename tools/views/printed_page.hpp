// A web page to print. It is one file, with no script.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "solver/model/any_game.hpp"
#include "tools/pictures/scene.hpp"

namespace solve::tools {

struct PrintedFigure {
  Scene scene;
  /// In bold, and what follows it.
  std::string lead;
  std::string caption;
};

/// Each takes plain text, and returns HTML.
std::string paragraphs_html(const std::vector<std::string>& paragraphs);
/// In rows of about `width` millimetres each, or wider for a wide board.
std::string figures_html(const std::vector<PrintedFigure>& figures, int width, bool names);

/// The game's goal and key come before the body, and its rules between the body and the back.
std::string printed_page(const AnyGame& game, std::string_view heading, std::string_view body_html,
                         std::string_view back_html = "");

}  // namespace solve::tools
