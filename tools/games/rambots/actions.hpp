// RAMbots' own actions, and what they share.
#pragma once

#include <algorithm>

#include "tools/cli/game_entry.hpp"
#include "tools/games/rambots/scenario_file.hpp"

namespace solve::tools {

Action rambots_summary_action();
Action rambots_new_action();
Action rambots_resolve_action();
Action rambots_tree_action();
Action rambots_best_action();
Action rambots_equilibrium_action();
Action rambots_play_action();
Action rambots_playtest_action();
Playtester rambots_playtester();

/// The time of an analysis without --time.
inline constexpr int rambots_default_seconds = 120;

Flag scenario_operand();
Flag program_flag();
Flag players_flag();
Flag seed_flag();
int players_of(const Arguments& arguments);
std::uint64_t seed_of(const Arguments& arguments);

/// The operand's file, under the command line's readings and --program.
ScenarioFile load_scenario(const Request& request);
/// The robot that `text` names. Throws InputError, which names `flag`.
rambots::Colour named_robot(const rambots::Setup& setup, std::string_view text,
                            std::string_view flag);

/// The value of a flag whose choices are `names`, in the order of the enumeration.
template <class Enum>
std::optional<Enum> chosen(const Arguments& arguments, const std::string& flag,
                           const std::vector<std::string>& names) {
  const auto name = arguments.text(flag);
  if (!name) return std::nullopt;
  return static_cast<Enum>(std::ranges::find(names, *name) - names.begin());
}

}  // namespace solve::tools
