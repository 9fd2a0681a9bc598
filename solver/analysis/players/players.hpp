// Players of stated strength. Their choices are guesses, never proofs.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "solver/analysis/players/played_game.hpp"
#include "solver/strategy/best_play.hpp"

namespace solve {

class Trainer;
struct StrongPlayer;

/// Who moves after two stretches of play, as seen by the player who began the first.
constexpr Turn followed_by(Turn first, Turn second) {
  return first == second ? Turn::stays : Turn::passes;
}

/// Ties must fall at random, or every game would be the same.
std::vector<std::size_t> shuffled_indices(std::size_t count, Random& random);

struct Player {
  enum class Kind { random, search, mcts, strong, perfect };
  static constexpr int most_playouts = 1'000'000;

  struct Choice {
    /// An index into the moves.
    std::size_t move = 0;
    /// False if the budget ended the thinking early, so that the move is only the best so far.
    bool at_full_strength = true;
    /// A strong player's guess at what the move is worth: 1 for a win, and a half for a draw.
    std::optional<double> points{};
  };

  /// "random", "search:DEPTH", "mcts:PLAYOUTS", "strong:EFFORT", "perfect" or "perfect:SLIP".
  /// Throws InputError.
  static Player named(std::string_view name);
  std::string name() const;

  /// A strong player needs this before it can choose, and other kinds ignore it. Throws Stopped.
  void train(Trainer& trainer, const Budget& budget);
  /// For an opponent who must move. False if the budget left the training unfinished.
  bool train_within(Trainer& trainer, const Budget& budget);

  /// A strong player then uses its network of that number. Other kinds stay as they are.
  Player with_network(int number) const;

  /// The index of the move to play, at the stated strength, or of the outcome of a throw. Throws
  /// ResourceError if the budget is too small for that. Only a perfect player needs `best`, which
  /// must come from tables.
  std::size_t choose(const PlayedGame& game, const BestPlay* best, const State& from,
                     std::span<const Successor> moves, Random& random, const Budget& budget) const;
  /// For an opponent who must move: the same move if the budget allows, and else the best so far.
  /// Not for a perfect player.
  Choice choose_within(const PlayedGame& game, const State& from, std::span<const Successor> moves,
                       Random& random, const Budget& budget) const;

  Kind kind = Kind::random;
  /// Plies for a search, and playouts a move, or as much work, for Monte Carlo tree search.
  int effort = 0;
  /// The chance that a perfect player makes a uniformly random move.
  double slip = 0;
  std::shared_ptr<const StrongPlayer> trained{};
};

}  // namespace solve
