// A report is one result, and a page that shows it. The page's script only draws: every value,
// legal move and next position comes from the result.
#pragma once

#include <string>

#include "solver/picture.hpp"
#include "tools/cli/request.hpp"

namespace solve::tools {

/// Refuses, before any work, to pour a page into a terminal.
void require_a_place_for_the_page(const Request& request);

/// Sets `about`: the game's title, summary and rules, and what each of its options means.
void put_about(Json& result, const GameInfo& game, const Rules& rules);

/// Adds to `about` what holds for every picture of the game: `legend`, `key` and `prompts`.
void put_picture_notes(Json& result, const Picture& picture);

/// The frame, with the style, the result and the scripts in their places.
std::string framed_page(std::string_view frame, const Json& result, std::string_view own_script);

/// The result needs `about` and `verdict`. It is written as a page, unless JSON was asked for.
void answer_with_page(Request& request, Json result);

}  // namespace solve::tools
