#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "solver/base/random.hpp"
#include "solver/game.hpp"
#include "solver/retrograde/space.hpp"
#include "solver/text.hpp"

namespace solve::testing {

/// Take one to three from a heap; whoever takes the last wins. It has the required hooks alone.
struct Subtraction {
  using Position = int;
  using Move = int;

  static GameInfo info() {
    return {"subtraction", "Subtraction", "", {Option::number("heap", 21, {0, 999}, "")}};
  }
  explicit Subtraction(const Rules& rules) : heap(rules.number("heap")) {}

  Position start() const { return heap; }
  std::optional<Value> result(Position left) const {
    return left == 0 ? std::optional(Value::loss) : std::nullopt;
  }
  template <class Visit>
  void moves(Position left, Visit&& visit) const {
    for (int taken = 1; taken <= std::min(3, left); ++taken) visit(taken);
  }
  Position play(Position left, Move taken) const { return left - taken; }
  std::string format(Position left) const { return std::to_string(left); }
  Position parse(std::string_view text) const {
    return static_cast<int>(parse_integer(text).value());
  }
  std::string move_name(Position /*left*/, Move taken) const { return std::to_string(taken); }

  int heap;
};

/// A token on a seeded random graph with loops, several stages and every kind of ending. `fault`
/// breaks one contract on purpose.
struct Maze {
  using Position = int;
  using Move = int;
  static constexpr int rooms = 600;
  static constexpr int rooms_a_stage = 200;

  static GameInfo info() {
    return {"maze",
            "Maze",
            "",
            {Option::number("seed", 1, {0, 999}, ""),
             Option::choice("fault", {"none", "notation", "key", "stage", "ranking"}, "")}};
  }
  explicit Maze(const Rules& rules) : fault(rules.text("fault")), doors(rooms) {
    Random random(rules.number("seed"));
    for (int room = 0; room < rooms; ++room) {
      const int first = room - room % rooms_a_stage;
      const int count = room > 0 && random.chance(0.08) ? 0
                        : room == 0                     ? 8
                                                        : 1 + static_cast<int>(random.below(3));
      for (int door = 0; door < count; ++door) {
        doors[room].push_back(first + static_cast<int>(random.below(
                                          random.chance(0.9) ? rooms_a_stage : rooms - first)));
      }
    }
  }

  Position start() const { return 0; }
  std::optional<Value> result(Position room) const {
    if (!doors[room].empty()) return std::nullopt;
    return room % 7 == 0 ? Value::draw : room % 7 == 1 ? Value::win : Value::loss;
  }
  template <class Visit>
  void moves(Position room, Visit&& visit) const {
    for (int door = 0; door < std::ssize(doors[room]); ++door) visit(door);
  }
  Position play(Position room, Move door) const { return doors[room][door]; }
  int key(Position room) const { return fault == "key" ? room / 2 : room; }
  int stage(Position room) const { return (fault == "stage" ? -room : room) / rooms_a_stage; }
  bool can_loop() const { return true; }

  std::string format(Position room) const {
    return std::to_string(fault == "notation" ? room % 100 : room);
  }
  Position parse(std::string_view text) const {
    return static_cast<int>(parse_integer(text).value());
  }
  std::string move_name(Position /*room*/, Move door) const { return std::to_string(door); }

  std::string fault;
  std::vector<std::vector<int>> doors;
};

/// The same, numbered by room with a tier for each stage.
struct RankedMaze : Maze {
  struct Ranking {
    static constexpr int encoding_version = 1;
    bool merges_rooms;

    static Scope scope() { return Scope::all; }
    static CellFormat cell_format() { return CellFormat::wide; }
    static std::uint64_t own_bytes() { return 0; }
    static TierId tier_count() { return rooms / rooms_a_stage; }
    static std::uint64_t tier_size(TierId /*tier*/) { return rooms_a_stage; }
    static std::vector<TierId> children(TierId tier) {
      std::vector<TierId> lower(tier);
      std::iota(lower.begin(), lower.end(), 0);
      return lower;
    }
    Slot locate(Position room) const {
      if (merges_rooms) room -= room % 2;
      return {tier_count() - 1 - room / rooms_a_stage, room % std::uint64_t{rooms_a_stage}};
    }
    static std::optional<Position> position_at(Slot slot) {
      return (tier_count() - 1 - slot.tier) * rooms_a_stage + slot.index;
    }
    static Counts count(TierId /*tier*/, SlotRange slots, const std::uint8_t* cells) {
      Counts counts;
      for (std::uint64_t i = 0; i < slots.size(); ++i) {
        counts.add(read_cell(cells, i, cell_format()).value(), 1);
      }
      return counts;
    }
  };

  using Maze::Maze;
  static SizeEstimate dense_estimate() { return {rooms, 2 * rooms}; }
  Ranking ranking(const Budget& /*budget*/) const { return {fault == "ranking"}; }
};

}  // namespace solve::testing
