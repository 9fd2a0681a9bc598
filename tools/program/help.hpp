#pragma once

#include <string>

#include "tools/program/command.hpp"

namespace solve::tools {

std::string program_help(const Catalog& catalog);
/// The default action's help also lists the game's other actions.
std::string command_help(const Command& command);

}  // namespace solve::tools
