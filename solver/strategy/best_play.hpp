// The one definition of a best move. In a game with scores it keeps the best margin. Otherwise it
// wins soonest, loses latest, or holds the draw.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "solver/model/margin.hpp"
#include "solver/model/moves.hpp"

namespace solve {

/// A position's moves by name, in notation order. Each is proved to belong in its list.
struct BestMoves {
  std::vector<std::string> best;
  std::vector<std::string> winning;
  std::size_t legal = 0;
  /// False if the budget expired before every move was judged.
  bool complete = true;
};

/// An answer is nothing, or not complete, if the budget expires first. Threads may share a BestPlay
/// whose oracles are tables.
class BestPlay {
 public:
  /// Without `margins`, scores are ignored.
  BestPlay(const AnyGame& game, std::shared_ptr<Oracle> oracle,
           std::shared_ptr<MarginOracle> margins = {})
      : game_(game), oracle_(std::move(oracle)), margins_(std::move(margins)) {}

  /// With the margin, if there are scores. The methods below take a position with this verdict.
  Verdict verdict(const State& state, const Question& question = {},
                  const Budget& budget = {}) const;

  /// Nothing without scores.
  std::optional<int> margin(const State& state, Value value, const Budget& budget) const {
    return margins_ != nullptr ? margins_->margin(state, value, budget) : std::nullopt;
  }
  /// Nothing where neither the game nor a table of margins can tell.
  std::optional<bool> can_loop() const;

  /// A winner who plays only best moves ends the game. So where play can loop, a move must also
  /// bring the margin nearer. If the verdict has only a value, a best move keeps that value.
  std::optional<bool> is_best(const State& from, const Verdict& verdict, const State& next,
                              Turn turn, const Budget& budget = {}) const;
  BestMoves moves(const State& state, const Verdict& verdict, const Budget& budget = {}) const;
  /// Ties go to the first move in notation order.
  Line line(const State& state, const Verdict& verdict, const Budget& budget = {}) const;

  /// The first best move in notation order. Throws ResourceError if none can be proved.
  NamedMove move(const State& state, const Verdict& verdict, const Budget& budget = {}) const;
  /// As MarginOracle::plies if there are scores, and otherwise the distance.
  std::optional<int> plies(const State& state, const Verdict& verdict,
                           const Budget& budget = {}) const;

 private:
  /// If the winner `hurries`, a move that keeps the margin must also bring it nearer.
  std::optional<bool> judge(const State& from, const Verdict& verdict, const State& next, Turn turn,
                            bool hurries, const Budget& budget) const;
  std::optional<NamedMove> first_best(const State& state, const Verdict& verdict, bool hurries,
                                      const Budget& budget) const;

  const AnyGame& game_;
  std::shared_ptr<Oracle> oracle_;
  std::shared_ptr<MarginOracle> margins_;
};

}  // namespace solve
