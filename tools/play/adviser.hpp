#pragma once

#include "solver/analysis/players/players.hpp"
#include "solver/analysis/players/proved_play.hpp"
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
  /// Every move, best first. Where a win or a draw is proved, so is a move that keeps it.
  std::vector<ScoredMove> hint(const State& state);

  struct Choice {
    NamedMove move;
    /// A perfect player could not prove that the move keeps the value.
    bool is_guess = false;
  };
  Choice choose(const Player& player, const State& state, Random& random);
  /// Call it for each move that is played, so that what is proved stays known.
  void follow(const State& from, const NamedMove& move) { proofs_.follow(from, move); }

 private:
  Budget proving_budget() const;
  /// That of the root, which serves every position of the game.
  Oracle& oracle();
  std::vector<ScoredMove> scored_moves(const State& state, const Budget& budget);
  /// A move that keeps the best margin, if the game has scores and that can be proved in time.
  std::optional<NamedMove> move_for_the_score(const State& state, Random& random);
  /// Without a table: a move that keeps a win or a draw, if the search can prove either.
  std::optional<NamedMove> proved_move(const State& state, Random& random, const Budget& budget);
  /// Drops the moves that are proved worse than another, and returns the verdict of the rest, with
  /// the most that any move may be worth.
  std::pair<Verdict, Value> keep_best(const State& state, std::vector<Successor>& moves,
                                      const Budget& budget);

  const Request& request_;
  const Study& study_;
  ProvedPlay proofs_{study_.game()};
  bool has_searched_ = false;
  bool proved_all_ = true;
};

}  // namespace solve::tools
