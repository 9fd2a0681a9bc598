#pragma once

#include "tools/cli/study.hpp"

namespace solve::tools {

Flags playtest_flags();

/// Plays from the study's root, by those flags.
Json playtest_result(Study& study, const Arguments& arguments);
std::string playtest_text(const Json& result);

/// The game's own playtester, or else the one for two-player games. It refers to `entry`.
Playtester playtester_of(const GameEntry& entry);

}  // namespace solve::tools
