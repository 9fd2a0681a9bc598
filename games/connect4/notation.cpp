// Connect Four's positions as text: the columns played, or a diagram of the board.
#include <stdexcept>

#include <boost/unordered/unordered_flat_set.hpp>
#include <fmt/format.h>

#include "games/connect4/connect4.hpp"
#include "solver/base/hash.hpp"
#include "solver/text.hpp"

namespace solve::connect4 {
namespace {

constexpr std::string_view empty_board = "-";
/// Past this many, a diagram is refused rather than worked on for minutes.
constexpr std::size_t most_dead_ends_of_a_diagram = 1 << 18;

/// Finds an order in which the stones can have been played, by taking them back one by one.
class Unplayer {
 public:
  explicit Unplayer(const Grid<Uint128>& grid, std::size_t most_dead_ends = SIZE_MAX)
      : grid_(grid), most_dead_ends_(most_dead_ends) {}

  /// Appends the order if there is one.
  bool append_order(const Position& position, std::string& order) {
    const Uint128 filled = position.filled();
    if (filled == 0) return true;
    if (dead_ends_.contains(filled)) return false;
    if (dead_ends_.size() > most_dead_ends_) {
      throw InputError("no order of play was found for this diagram; give the columns played");
    }
    // Tall columns first, because a column left alone at the end must alternate its colours.
    for (int row = grid_.rows() - 1; row >= 0; --row) {
      for (int column = grid_.columns() - 1; column >= 0; --column) {
        const Uint128 stone = grid_.cell(column, row) & position.enemy & ~(filled >> 1);
        if (stone == 0 || grid_.has_four(position.enemy ^ stone)) continue;
        if (!append_order({position.enemy ^ stone, position.own}, order)) continue;
        order += static_cast<char>('1' + column);
        return true;
      }
    }
    dead_ends_.insert(filled);
    return false;
  }

