#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string_view>

namespace solve {

/// A game's value for the player to move, worst first.
enum class Value : std::uint8_t { loss, draw, win };

constexpr Value opposite(Value value) { return static_cast<Value>(2 - static_cast<int>(value)); }

constexpr std::string_view name_of(Value value) {
  return value == Value::win ? "win" : value == Value::loss ? "loss" : "draw";
}

/// Who moves after a move: the other player, or the same one again.
enum class Turn : std::uint8_t { passes, stays };

/// What a move is worth to the player who makes it, given the value of the position it leads to.
/// This is the only code that knows how a value, or a margin, travels over a move.
constexpr Value backed_up(Value next, Turn turn) {
  return turn == Turn::stays ? next : opposite(next);
}
constexpr int backed_up(int margin, Turn turn) { return turn == Turn::stays ? margin : -margin; }

/// A value with its distance in plies, ordered as the player to move prefers them:
///   none < loss in 0 < loss in 1 < ... < draw < ... < win in 1 < win in 0
class Outcome {
 public:
  static constexpr int max_distance = 32000;

  /// No outcome: worse than any, so it is where a search for the best starts.
  constexpr Outcome() = default;

  static constexpr Outcome win(int distance) { return from_code(fastest_win - distance); }
  static constexpr Outcome loss(int distance) { return from_code(distance + 1); }
  static constexpr Outcome draw() { return from_code(drawn); }
  static constexpr Outcome of(Value value, int distance) {
    return value == Value::win ? win(distance) : value == Value::loss ? loss(distance) : draw();
  }
  static constexpr Outcome from_code(int code) {
    Outcome outcome;
    outcome.code_ = static_cast<std::uint16_t>(code);
    return outcome;
  }

  constexpr std::uint16_t code() const { return code_; }
  constexpr bool exists() const { return code_ != 0; }
  constexpr bool is_win() const { return code_ > drawn; }
  constexpr bool is_draw() const { return code_ == drawn; }
  constexpr bool is_loss() const { return exists() && code_ < drawn; }
  constexpr Value value() const {
    return is_win() ? Value::win : is_draw() ? Value::draw : Value::loss;
  }
  /// Meaningful for a win or a loss only.
  constexpr int distance() const { return is_win() ? fastest_win - code_ : code_ - 1; }

  /// What moving into this position is worth to the player who makes the move. No outcome gives
  /// no outcome.
  constexpr Outcome for_mover(Turn turn = Turn::passes) const {
    return exists() ? of(backed_up(value(), turn), distance() + 1) : Outcome();
  }
  /// The inverse of for_mover: the outcome of the position that a move worth this leads to.
  constexpr Outcome after_move(Turn turn) const {
    return exists() ? of(backed_up(value(), turn), distance() - 1) : Outcome();
  }

  friend constexpr auto operator<=>(Outcome, Outcome) = default;

 private:
  static constexpr int drawn = 0x8000;
  static constexpr int fastest_win = 0xFFFF;
  std::uint16_t code_ = 0;
};

/// What has been proved about a position. The default proves nothing.
struct Verdict {
  Value at_least = Value::loss;
  Value at_most = Value::win;
  /// Exact, and only for a proved win or loss.
  std::optional<int> distance;
  /// While the value is unknown: neither side can force a win within this many plies.
  std::optional<int> no_result_within;
  /// In a game with scores: the final score of the player to move less the other's, when both play
  /// for the best margin. Play that never ends has the margin 0.
  std::optional<int> margin{};

  static constexpr Verdict of(Value value) { return {value, value, {}, {}}; }
  static constexpr Verdict of(Outcome outcome) {
    if (!outcome.exists()) throw std::logic_error("a position that was not solved has no verdict");
    Verdict verdict = of(outcome.value());
    if (!outcome.is_draw()) verdict.distance = outcome.distance();
    return verdict;
  }

  constexpr std::optional<Value> value() const {
    return at_least == at_most ? std::optional(at_least) : std::nullopt;
  }

  /// The value with its distance, when both are known. A draw needs no distance.
  constexpr std::optional<Outcome> outcome() const {
    if (value() == Value::draw) return Outcome::draw();
    if (value() && distance) return Outcome::of(at_least, *distance);
    return std::nullopt;
  }

  /// What is proved about the move into this position, for the player who makes it.
  constexpr Verdict for_mover(Turn turn = Turn::passes) const {
    const auto one_more = [](std::optional<int> plies) {
      return plies ? std::optional(*plies + 1) : std::nullopt;
    };
    const auto [least, most] = std::minmax({backed_up(at_least, turn), backed_up(at_most, turn)});
    return {least, most, one_more(distance), one_more(no_result_within),
            margin ? std::optional(backed_up(*margin, turn)) : std::nullopt};
  }

  friend constexpr bool operator==(const Verdict&, const Verdict&) = default;
};

}  // namespace solve
