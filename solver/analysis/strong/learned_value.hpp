// A guess at who will win, which a small network learns by playing against itself.
#pragma once

#include <span>
#include <vector>

#include "solver/analysis/strong/random_play.hpp"
#include "solver/search/network.hpp"

namespace solve {

/// The network reads a position's bits, whatever they mean, and the game's `lead`. So it relies on
/// the lead only as far as that has foretold who wins. A copy serves one thread.
class LearnedValue {
 public:
  using Inputs = search::Features<9>;

  LearnedValue(const AnyGame& game, const RandomPlay& sample);

  Inputs inputs(const State& state) const;
  /// For each move, the logarithm of the odds that the player who makes it wins.
  void judge(std::span<const Successor> moves, std::vector<float>& log_odds);
  /// `points` is for the player to move: 1 for a win, and a half for a draw.
  void learn(const Inputs& position, float points, float rate);

 private:
  const AnyGame* game_;
  std::size_t words_;
  std::size_t turn_word_ = 0;
  /// 0 where positions are seen from the mover, and so do not say who that is.
  std::uint64_t turn_bit_ = 0;
  /// There is one input for each of these that the lead exceeds.
  std::vector<int> lead_steps_;
  search::OnlineNetwork<Inputs, 64> network_;
};

inline float points_of(Value value) { return static_cast<float>(value) / 2; }
inline float points_of(float log_odds) { return 1 / (1 + std::exp(-log_odds)); }
/// What a move is worth to the player who makes it, from the points of the next player to move.
inline float backed_up(float points, Turn turn) {
  return turn == Turn::stays ? points : 1 - points;
}

/// Temporal-difference learning, TD(lambda), from games in which each side looks one ply ahead.
class SelfPlay {
 public:
  SelfPlay(const AnyGame& game, const State& root, const RandomPlay& sample, std::uint64_t seed);

  /// Plays on until it has played so many games in all, or has done the most work that is of use.
  /// Throws Stopped when the budget expires, and the next call then goes on from there.
  void play_until(std::uint64_t games, const Budget& budget);
  const LearnedValue& value() const { return value_; }

 private:
  struct Example {
    LearnedValue::Inputs inputs;
    float points;
  };
  struct Ply {
    Example example;
    Turn turn;
    bool explores;
  };

  void play_ply();
  void learn_from_game();

  const AnyGame& game_;
  State root_;
  std::size_t most_plies_;
  Random random_;
  LearnedValue value_;
  std::uint64_t games_ = 0;
  std::uint64_t positions_judged_ = 0;
  /// The game in progress.
  State state_;
  std::vector<Ply> plies_;
  /// The latest examples. Those of one game are too alike to be learned in a row.
  std::vector<Example> replay_buffer_;
  std::uint64_t examples_ = 0;
  std::vector<Successor> moves_;
  std::vector<float> log_odds_;
};

}  // namespace solve
