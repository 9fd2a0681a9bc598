// A strategy, a proof or a haven takes one player's side. That player is "we".
#pragma once

#include <cstdint>
#include <optional>

#include "solver/model/any_game.hpp"

namespace solve {

/// What we set out to do. To hold is not to lose, though play may go on for ever.
enum class Goal : std::uint8_t { win, hold };

constexpr bool meets(Value ours, Goal goal) {
  return goal == Goal::win ? ours == Value::win : ours != Value::loss;
}

/// A position, seen from our side. At our turn it is an OR node, where one good move is enough.
/// Otherwise it is an AND node, where every move must be answered.
struct AndOrNode {
  State state;
  bool our_turn = true;

  AndOrNode after(const State& next, Turn turn) const {
    return {next, our_turn == (turn == Turn::stays)};
  }
  AndOrNode after(const Successor& move) const { return after(move.next, move.turn); }

  friend bool operator==(const AndOrNode&, const AndOrNode&) = default;
  friend auto operator<=>(const AndOrNode&, const AndOrNode&) = default;

  struct Hash {
    std::size_t operator()(const AndOrNode& at) const {
      return hash_words(at.state.words) + (at.our_turn ? 1 : 0);
    }
  };
};

/// Our result, if the game is over. It holds of the images too, so strategies may merge them.
inline std::optional<Value> our_result(const AnyGame& game, const AndOrNode& at) {
  const std::optional<Value> result = game.result(at.state);
  if (result) game.check_symmetries(at.state);
  return result && !at.our_turn ? opposite(*result) : result;
}

/// The one node that stands for all its mirror images.
inline AndOrNode least_image(const AnyGame& game, const AndOrNode& at) {
  return {game.least_image(at.state), at.our_turn};
}

}  // namespace solve
