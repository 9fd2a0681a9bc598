#pragma once

#include <array>
#include <string>
#include <utility>

#include "tools/cli/command.hpp"

namespace solve::tools {

inline constexpr const char* program_summary =
    "An exact game solver: who wins, how fast, and how much room there is for error.";

inline constexpr std::array<std::pair<const char*, const char*>, 5> exit_statuses = {
    {{"0", "an answer, even if it is 'unknown'"},
     {"1", "a claim is false or unsettled, or a check fails"},
     {"2", "bad usage or input"},
     {"3", "out of memory, disk or time, or interrupted, with no answer"},
     {"70", "a fault in the program or in a game's code"}}};

/// "-o, --output FILE".
std::string flag_usage(const Flag& flag);

std::string program_help(const Catalog& catalog);
/// The default action's help also lists the game's other actions.
std::string command_help(const Command& command);

}  // namespace solve::tools
