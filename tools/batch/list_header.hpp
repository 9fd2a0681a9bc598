// The header row of a position list, which says what each column holds.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "solver/rules.hpp"
#include "tools/input/list_notation.hpp"

namespace solve::tools {

inline constexpr std::string_view cell_separators = ",;\t|";

using Cells = std::vector<std::string>;

/// Rule options and their values, as a row states them.
using StatedRules = std::vector<std::pair<std::string, std::string>>;

class ListHeader {
 public:
  /// Nothing if no cell of the row heads a column of positions. `cells_by` splits the row at a
  /// separator. Throws InputError if two columns are headed as positions.
  static std::optional<ListHeader> headed_by(const std::function<Cells(char separator)>& cells_by,
                                             const GameInfo& game, const ListNotation& notation);

  char separator() const { return separator_; }
  bool has_one_column() const { return headings_.size() == 1; }
  /// Whether the other header looks more like one of this header's rows: it has as many cells, and
  /// the word that made it a header is in another column, where it could be a note.
  bool has_as_a_row(const ListHeader& other) const;

  /// Empty if the row has none.
  std::string position_in(const Cells& row) const;
  /// Throws InputError if the row's cells may not be under their headings.
  void require_aligned(const Cells& row) const;
  /// From the `rules` column of our tables, or from the column for each option of our sweeps.
  /// Throws InputError for a cell that states no rules of this game.
  StatedRules rules_in(const Cells& row) const;

 private:
  ListHeader(char separator, Cells headings, std::string position_heading, const GameInfo& game);

  std::string cell(const Cells& row, std::string_view heading) const;

  char separator_;
  /// In lower case.
  Cells headings_;
  std::string position_heading_;
  const GameInfo* game_;
};

}  // namespace solve::tools
