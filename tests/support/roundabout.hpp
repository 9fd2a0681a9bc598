#pragma once

#include <cstdint>
#include <string>

#include "solver/game.hpp"

namespace solve::testing {

/// A toy game that is drawn by a loop. A token goes round four places, one step a turn. Whoever
/// takes it off instead loses.
struct Roundabout {
  static constexpr std::uint8_t off = 4;
  using Position = std::uint8_t;
  /// The next place.
  using Move = std::uint8_t;

  static GameInfo info() { return {"roundabout", "Roundabout", "", {}}; }
  explicit Roundabout(const Rules& /*rules*/) {}

  Position start() const { return 0; }
  std::optional<Value> result(Position place) const {
    return place == off ? std::optional(Value::win) : std::nullopt;
  }
  template <class Visit>
  void moves(Position place, Visit&& visit) const {
    visit(static_cast<Move>((place + 1) % off));
    visit(off);
  }
  Position play(Position /*place*/, Move next) const { return next; }

  std::string format(Position place) const { return std::to_string(place); }
  Position parse(std::string_view text) const { return static_cast<Position>(text.at(0) - '0'); }
  std::string move_name(Position /*place*/, Move next) const { return format(next); }
};

}  // namespace solve::testing
