// One side's way to play, whichever engine it comes from, and how to follow it.
#pragma once

#include <functional>
#include <memory>

#include "solver/model/haven.hpp"
#include "solver/model/moves.hpp"

namespace solve {

/// The first seat is that of the player to move at the root.
enum class Seat : std::uint8_t { first, second };

constexpr Seat other_seat(Seat seat) { return seat == Seat::first ? Seat::second : Seat::first; }
constexpr std::string_view name_of(Seat seat) { return seat == Seat::first ? "first" : "second"; }

/// The winner, or in a draw the seat. Throws InputError for the loser's seat, or a draw with none.
AndOrNode side_to_play(const State& root, Value value, std::optional<Seat> seat);
constexpr Goal goal_for(Value value) { return value == Value::draw ? Goal::hold : Goal::win; }

/// Runs `work`, and adds the value to the message of a ResourceError, so that the value is not lost
/// with the strategy. `condition` goes before a value that is not proved.
void keeping_the_value(Value value, const std::function<void()>& work,
                       std::string_view condition = "");

struct Strategy {
  struct Step {
    NamedMove move;
    /// Of the position before the move.
    Verdict verdict;
    /// Where the moves need not be the fastest: the most plies in which they win.
    std::optional<int> within_plies{};
  };

  AndOrNode root;
  /// For any turn of ours that arises when we follow the strategy. It holds the engines it needs.
  std::function<Step(const State&)> step;
  /// Null unless the strategy holds the draw by reaching a haven.
  std::shared_ptr<const Haven> haven;
};

struct ListedPosition {
  std::string name;
  State state;
};

/// The position by its own name with `all`, and else its image with the least name.
ListedPosition listed_position(const AnyGame& game, const State& state, bool all);

struct StrategyRow {
  std::string position;
  std::string move;
  Verdict verdict;
  std::optional<int> within_plies;
};

/// Our turns, sorted by name, when we follow the strategy and the opponent tries everything. Play
/// is not followed into the haven.
std::vector<StrategyRow> strategy_rows(const AnyGame& game, const Strategy& strategy, bool all,
                                       const Budget& budget);

}  // namespace solve
