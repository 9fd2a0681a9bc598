#include "games/quixo/quixo.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "solver/bits.hpp"
#include "solver/text.hpp"

namespace solve::quixo {
namespace {

constexpr int min_size = 3;
constexpr std::array<char, 2> signs = {'x', 'o'};

constexpr std::string_view rules_text =
    R"(X and O play on a square of cubes, all blank at first, and X begins. A move takes a cube from the border that is blank or already the mover's, turns it to the mover's sign, and pushes it back in at another end of its row or column, so that the cubes between shift by one.

The game is over once a row, a column or a long diagonal shows one sign. If the player to move has such a line, that player has won, even when the opponent has one too; otherwise that player has lost. Play that never ends is a draw.

A position lists the rows from the top, joined by /, with x, o and . for a blank, and then the side to move: "x../.o./... x". Files are lettered from the left and rows numbered from the bottom. The move a1-c1 takes the cube on a1 and pushes it in on c1.)";

std::string cell_name(Cells cell) {
  const int number = lowest_bit(cell);
  return fmt::format("{:c}{}", 'a' + number % max_size, number / max_size + 1);
}

char sign_on(const Position& position, Cells cell) {
  if ((position.mover & cell) != 0) return signs[position.turn];
  return (position.opponent & cell) != 0 ? signs[1 - position.turn] : '.';
}

Cells image_of(int file, int row, int size, int symmetry) {
  if ((symmetry & 4) != 0) std::swap(file, row);
  if ((symmetry & 2) != 0) file = size - 1 - file;
  if ((symmetry & 1) != 0) row = size - 1 - row;
  return cell_at(file, row);
}

}  // namespace

GameInfo Quixo::info() {
  return {
      .name = "quixo",
      .title = "Quixo",
      .summary = "Push cubes to make a line; a game with published solutions, for calibration",
      .options = {Option::number("size", min_size, {min_size, max_size}, "the side of the board")},
      .rules_text = std::string(rules_text),
      .board = "the {size}×{size} board"};
}

Quixo::Quixo(const Rules& rules) : size_(rules.number("size")) {
  for (int row = 0; row < size_; ++row) {
    for (int file = 0; file < size_; ++file) {
      const Cells cell = cell_at(file, row);
      cells_ |= cell;
      add_pushes(file, row);
      const int half = cell / 256 != 0 ? 1 : 0;
      for (int symmetry = 0; symmetry < symmetries; ++symmetry) {
        for (int byte = 0; byte < 256; ++byte) {
          if ((byte << 8 * half & cell) == 0) continue;
          images_[symmetry][half][byte] |= image_of(file, row, size_, symmetry);
        }
      }
    }
  }
  for (int index = 0; index < size_; ++index) {
    add_line(0, index, 1, 0);
    add_line(index, 0, 0, 1);
  }
  add_line(0, 0, 1, 1);
  add_line(0, size_ - 1, 1, -1);
}

void Quixo::add_line(int file, int row, int file_step, int row_step) {
  unsigned line = 0;
  for (int i = 0; i < size_; ++i) line |= cell_at(file + i * file_step, row + i * row_step);
  lines_.push_back(line);
  for (unsigned cubes = line; cubes <= cells_; cubes = (cubes + 1) | line) {
    has_line_[cubes / 64] |= bit<std::uint64_t>(cubes % 64);
  }
}

void Quixo::add_pushes(int file, int row) {
  const int last = size_ - 1;
  if (file % last != 0 && row % last != 0) return;
  const auto add = [&](int length, int step) {
    Push push{cell_at(file, row), cell_at(file, row), cell_at(file, row),
              static_cast<std::int16_t>(step)};
    for (int i = 0; i < length; ++i) {
      push.entry = step > 0 ? push.entry >> step : push.entry << -step;
      push.span |= push.entry;
    }
    if (length > 0) pushes_.push_back(push);
  };
  add(file, 1);
  add(last - file, -1);
  add(row, max_size);
  add(last - row, -max_size);
}

