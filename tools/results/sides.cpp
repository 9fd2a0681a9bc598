#include "tools/results/sides.hpp"

#include <fmt/format.h>

#include "solver/text.hpp"

namespace solve::tools {

Flag strategy_seat_flag() {
  return {"seat",
          "SEAT",
          "in a draw, whose strategy: that of the player to move (first), or the other's",
          {"first", "second"}};
}

std::optional<Seat> seat_in(const Arguments& arguments) {
  const std::optional<std::string> name = arguments.text("seat");
  if (!name) return std::nullopt;
  return name == "first" ? Seat::first : Seat::second;
}

Verdict proved_verdict(const Study& study, std::string_view purpose) {
  const Verdict verdict = study.ask({.line = false, .margin = false}).verdict;
  if (verdict.value()) return verdict;
  if (was_interrupted()) throw Budget::interruption();
  throw ResourceError(fmt::format(
      "{} needs a proved value, and the search found no result within {}; raise --time, or choose "
      "smaller rules",
      purpose, counted(verdict.no_result_within.value_or(0), "ply", "plies")));
}

AndOrNode side_to_play(const State& root, Value value, std::optional<Seat> seat) {
  if (value == Value::draw) {
    if (seat) return {root, seat == Seat::first};
    throw InputError(
        "this is a draw, so there is no winning strategy; for one that holds the draw, add "
        "--seat first or --seat second");
  }
  const Seat winner = value == Value::win ? Seat::first : Seat::second;
  if (seat.value_or(winner) != winner) {
    throw InputError(fmt::format("the {} player loses, and has no strategy; leave out --seat",
                                 name_of(other_seat(winner))));
  }
  return {root, winner == Seat::first};
}

}  // namespace solve::tools
