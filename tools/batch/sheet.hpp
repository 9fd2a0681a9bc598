// A list of positions as a spreadsheet saves it, with a header that names the columns.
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

class Sheet {
 public:
  /// The sheet whose header this row is, if it is one. `cells_by` splits the row at a separator.
  /// Throws InputError if two columns are headed as positions.
  static std::optional<Sheet> headed_by(const std::function<Cells(char separator)>& cells_by,
                                        const GameInfo& game, const ListNotation& notation);

  char separator() const { return separator_; }
  bool has_one_column() const { return headings_.size() == 1; }

  /// Empty if the row has none.
  std::string position_in(const Cells& row) const;
  /// Throws InputError if the row's cells may not be under their headings.
  void require_aligned(const Cells& row) const;
  /// From the `rules` column of our tables, or from the column for each option of our sweeps.
  /// Throws InputError for a cell that states no rules of this game.
  StatedRules rules_in(const Cells& row) const;

 private:
  Sheet(char separator, Cells headings, std::string position_heading, const GameInfo& game);

  std::string cell(const Cells& row, std::string_view heading) const;

  char separator_;
  /// In lower case.
  Cells headings_;
  std::string position_heading_;
  const GameInfo* game_;
};

}  // namespace solve::tools
