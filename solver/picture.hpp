// A position as plain data, from which every picture of it is made: by `draw`, on sheets and in
// reports. A game gives it with the hook `picture` (game.hpp).
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <vector>

namespace solve {

/// One thing to draw, centred on (x, y). The unit is a cell's width, and y grows downwards.
struct Spot {
  enum class Form : std::uint8_t {
    disc,
    box,
    /// With a corner at the top, and `width` from flat side to flat side.
    hexagon,
    /// A triangle that points north.
    pointer,
    /// From (x, y) to (x + width, y + height).
    line,
    /// Only its text, such as a rank's number.
    label,
    /// Its text in type of a fixed width, beginning at (x, y).
    typed_line,
    /// These two are strokes, as if drawn with a pen.
    ring,
    cross
  };
  enum class Paint : std::uint8_t {
    /// A cell that shows only when a move uses it.
    unseen,
    tile,
    shaded_tile,
    hole,
    white,
    black,
    red,
    yellow,
    green,
    blue,
    darkest_wood,
    dark_wood,
    light_wood,
    lightest_wood,
    orange,
    purple
  };

  Form form = Form::disc;
  Paint paint = Paint::tile;
  double x = 0;
  double y = 0;
  double width = 0.9;
  /// For a box or a line. A box without it is square.
  double height = 0;
  /// The cell's name as moves spell it, or for a piece that of its cell. A move is marked on, and
  /// played by pressing, the spots whose names are part of its own.
  std::string name{};
  /// Written on it, such as "X" or a number of seeds.
  std::string text{};
  /// Degrees clockwise. The text stays upright.
  int turn = 0;
  /// A dotted ring, for a piece in a special state.
  bool dotted = false;

  /// Where no label round the edge tells the cell's name.
  bool writes_name = false;
  /// Pieces that overlap are listed by rising layer.
  int layer = 0;
  /// It belongs to the player whose move made it appear, which the position does not record. Where
  /// the moves are known, it bears that player's letter.
  bool goes_to_mover = false;

  friend auto operator<=>(const Spot&, const Spot&) = default;
};

/// Later spots are drawn over earlier ones, and pieces over the board.
struct Picture {
  struct KeyEntry {
    Spot sample;
    std::string meaning;
  };
  /// What the cell after a sign in a move's name is for: "x", and "the piece to capture".
  struct Prompt {
    std::string sign;
    std::string purpose;
  };

  /// Cells, the lines between them, and labels.
  std::vector<Spot> board{};
  std::vector<Spot> pieces{};
  /// What the spots do not show of this position, such as the reserves.
  std::string caption{};
  /// How to read every picture of the game.
  std::string legend{};
  /// Each kind of piece that the game has.
  std::vector<KeyEntry> key{};
  std::vector<Prompt> prompts{};

  /// An empty board with lettered files and numbered ranks. a1 is at (0, 0), and b3 at (1, -2).
  static Picture grid(int files, int ranks);
};

}  // namespace solve
