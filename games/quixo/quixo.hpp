// Quixo, to measure the engine against published solvers. X moves first on a square of blank cubes.
// A move takes a cube from the border that is blank or the mover's, makes it the mover's, and
// pushes it back in at another end of its row or column. A player who is to move and has a full
// row, column or long diagonal has won; otherwise such a line of the opponent's is a loss.
//
// Both sizes use the same bits:     4 | 12 13 14 15
//                                   3 |  8  9 10 11
//                                   2 |  4  5  6  7
//                                   1 |  0  1  2  3
//                                        a  b  c  d
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/game.hpp"

namespace solve::quixo {

using Cells = std::uint16_t;

inline constexpr int max_size = 4;
inline constexpr int symmetries = 8;

constexpr Cells cell_at(int file, int row) { return 1 << (row * max_size + file); }

struct Position {
  /// The cubes of the player to move, and the other's.
  Cells mover = 0;
  Cells opponent = 0;
  /// 0 when X is to move, and 1 for O.
  std::uint16_t turn = 0;
};

/// One way to take a cube and push it in again.
struct Push {
  Cells taken;
  Cells entry;
  /// The cells from `taken` to `entry`, both included.
  Cells span;
  /// How far each cube that is pushed along moves, in bits.
  std::int16_t step;

  /// Where one player's cubes end up, the pushed one aside.
  Cells shift(Cells cubes) const {
    const unsigned moving = cubes & span & ~taken;
    return (cubes & ~span) | (step > 0 ? moving << step : moving >> -step);
  }
};

class Quixo {
 public:
  using Position = quixo::Position;
  using Move = Push;

  static GameInfo info();
  explicit Quixo(const Rules& rules);

  int size() const { return size_; }
  Cells cells() const { return cells_; }
  const std::vector<Push>& pushes() const { return pushes_; }
  bool has_line(Cells cubes) const { return (has_line_[cubes / 64] >> cubes % 64 & 1) != 0; }

  static Position start() { return {}; }

  std::optional<Value> result(const Position& position) const {
    if (has_line(position.mover)) return Value::win;
    if (has_line(position.opponent)) return Value::loss;
    return std::nullopt;
  }

  template <class Visit>
  void moves(const Position& position, Visit&& visit) const {
    for (const Push& push : pushes_) {
      if ((position.opponent & push.taken) == 0) visit(push);
    }
  }

  static Position play(const Position& position, Push push) {
    return {push.shift(position.opponent),
            static_cast<Cells>(push.shift(position.mover) | push.entry),
            static_cast<std::uint16_t>(1 - position.turn)};
  }

  static bool can_loop() { return true; }
  static int symmetry_count() { return symmetries; }
  /// Bit 2 of a symmetry swaps files and rows; then bit 1 reverses files, and bit 0 rows.
  Cells transform(Cells cubes, int symmetry) const {
    return images_[symmetry][0][cubes % 256] | images_[symmetry][1][cubes / 256];
  }
  Position transform(const Position& position, int symmetry) const {
    return {transform(position.mover, symmetry), transform(position.opponent, symmetry),
            position.turn};
  }
  static int stage(const Position& position);

  int lead(const Position& position) const;
  std::string ending(const Position& position) const;
  static std::string mover_name(const Position& position);

  static void infer_rules(std::string_view text, Rules& rules);
  std::string format(const Position& position) const;
  Position parse(std::string_view text) const;
  static std::string move_name(const Position& position, Push push);
  std::string draw(const Position& position) const;
  Picture picture(const Position& position) const;

 private:
  void add_line(int file, int row, int file_step, int row_step);
  void add_pushes(int file, int row);

  int size_;
  Cells cells_ = 0;
  std::vector<Cells> lines_;
  std::vector<Push> pushes_;
  std::array<std::uint64_t, 1024> has_line_{};
  // By symmetry, then by the low and the high byte of a set of cubes.
  std::array<std::array<std::array<Cells, 256>, 2>, symmetries> images_{};
};

}  // namespace solve::quixo
