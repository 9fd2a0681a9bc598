// A command line as a question for the odds engine.
#pragma once

#include <memory>

#include "solver/odds/odds_solver.hpp"
#include "tools/cli/request.hpp"

namespace solve::tools {

Flag precision_flag();
/// That one, and the flags for a position and for table files.
Flags odds_flags();

/// What those flags ask, before anything is solved.
struct OddsQuestion {
  /// The rules are completed from --load.
  OddsQuestion(const GameEntry& entry, Rules rules, const Arguments& arguments);

  odds::OddsSettings settings;
  std::unique_ptr<odds::ChanceGame> game;
  /// Where --position and --moves lead. With neither, the start or a loaded table's own position.
  State root;
};

/// The same, for computer players who meet each other. Throws InputError for a game for one.
OddsQuestion question_for_two(const Request& request, const Rules& rules, std::string_view action);

/// The constructor solves the game.
class OddsStudy {
 public:
  OddsStudy(const GameEntry& entry, Rules rules, const Arguments& arguments, const Budget& budget);
  explicit OddsStudy(const Request& request)
      : OddsStudy(request.game(), request.rules(), request.arguments(), request.budget()) {}

  const odds::ChanceGame& game() const { return *question_.game; }
  const State& root() const { return question_.root; }
  odds::OddsSolver& solver() const { return *solver_; }
  /// For an action that needs best play. Throws Stopped.
  void require_complete() const;

 private:
  OddsQuestion question_;
  std::unique_ptr<odds::OddsSolver> solver_;
};

/// The result of `analyze`, with the first paragraph of its text as `verdict`.
Json odds_analysis_json(const OddsStudy& study);

}  // namespace solve::tools
