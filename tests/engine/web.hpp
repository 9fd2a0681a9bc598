#pragma once

#include <algorithm>
#include <vector>

#include "solver/base/random.hpp"
#include "solver/game.hpp"
#include "solver/text.hpp"

namespace solve::testing {

/// A token on a seeded random graph, written as a game file is: a wide position of which only some
/// bits are used, and moves made in batches. Rooms lie in rows. In a `layered` web every door leads
/// to the next row, and otherwise some lead anywhere. `staged` declares groups of rows as stages.
struct Web {
  struct Position {
    /// The room's number is cut in two, so that both words widen as play goes on.
    std::uint64_t low;
    std::uint64_t high;
    std::array<std::uint64_t, 2> unused;
  };
  using Move = int;
  struct Door {
    int to;
    Turn turn;
  };

  static GameInfo info() {
    return {"web",
            "Web",
            "",
            {Option::number("seed", 1, {0, 999}, ""), Option::number("rows", 12, {1, 999}, ""),
             Option::number("width", 60, {1, 99'999}, ""),
             Option::choice("shape", {"loops", "layered", "staged"}, ""),
             Option::number("again", 0, {0, 100}, "the percentage of doors with an extra turn")}};
  }
  explicit Web(const Rules& rules, std::string text = "web")
      : source(std::move(text)),
        width(rules.number("width")),
        stage_rooms(rules.text("shape") == "staged" ? 3 * width : INT32_MAX),
        doors(rules.number("rows") * width) {
    Random random(rules.number("seed"));
    const int rooms = static_cast<int>(doors.size());
    const bool layered = rules.text("shape") == "layered";
    const double again = rules.number("again") / 100.0;
    for (int room = 0; room + width < rooms; ++room) {
      const int count = room == 0 ? 8 + width / 8 : random.chance(0.08) ? 0 : 1 + random.below(4);
      const int first = room - room % stage_rooms;
      for (int door = 0; door < count; ++door) {
        const int to = layered || random.chance(0.6)
                           ? room - room % width + width + random.below(width)
                           : first + random.below(std::min(rooms - first, stage_rooms));
        doors[room].push_back({to, random.chance(again) ? Turn::stays : Turn::passes});
      }
    }
  }

  static Position at(int room) { return {room % 300U, room / 300U, {}}; }
  static int room_of(const Position& position) { return position.high * 300 + position.low; }

  static Position start() { return at(0); }
  std::optional<Value> result(const Position& position) const {
    const int room = room_of(position);
    if (!doors[room].empty()) return std::nullopt;
    return room % 23 == 0 ? Value::draw : room % 3 == 1 ? Value::win : Value::loss;
  }
  template <class Visit>
  void moves(const Position& position, Visit&& visit) const {
    for (int door = 0; door < std::ssize(doors[room_of(position)]); ++door) visit(door);
  }
  Position play(const Position& from, Move door) const { return at(doors[room_of(from)][door].to); }
  bool moves_again(const Position& from, Move door) const {
    return doors[room_of(from)][door].turn == Turn::stays;
  }
  template <class Finished, class Visit>
  void expand(std::span<const Position> positions, Finished finished, Visit visit) const {
    for (std::size_t i = 0; i < positions.size(); ++i) {
      if (const auto value = result(positions[i])) finished(i, *value);
      for (const Door door : doors[room_of(positions[i])]) visit(i, at(door.to), door.turn);
    }
  }
  static int key_bits() { return 64 + 20; }
  int stage(const Position& position) const { return room_of(position) / stage_rooms; }
  std::uint64_t source_digest() const { return std::hash<std::string>()(source); }
  std::string_view source_text() const { return source; }

  static std::string format(const Position& position) { return std::to_string(room_of(position)); }
  static Position parse(std::string_view text) { return at(parse_integer(text).value()); }
  static std::string move_name(const Position& /*from*/, Move door) { return std::to_string(door); }

  std::string source;
  int width;
  int stage_rooms;
  std::vector<std::vector<Door>> doors;
};

}  // namespace solve::testing
