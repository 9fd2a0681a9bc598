// A guess at who will win, by a small network.
#pragma once

#include <span>
#include <vector>

#include "solver/analysis/strong/random_play.hpp"
#include "solver/analysis/strong/strong_player.hpp"
#include "solver/search/network.hpp"

namespace solve {

/// Points are 1 for a win, and a half for a draw.
inline float points_of(Value value) { return static_cast<float>(value) / 2; }
/// What a move is worth to the player who makes it, from the points of the next player to move.
inline float backed_up(float points, Turn turn) {
  return turn == Turn::stays ? points : 1 - points;
}

/// Shifts the logarithm of the odds by about a random amount, from a range of that width.
inline float with_noise(float points, float width, Random& random) {
  const float shift = width * (static_cast<float>(random.below(1024)) / 1024 - 0.5F);
  return points + shift * points * (1 - points);
}

struct JudgedMove {
  /// For the player who makes the move, or who throws.
  float points;
  /// The move ends the game, so its points are no guess.
  bool is_final;
};

/// What a state is worth to its mover: as much as the best move, or the mean of the outcomes.
float points_of(const PlayedGame& game, std::span<const Successor> moves,
                std::span<const JudgedMove> judged);

using ValueInputs = search::Features<9>;
struct ValueNetwork : search::Network<ValueInputs, 128> {
  using Network::Network;
};

/// What a trained player holds, in games that are counted.
inline constexpr std::uint64_t strong_player_bytes = networks_for_estimates * sizeof(ValueNetwork);

/// The network reads a position's bits, whatever they mean, and the game's `lead`. So it relies on
/// the lead only as far as that has foretold who wins. Each thread has a LearnedValue of its own.
class LearnedValue {
 public:
  LearnedValue(const PlayedGame& game, const RandomPlay& sample, const ValueNetwork& network)
      : game_(game), sample_(sample), network_(network) {}

  ValueInputs inputs(const State& position) const;
  /// The network knows only positions, so this looks on to the end of the ply.
  void judge(std::span<const Successor> moves, std::vector<JudgedMove>& judged);

 private:
  float points_within_ply(const State& state);

  PlayedGame game_;
  const RandomPlay& sample_;
  const ValueNetwork& network_;
  ValueNetwork::Accumulator accumulator_;
  /// The positions that the network is to judge, and the moves that lead to them.
  std::vector<ValueInputs> positions_;
  std::vector<std::size_t> moves_to_them_;
};

}  // namespace solve
