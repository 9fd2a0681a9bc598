// The board as text. A standing block is drawn with # and a lying one with thin lines, so that the
// two differ at a glance:
//
//   2  ##### +---+   .
//      # B # | Y |
//      ##### |   |
#include <string>
#include <vector>

#include <fmt/format.h>

#include "games/ludicitude/ludicitude.hpp"

namespace solve::ludicitude {
namespace {

constexpr int margin = 3;
constexpr int cell_width = 6;
constexpr int cell_height = 3;

class Canvas {
 public:
  explicit Canvas(int size)
      : size_(size), lines_(size * cell_height + 1, std::string(margin + size * cell_width, ' ')) {
    for (int index = 0; index < size; ++index) {
      lines_[top(cell_at(0, index)) + 1][0] = static_cast<char>('1' + index);
      lines_.back()[left(cell_at(index, 0)) + 2] = static_cast<char>('a' + index);
    }
  }

  void mark(int cell, char sign) { lines_[top(cell) + 1][left(cell) + 2] = sign; }

  void outline(Block block) {
    const int far = std::bit_width(block.cells()) - 1;
    const int first_line = top(far);
    const int last_line = top(block.anchor()) + cell_height - 1;
    const int first_column = left(block.anchor());
    const int last_column = left(far) + cell_width - 2;
    const std::string_view signs = block.stands() ? " ###" : " -|+";
    for (int line = first_line; line <= last_line; ++line) {
      for (int column = first_column; column <= last_column; ++column) {
        const int across = line == first_line || line == last_line ? 1 : 0;
        const int down = column == first_column || column == last_column ? 2 : 0;
        lines_[line][column] = signs[across + down];
      }
    }
  }

  std::string text() const {
    std::string all;
    for (const std::string& line : lines_) {
      all += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    return all;
  }

 private:
  int top(int cell) const { return (size_ - 1 - rank_of(cell)) * cell_height; }
  static int left(int cell) { return margin + file_of(cell) * cell_width; }

  int size_;
  std::vector<std::string> lines_;
};

std::string token_list(const Board& board, Corners tokens) {
  std::string list;
  for (const int corner : EachBit(tokens)) list += ' ' + cell_name(board.corner_cell(corner));
  return list.empty() ? " none" : list;
}

}  // namespace

std::string Ludicitude::draw(const Position& position) const {
  Canvas canvas(board_.size());
  for (const int cell : EachBit(board_.cells())) {
    canvas.mark(cell, (playing_cells_ >> cell & 1) != 0 ? '.' : 'x');
  }
  for (const int anchor : EachBit(position.layout.all_anchors())) {
    canvas.outline(position.layout.block_at(anchor));
  }
  if (position.barred.exists()) canvas.mark(position.barred.anchor(), '*');
  for (const Side side : {blue, yellow}) {
    for (const Block pawn : position.pawns[side]) {
      if (pawn.exists()) canvas.mark(pawn.anchor(), side == blue ? 'B' : 'Y');
    }
  }
  std::string text = canvas.text();
  text += "Blocks drawn with # stand, and the others lie. B and Y are pawns; * was just moved.\n";
  if (has_tokens_) {
    text += fmt::format("Tokens to collect: Blue{}; Yellow{}\n",
                        token_list(board_, position.tokens[blue]),
                        token_list(board_, position.tokens[yellow]));
  }
  return text;
}

}  // namespace solve::ludicitude