int Quixo::stage(const Position& position) {
  return count_bits<Cells>(position.mover | position.opponent);
}

int Quixo::lead(const Position& position) const {
  int lead = 0;
  for (const Cells line : lines_) {
    const int own = count_bits<Cells>(position.mover & line);
    const int others = count_bits<Cells>(position.opponent & line);
    lead += 5 * (own * own - others * others);
  }
  return lead;
}

std::string Quixo::ending(const Position& position) const {
  return has_line(position.mover) ? "line made for the opponent" : "own line";
}

std::string Quixo::mover_name(const Position& position) { return position.turn == 0 ? "X" : "O"; }

void Quixo::infer_rules(std::string_view text, Rules& rules) {
  const auto rows = std::ranges::count(text, '/') + 1;
  if (rows >= min_size && rows <= max_size) rules.imply("size", std::to_string(rows));
}

std::string Quixo::format(const Position& position) const {
  std::string text;
  for (int row = size_ - 1; row >= 0; --row) {
    for (int file = 0; file < size_; ++file) text += sign_on(position, cell_at(file, row));
    text += row == 0 ? ' ' : '/';
  }
  return text + signs[position.turn];
}

Position Quixo::parse(std::string_view text) const {
  const std::vector<std::string> fields = words_of(lower_case(text));
  if (fields.size() != 2 || (fields[1] != "x" && fields[1] != "o")) {
    throw InputError(fmt::format("a position is the rows and the side to move, x or o, as in '{}'",
                                 format(start())));
  }
  const std::vector<std::string> rows = split(fields[0], '/');
  if (std::ssize(rows) < min_size || std::ssize(rows) > max_size) {
    throw InputError(fmt::format("the position has {}, and this program has boards of {} to {}",
                                 counted(rows.size(), "row"), min_size, max_size));
  }
  if (std::ssize(rows) != size_) {
    throw InputError(fmt::format("the position has {}, and the board has {}",
                                 counted(rows.size(), "row"), size_));
  }
  Position position{.turn = fields[1] == "o"};
  for (int row = 0; row < size_; ++row) {
    const std::string& cubes = rows[size_ - 1 - row];
    if (std::ssize(cubes) != size_ || cubes.find_first_not_of("xo.") != std::string::npos) {
      throw InputError(fmt::format("the row {} should have {} cubes, each x, o or '.'",
                                   in_quotes(cubes), size_));
    }
    for (int file = 0; file < size_; ++file) {
      if (cubes[file] == '.') continue;
      (cubes[file] == fields[1][0] ? position.mover : position.opponent) |= cell_at(file, row);
    }
  }
  return position;
}

std::string Quixo::move_name(const Position& /*position*/, Push push) {
  return cell_name(push.taken) + '-' + cell_name(push.entry);
}

std::string Quixo::draw(const Position& position) const {
  std::string text;
  for (int row = size_ - 1; row >= 0; --row) {
    text += fmt::format("{} ", row + 1);
    for (int file = 0; file < size_; ++file) text += {' ', sign_on(position, cell_at(file, row))};
    text += '\n';
  }
  text += "  ";
  for (int file = 0; file < size_; ++file) text += fmt::format(" {:c}", 'a' + file);
  return text + '\n';
}

Picture Quixo::picture(const Position& position) const {
  Picture picture = Picture::grid(size_, size_);
  for (int row = 0; row < size_; ++row) {
    for (int file = 0; file < size_; ++file) {
      const char sign = sign_on(position, cell_at(file, row));
      if (sign == '.') continue;
      picture.pieces.push_back({.form = Spot::Form::box,
                                .paint = sign == 'x' ? Spot::Paint::black : Spot::Paint::white,
                                .x = 1.0 * file,
                                .y = -1.0 * row,
                                .width = 0.8,
                                .name = cell_name(cell_at(file, row)),
                                .text = sign == 'x' ? "X" : "O"});
    }
  }
  return picture;
}

}  // namespace solve::quixo
