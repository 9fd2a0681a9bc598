// A command line as a question for the odds engine.
#pragma once

#include <memory>

#include "solver/odds/odds_solver.hpp"
#include "tools/cli/request.hpp"

namespace solve::tools {

Flag precision_flag();
/// That one, and the flags for a position and for table files.
Flags odds_flags();

/// The constructor solves the game.
class OddsStudy {
 public:
  /// The rules are completed from --load.
  OddsStudy(const GameEntry& entry, Rules rules, const Arguments& arguments, const Budget& budget);
  explicit OddsStudy(const Request& request)
      : OddsStudy(request.game(), request.rules(), request.arguments(), request.budget()) {}

  const odds::ChanceGame& game() const { return *game_; }
  /// Where --position and --moves lead. With neither, the start or a loaded table's own position.
  const State& root() const { return root_; }
  odds::OddsSolver& solver() const { return *solver_; }
  /// For an action that needs best play. Throws Stopped.
  void require_complete() const;

 private:
  std::unique_ptr<odds::ChanceGame> game_;
  State root_;
  std::unique_ptr<odds::OddsSolver> solver_;
};

}  // namespace solve::tools