 private:
  const Grid<Uint128>& grid_;
  std::size_t most_dead_ends_;
  boost::unordered_flat_set<Uint128, ByBytes> dead_ends_;
};

/// The rows from the top, if the text is a diagram.
std::optional<std::vector<std::string>> diagram_rows(std::string_view text) {
  const std::string marks = lower_case(without_spaces(text));
  if (marks.empty() || marks.find_first_not_of("xo./") != std::string::npos) return std::nullopt;
  return split(marks, '/');
}

Position from_diagram(const std::vector<std::string>& rows, const Grid<Uint128>& grid) {
  const auto is_as_wide = [&](const std::string& row) { return std::ssize(row) == grid.columns(); };
  if (std::ssize(rows) != grid.rows() || !std::ranges::all_of(rows, is_as_wide)) {
    throw InputError(fmt::format("the diagram should have {} of {}, as the board has",
                                 counted(grid.rows(), "row"), counted(grid.columns(), "cell")));
  }
  Uint128 first = 0;
  Uint128 second = 0;
  for (int row = 0; row < grid.rows(); ++row) {
    for (int column = 0; column < grid.columns(); ++column) {
      const char mark = rows[grid.rows() - 1 - row][column];
      if (mark == '.') continue;
      if (row > 0 && (grid.cell(column, row - 1) & (first | second)) == 0) {
        throw InputError(fmt::format(
            "a stone floats in column {} of the diagram, whose rows go from the top", column + 1));
      }
      (mark == 'x' ? first : second) |= grid.cell(column, row);
    }
  }
  const int lead = count_bits(first) - count_bits(second);
  if (lead != 0 && lead != 1) {
    throw InputError(
        fmt::format("the diagram has {} x and {} o, but x moves first and the players take turns",
                    count_bits(first), count_bits(second)));
  }
  const Position position = lead == 0 ? Position{first, second} : Position{second, first};
  std::string order;
  if (grid.has_four(position.own) ||
      !Unplayer(grid, most_dead_ends_of_a_diagram).append_order(position, order)) {
    throw InputError("no game of Connect Four leads to this diagram");
  }
  return position;
}

/// The columns of "4453", "4 4 5 3", "[4, 4, 5, 3]", "4-4-5-3" or "ddec", as digits.
std::string digits_of(std::string_view typed) {
  std::string text = lower_case(trimmed(typed));
  if (text == empty_board) return "";
  if (text.find("e+") != std::string::npos) {
    throw InputError(fmt::format(
        "a spreadsheet has rounded the position to the number {}; format its column as text",
        in_quotes(trimmed(typed))));
  }
  for (const std::string_view brackets : {"[]", "()"}) {
    if (text.starts_with(brackets[0]) && text.ends_with(brackets[1])) {
      text = text.substr(1, text.size() - 2);
    }
  }
  // Beside another separator, a dash is the sign of a score.
  const bool is_dashed = words_of(text).size() == 1 &&
                         text.find_first_of(",;") == std::string::npos && !text.starts_with('-');
  std::ranges::replace_if(
      text, [&](char mark) { return mark == ',' || mark == ';' || (is_dashed && mark == '-'); },
      ' ');
  std::string digits = without_spaces(text);
  if (digits.find_first_not_of("abcdefghi") == std::string::npos) {
    for (char& letter : digits) letter = static_cast<char>(letter - 'a' + '1');
  }
  const std::size_t words = words_of(text).size();
  if (digits.find_first_not_of("0123456789") != std::string::npos ||
      (words > 1 && words != digits.size())) {
    throw InputError(fmt::format(
        "the position {} should be the columns played and nothing else, one digit each, as in 4453",
        in_quotes(trimmed(typed))));
  }
  return digits;
}

}  // namespace

void Connect4::infer_rules(std::string_view text, Rules& rules) {
  const auto rows = diagram_rows(text);
  if (!rows || rows->size() < 2) return;
  rules.imply("rows", std::to_string(rows->size()));
  rules.imply("columns", std::to_string(rows->front().size()));
}

std::string Connect4::format(const Position& position) const {
  std::string order;
  if (!Unplayer(grid_).append_order(position, order)) {
    throw std::logic_error("no game of Connect Four leads to this position");
  }
  return order.empty() ? std::string(empty_board) : order;
}

Position Connect4::parse(std::string_view text) const {
  if (const auto rows = diagram_rows(text)) return from_diagram(*rows, grid_);
  const std::string digits = digits_of(text);
  if (const std::size_t zero = digits.find('0'); zero != std::string::npos) {
    throw InputError(fmt::format(
        "move {} of the position {} is in column 0, and the columns are 1 to {}; if yours are "
        "counted from 0, add --first-column 0",
        zero + 1, in_quotes(digits), grid_.columns()));
  }
  Position position = start();
  for (std::size_t ply = 0; ply < digits.size(); ++ply) {
    const int column = digits[ply] - '1';
    const auto refuse = [&](const std::string& cause) {
      throw InputError(
          fmt::format("move {} of the position {} {}", ply + 1, in_quotes(digits), cause));
    };
    if (result(position)) {
      refuse(fmt::format("comes after the end of the game ({})", ending(position)));
    }
    if (column >= grid_.columns()) {
      refuse(
          fmt::format("is in column {}, and the columns are 1 to {}", column + 1, grid_.columns()));
    }
    if (landing(position, column) == 0) {
      refuse(fmt::format("is in column {}, which is full", column + 1));
    }
    position = play(position, static_cast<Move>(column));
  }
  return position;
}

std::string Connect4::move_name(const Position& /*position*/, Move column) const {
  return std::to_string(column + 1);
}

std::string Connect4::respell_move(std::string_view text) {
  const bool is_a_letter = text.size() == 1 && text[0] >= 'a' && text[0] <= 'i';
  return is_a_letter ? std::to_string(text[0] - 'a' + 1) : std::string(text);
}

std::string Connect4::draw(const Position& position) const {
  const Uint128 first = stage(position) % 2 == 0 ? position.own : position.enemy;
  std::string drawing;
  for (int row = grid_.rows() - 1; row >= -1; --row) {
    for (int column = 0; column < grid_.columns(); ++column) {
      const Uint128 stone = row < 0 ? 0 : grid_.cell(column, row) & position.filled();
      const char mark = stone == 0 ? '.' : (stone & first) != 0 ? 'X' : 'O';
      drawing += row < 0 ? static_cast<char>('1' + column) : mark;
      drawing += column + 1 < grid_.columns() ? ' ' : '\n';
    }
  }
  return drawing;
}

Picture Connect4::picture(const Position& position) const {
  const Uint128 first = stage(position) % 2 == 0 ? position.own : position.enemy;
  Picture picture;
  for (int column = 0; column < grid_.columns(); ++column) {
    const std::string name = std::to_string(column + 1);
    picture.board.push_back({.form = Spot::Form::label,
                             .x = 1.0 * column,
                             .y = -0.1 - grid_.rows(),
                             .name = name,
                             .text = name});
    for (int row = 0; row < grid_.rows(); ++row) {
      Spot spot{.paint = Spot::Paint::hole, .x = 1.0 * column, .y = -1.0 * row};
      picture.board.push_back(spot);
      if ((grid_.cell(column, row) & position.filled()) == 0) continue;
      const bool is_first = (grid_.cell(column, row) & first) != 0;
      spot.paint = is_first ? Spot::Paint::black : Spot::Paint::white;
      spot.text = is_first ? "X" : "O";
      picture.pieces.push_back(spot);
    }
  }
  return picture;
}

}  // namespace solve::connect4
