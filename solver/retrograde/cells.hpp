// How a table stores outcomes: one cell for each slot, of one or two bytes.
#pragma once

#include <cstdint>
#include <cstring>

#include "solver/error.hpp"
#include "solver/outcome.hpp"

namespace solve {

/// A wide cell is Outcome::code(). A narrow cell is one byte, for games in which the parity of a
/// distance tells who wins, so that it can be halved. Both keep the order of outcomes:
///
///   0 no position | 1 + d/2 loss in d | 128 draw | 255 - d/2 win in d
enum class CellFormat : std::uint8_t { wide, odd_wins, even_wins };

inline constexpr std::uint8_t narrow_draw = 128;
inline constexpr int max_narrow_distance = 253;

constexpr int cell_bytes(CellFormat format) { return format == CellFormat::wide ? 2 : 1; }

class DistanceOverflow : public ResourceError {
 public:
  using ResourceError::ResourceError;
};

[[noreturn]] inline void throw_distance_overflow() {
  static_assert(Outcome::max_distance == 32000 && max_narrow_distance == 253);
  throw DistanceOverflow(
      "a win takes longer than a table can record, which is 31,999 plies (253 in some dense "
      "tables); choose rules that end the game sooner, or start from a later --position");
}

constexpr std::uint8_t to_narrow(Outcome outcome) {
  if (!outcome.exists()) return 0;
  if (outcome.is_draw()) return narrow_draw;
  if (outcome.distance() > max_narrow_distance) throw_distance_overflow();
  const int half = outcome.distance() / 2;
  return static_cast<std::uint8_t>(outcome.is_win() ? 255 - half : 1 + half);
}

constexpr Outcome from_narrow(std::uint8_t cell, CellFormat format) {
  if (cell == 0) return {};
  if (cell == narrow_draw) return Outcome::draw();
  const int win_parity = format == CellFormat::odd_wins ? 1 : 0;
  return cell > narrow_draw ? Outcome::win(2 * (255 - cell) + win_parity)
                            : Outcome::loss(2 * (cell - 1) + 1 - win_parity);
}

inline Outcome read_cell(const std::uint8_t* cells, std::uint64_t index, CellFormat format) {
  if (format != CellFormat::wide) return from_narrow(cells[index], format);
  std::uint16_t code = 0;
  std::memcpy(&code, cells + 2 * index, 2);
  return Outcome::from_code(code);
}

inline void write_cell(std::uint8_t* cells, std::uint64_t index, CellFormat format,
                       Outcome outcome) {
  if (format != CellFormat::wide) {
    cells[index] = to_narrow(outcome);
    if (from_narrow(cells[index], format) != outcome) {
      throw std::logic_error("a distance has the wrong parity for the game's cell format");
    }
    return;
  }
  const std::uint16_t code = outcome.code();
  std::memcpy(cells + 2 * index, &code, 2);
}

}  // namespace solve
