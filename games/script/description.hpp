// What a game file declares, under one choice of its options.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solver/picture.hpp"
#include "solver/rules.hpp"

namespace solve::script {

struct Datum;

/// A symmetry takes the `width` bits at `from` to `to`, and turns their code c into `codes[c]`.
struct SlotImage {
  int from;
  int to;
  int width;
  std::vector<int> codes;
};

/// Every slot of a position, by rising `from`.
using SlotMap = std::vector<SlotImage>;

struct Description {
  explicit Description(const Datum& datum);

  /// Whether it is for the odds engine, and for no other.
  bool needs_odds() const { return has_chance || players.size() == 1; }

  std::vector<Option> options;
  std::vector<int> option_lines;
  /// Empty in an impartial game.
  std::vector<std::string> players;
  int bits;
  /// The last of the bits. It is set when the second player is to move.
  std::optional<int> mover_bit;
  /// A group, with the identity first.
  std::vector<SlotMap> symmetries;
  int symmetry_line;
  /// Only under seen_from_mover: the map from one player's view to the other's.
  std::vector<SlotMap> turn;
  /// Where that map takes each cell, from 1. Empty if it leaves the board as it is.
  std::vector<int> turned_cells;
  bool has_chance;
  /// An odds::Goal.
  int goal;
  bool has_extra_turns;
  bool has_score;
  bool has_result;
  bool has_stuck;
  bool has_lead;
  bool has_history;
  /// The sign between the parts of a move that may be typed in any order, or nothing.
  std::string any_order;
  /// What a position's text consists of.
  std::string notation;
  /// Empty for a game with no board.
  std::vector<std::string> cell_names;
  /// All of a picture but its pieces and its caption. Nothing for a game with no board.
  std::optional<Picture> empty_board;
};

}  // namespace solve::script
