// Trains a network by games against itself.
#pragma once

#include "solver/analysis/strong/learned_value.hpp"

namespace solve {

/// Temporal-difference learning, TD(lambda), from games in which each side looks one ply ahead, and
/// takes back a move that the next ply shows to be a blunder. Otherwise blunders would end most
/// games, and the network would learn little of the positions that a searching player meets.
class SelfPlay {
 public:
  /// The most that one holds, with a player's copy of its network.
  static std::uint64_t most_bytes();

  SelfPlay(const PlayedGame& game, const State& root, const RandomPlay& sample, std::uint64_t seed);
  SelfPlay(const SelfPlay&) = delete;
  SelfPlay& operator=(const SelfPlay&) = delete;

  /// Plays on until it has played so many games in all, or has done the most work that is of use.
  /// Throws Stopped when the budget expires, and the next call then goes on from there.
  void play_until(std::uint64_t games, const Budget& budget);
  /// The mean of its recent networks, which is free of the whims of the last few games.
  const ValueNetwork& network() const { return mean_; }

 private:
  struct Example {
    ValueInputs inputs;
    /// For the player to move.
    float points;
  };
  struct PlayedMove {
    State from;
    /// The guesses for the state, and for the move that was made.
    float points;
    float move_points;
    Turn turn;
    bool starts_ply;
    bool explores;
  };

  /// A state's moves, with the network's guesses.
  struct Options {
    std::vector<Successor> moves;
    std::vector<JudgedMove> judged;
    /// For the state's mover.
    float points = 0;
  };

  void look_at(const State& state, Options& options);
  std::size_t nearly_best_move();
  bool proves_a_blunder(std::size_t move, float least_points);
  void play_move();
  void learn_from_game();
  void remember(const State& position, float points);
  void update_mean_weights();

  PlayedGame game_;
  State root_;
  std::size_t most_moves_;
  /// A running mean, of the games that ended. Skilled games may be far shorter than random ones.
  float usual_moves_;
  Random random_;
  ValueNetwork network_;
  ValueNetwork mean_;
  ValueNetwork::Trainer trainer_;
  LearnedValue value_;
  std::uint64_t games_ = 0;
  std::uint64_t positions_judged_ = 0;
  /// The game in progress, whose first so many moves are random.
  std::size_t opening_ = 0;
  State state_;
  bool starts_ply_ = true;
  std::vector<PlayedMove> played_;
  /// The latest examples. Those of one game are too alike to be learned in a row.
  std::vector<Example> replay_buffer_;
  std::uint64_t examples_ = 0;
  /// Those of the present state, and of the state after the move in hand.
  Options now_;
  Options next_;
};

}  // namespace solve
