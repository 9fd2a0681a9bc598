// How a game joins the program. The folder tools/games/NAME/ defines `GameEntry NAME_entry()`, and
// the build lists it. If the folder has .js files, they become the report's script.
// If it has a report.cpp, that defines `void add_NAME_report(GameEntry&)`.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "solver/analysis/playtests/estimate.hpp"
#include "solver/base/budget.hpp"
#include "solver/rules.hpp"
#include "tools/cli/action.hpp"
#include "tools/format/json_fwd.hpp"
#include "tools/input/list_notation.hpp"

namespace solve {
class AnyGame;
struct Answer;
struct ConformanceCheck;
struct RecordedSearch;
struct RuleOfThumb;
namespace odds {
class ChanceGame;
}
}  // namespace solve

namespace solve::tools {

class Study;
struct Addendum;

/// Seeded matches, for `sweep` and `check`. Two-player games get the generic one.
struct Playtester {
  /// These include --games and --seed.
  Flags flags;
  /// Every name that `run` may return.
  std::vector<std::string> figures;
  std::function<PlaytestResult(const Rules&, const Arguments&, const Budget&)> run;
  /// Throws the InputError that `run` would for these flags, so that no work comes before it.
  std::function<void(const Arguments&)> check = [](const Arguments& /*arguments*/) {};
};

/// Adds a game's own findings to what was proved about the study's root.
using Extension = std::function<void(const Study&, const Answer&, Addendum&)>;

/// What a game adds to its report.
struct ReportExtra {
  /// JavaScript that may change `view` (tools/report/types.d.ts).
  std::string_view script;
  /// In place of the summary's extension.
  Extension extend;
};

struct GameEntry {
  GameInfo info;
  /// Empty for a game that does not meet the Game concept, which has only its own actions.
  std::function<std::unique_ptr<AnyGame>(const Rules&)> make{};
  /// In place of `make`, for a game with chance or for one player.
  std::function<std::unique_ptr<odds::ChanceGame>(const Rules&)> make_with_chance{};
  std::function<void(std::string_view position, Rules&)> infer_rules{};
  /// Flags that say how the user spells positions and moves. Actions with --position offer them.
  Flags notation_flags{};
  /// Puts a position or a list of moves, spelled as those flags say, into the game's notation.
  std::function<std::string(std::string_view typed, const Arguments&)> respell{};
  ListNotation list_notation{};
  /// An action here replaces the generic one of the same name.
  std::vector<Action> actions{};
  Extension summary{};
  ReportExtra report{};
  /// Measured for a sheet that shows only the first turns of a win.
  std::function<std::vector<RuleOfThumb>(const Rules&)> rules_of_thumb{};
  Playtester playtester{};
  /// Whole commands, for help.
  std::vector<std::string> examples{};
  /// Of a game file, as it was typed. Commands name the game by it.
  std::string path{};
  /// A further check for `selftest`.
  std::function<ConformanceCheck(const Rules&, const Budget&)> own_check{};
  /// A finished search of the game under its rules, or null.
  std::function<std::shared_ptr<const RecordedSearch>(const AnyGame&)> record{};
};

inline bool is_two_player(const GameEntry& game) { return game.make != nullptr; }
inline bool is_any_game(const GameEntry& /*game*/) { return true; }

using Catalog = std::vector<GameEntry>;

/// Every game in tools/games/.
Catalog built_in_games();

}  // namespace solve::tools
