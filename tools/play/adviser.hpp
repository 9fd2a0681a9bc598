#pragma once

#include "solver/analysis/players.hpp"
#include "tools/cli/request.hpp"
#include "tools/cli/study.hpp"

namespace solve::tools {

/// The values behind hints, reviews and the perfect opponent: from a table where a full solve is
/// worthwhile, and otherwise from timed searches. Nothing is solved until it is needed.
class Adviser {
 public:
  Adviser(const Request& request, const Study& study) : request_(request), study_(study) {}

  bool has_table();
  /// False once a search has stopped short, after which the game may depend on the clock.
  bool proved_all() const { return proved_all_; }
  /// The time for one answer, from now.
  Budget thinking_budget() const;

  Verdict verdict(const State& state, const Budget& budget);
  /// Every move, best first.
  std::vector<ScoredMove> scored_moves(const State& state);
  NamedMove choose(const Player& player, const State& state, Random& random);

 private:
  Budget proving_budget() const;
  /// That of the root, which serves every position of the game.
  Oracle& oracle();
  /// Drops the moves that are proved worse than another. True if the rest are proved equal.
  bool keep_best(const State& state, std::vector<Successor>& moves);

  const Request& request_;
  const Study& study_;
  bool proved_all_ = true;
};

}  // namespace solve::tools
