// The player `strong:N`, which needs only the rules. docs/balance.md says how it plays.
#pragma once

#include <memory>
#include <optional>

#include "solver/base/budget.hpp"
#include "solver/base/random.hpp"
#include "solver/model/any_game.hpp"

namespace solve {

class LearnedValue;
class SelfPlay;
struct RandomPlay;

/// How the tree search judges a new position.
enum class Evaluation : std::uint8_t { learned, mixed, playouts };

struct StrongChoice {
  /// An index into the position's successors.
  std::size_t move = 0;
  /// A guess at what the move is worth to its player: 1 for a win, and a half for a draw.
  double points = 0.5;
  /// False if time or memory ended the search early.
  bool at_full_strength = true;
  /// The search has proved the position, so more effort would add nothing.
  bool saw_the_end = false;
};

/// A trained player of one game. Threads may share it.
struct StrongPlayer {
  /// The search does about as much work as `effort` playouts. If `allowed` is not empty, it chooses
  /// only among those successors. The position is not finished.
  StrongChoice choose(const State& state, int effort, Random& random, const Budget& budget,
                      std::span<const std::size_t> allowed = {}) const;

  const AnyGame* game;
  std::shared_ptr<const RandomPlay> sample;
  std::shared_ptr<const LearnedValue> value;
  Evaluation evaluation;
};

/// Trains players for the games that start at one position. A player depends only on the seed and
/// its effort, as long as the efforts that are asked for never fall.
class Trainer {
 public:
  Trainer(const AnyGame& game, const State& root, std::uint64_t seed);
  ~Trainer();

  /// Throws Stopped when the budget expires, and the next call then goes on from there.
  StrongPlayer train(int effort, const Budget& budget);
  /// For a player who must move: the best so far. Nothing if training has hardly begun.
  std::optional<StrongPlayer> so_far() const;

 private:
  /// The short matches that choose the evaluation. Each is between the holder and the next one.
  struct Contest {
    int effort;
    StrongPlayer holder;
    int pairs = 0;
    /// The challenger's wins less losses.
    int lead = 0;
    bool is_over = false;
  };

  StrongPlayer latest(Evaluation evaluation) const;
  /// Two games, with the challenger in each seat. Returns its wins less losses.
  int play_pair(const StrongPlayer& challenger, const Budget& budget) const;

  const AnyGame& game_;
  State root_;
  std::uint64_t seed_;
  std::shared_ptr<const RandomPlay> sample_;
  std::unique_ptr<SelfPlay> self_play_;
  std::optional<Contest> contest_;
};

}  // namespace solve
