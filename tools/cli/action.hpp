// An action is one file in tools/actions/: NAME.cpp defines `Action NAME_action()`, and the build
// lists it. A game's own actions live in tools/games/NAME/ and come with its entry.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tools/input/arguments.hpp"

namespace solve::tools {

struct GameEntry;
class Request;

/// The exit statuses, which scripts rely on.
enum class Exit { answered = 0, failed_check = 1, bad_input = 2, no_resources = 3 };

struct Action {
  std::string name;
  /// One line.
  std::string summary;
  /// Help lists actions by rising `order`.
  int order = 50;
  /// Whole commands, in which GAME stands for the game's name.
  std::vector<std::string> examples{};
  /// Beside the rule options and the flags that every action has (see request.hpp).
  Flags flags{};
  /// A required word after the action's name, read like a flag.
  std::optional<Flag> operand{};
  /// Which games have it. Without this, it is a command of the program itself: `solve NAME`.
  std::function<bool(const GameEntry&)> applies{};
  /// Further flags that depend on the game.
  std::function<Flags(const GameEntry&)> game_flags{};
  std::function<Exit(Request&)> run{};
  /// What `-o` can write beside JSON and the plain format, by extension, such as ".csv".
  /// Any other format is refused before the action runs.
  std::vector<std::string> formats{};
  bool operand_is_optional = false;
  /// What it writes to standard output without --json.
  std::string plain_format = ".txt";
};

/// Every action in tools/actions/.
std::vector<Action> generic_actions();

}  // namespace solve::tools
