// A game in words, under the rules that were chosen. rules.hpp says how a text depends on them.
#pragma once

#include <string>
#include <string_view>

#include "solver/rules.hpp"

namespace solve {

/// The text with its options filled in. Braces that name no option stay as they are.
std::string worded(std::string_view text, const Rules& rules);

/// The summary under the default rules.
std::string summary_of(const GameInfo& game);
/// What the option's chosen value means, or else its help.
std::string meaning_of(const Option& option, const Rules& rules);

/// "on the triangle, with --play normal": the board, and the other options that were changed. Where
/// a game does not name its board, its numeric options stand for it. It may be empty.
std::string setting_of(const GameInfo& game, const Rules& rules);
/// The game's title, and its setting.
std::string title_of(const GameInfo& game, const Rules& rules);

}  // namespace solve
