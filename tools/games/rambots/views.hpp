// Text that the views of RAMbots' results share. Like all views, these see only JSON.
#pragma once

#include <string>
#include <string_view>

#include "tools/format/json_fwd.hpp"

namespace solve::tools {

/// The items of a list of strings with spaces between, or `if_empty`.
std::string spaced(const Json& words, std::string_view if_empty = "(nothing)");
/// A count_json, with its commas.
std::string big_count_text(const Json& count);
/// "12.5%", or "under 0.1%", of two count_json.
std::string share_text(const Json& part, const Json& whole);
/// Users' text on one line: each unprintable character becomes a space.
std::string one_line(std::string_view text);

/// The board, from `bots` and `beacons`.
std::string board_text(const Json& state);
/// A table of the robots with their goals and pools, and their programs if `state` has any.
std::string robots_text(const Json& state);
/// A scenario's name, board, key, precedence stack and robots.
std::string scenario_text(const Json& scenario);

}  // namespace solve::tools
