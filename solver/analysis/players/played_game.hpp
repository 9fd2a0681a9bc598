// A game for two as its players meet it, with or without chance.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "solver/base/random.hpp"
#include "solver/model/any_game.hpp"

namespace solve {

namespace odds {
class ChanceGame;
}

/// In each state either a player acts, or chance does, whose moves are the outcomes of a throw. So
/// a ply of a game with chance takes up to three moves: a choice, an outcome, and a move after the
/// throw. The states between those are no positions of the game, and only this class can read them.
///
/// It refers to the game, and is cheap to copy. Methods without a comment are those of AnyGame.
class PlayedGame {
 public:
  using Position = State;
  using Move = Successor;

  PlayedGame(const AnyGame& game) : plain_(&game) {}
  /// Throws InputError if the game's positions leave no room to mark a state within a ply.
  PlayedGame(const odds::ChanceGame& game);

  /// One of these two is null.
  const AnyGame* without_chance() const { return plain_; }
  const odds::ChanceGame* with_chance() const { return chance_; }

  State state(const State& position) const { return position; }
  std::optional<Value> result(const State& state) const {
    return plain_ != nullptr ? plain_->result(state) : chance_result(state);
  }
  int lead(const State& state) const { return plain_ != nullptr ? plain_->lead(state) : 0; }
  /// Fills the buffer, and returns it.
  std::span<const Move> moves(const State& state, std::vector<Move>& buffer) const {
    plain_ != nullptr ? plain_->unchecked_successors(state, buffer) : chance_moves(state, buffer);
    return buffer;
  }
  /// An outcome is drawn by its weight.
  std::optional<Move> random_move(const State& state, Random& random, bool wants_move) const {
    return plain_ != nullptr ? plain_->random_successor(state, random, wants_move)
                             : random_chance_move(state, random);
  }
  /// How likely an outcome is, beside the others of its throw. 0 for a player's move.
  std::uint32_t weight(const Move& move) const {
    return plain_ != nullptr ? 0 : move.move.as<BranchMove>().weight;
  }
  /// False if the ply goes on after this move.
  bool ends_ply(const Move& move) const {
    return plain_ != nullptr || move.move.as<BranchMove>().ends_ply != 0;
  }
  /// The state in which the mover has made that choice and thrown that outcome, by their places in
  /// odds::named_choices.
  State after_throw(const State& position, std::size_t choice, std::size_t outcome) const;

  const GameInfo& info() const;
  const Rules& rules() const;
  State start() const;
  std::string format(const State& position) const;
  std::string mover_name(const State& state) const;
  std::string ending(const State& state) const;
  /// A move that ends a ply has the name of the whole ply, such as "roll:4".
  std::string move_name(const State& state, const Move& move) const;
  State least_image(const State& state) const;

 private:
  /// What Move::move holds in a game with chance.
  struct BranchMove {
    /// The first of the position's branches to which the move can lead.
    std::uint32_t branch;
    std::uint32_t weight;
    std::uint32_t ends_ply;
  };

  std::optional<Value> chance_result(const State& state) const;
  void chance_moves(const State& state, std::vector<Move>& moves) const;
  std::optional<Move> random_chance_move(const State& state, Random& random) const;

  const AnyGame* plain_ = nullptr;
  const odds::ChanceGame* chance_ = nullptr;
};

/// Whether chance picks among these moves, which are all those of one state.
template <class G>
bool is_throw(const G& game, const auto& moves) {
  return game.weight(moves[0]) != 0;
}

/// The index of a player's move, with all equally likely, or of an outcome, by its weight.
template <class G>
std::size_t random_index(const G& game, const auto& moves, Random& random) {
  if (!is_throw(game, moves)) return random.below(moves.size());
  std::uint64_t total = 0;
  for (std::size_t index = 0; index < moves.size(); ++index) total += game.weight(moves[index]);
  std::size_t index = 0;
  for (auto drawn = random.below(total); drawn >= game.weight(moves[index]); ++index)
    drawn -= game.weight(moves[index]);
  return index;
}

/// The mean of `worth(index)` over the outcomes of a throw.
template <class G, class Worth>
double mean_of_throw(const G& game, const auto& outcomes, const Worth& worth) {
  double sum = 0;
  double total = 0;
  for (std::size_t index = 0; index < outcomes.size(); ++index) {
    const double weight = game.weight(outcomes[index]);
    sum += weight * worth(index);
    total += weight;
  }
  return sum / total;
}

}  // namespace solve
