// Whose strategy is asked for, and whether there is one.
#pragma once

#include <optional>
#include <string_view>

#include "solver/model/and_or_node.hpp"
#include "tools/cli/study.hpp"

namespace solve::tools {

/// The first seat is that of the player to move at the root.
enum class Seat : std::uint8_t { first, second };

constexpr Seat other_seat(Seat seat) { return seat == Seat::first ? Seat::second : Seat::first; }
constexpr std::string_view name_of(Seat seat) { return seat == Seat::first ? "first" : "second"; }

/// --seat, for an action that gives one side's strategy.
Flag strategy_seat_flag();
std::optional<Seat> seat_in(const Arguments& arguments);

/// The root's verdict, which has a value. Throws ResourceError otherwise, naming what it was for.
Verdict proved_verdict(const Study& study, std::string_view purpose);

/// The winner, or in a draw the seat. Throws InputError for the loser's seat, or a draw with none.
AndOrNode side_to_play(const State& root, Value value, std::optional<Seat> seat);

}  // namespace solve::tools
