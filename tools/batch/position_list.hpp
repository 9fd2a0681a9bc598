// The file of --positions: one position a line, or a sheet with a column of them.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>

#include "tools/batch/sheet.hpp"
#include "tools/input/text_file.hpp"

namespace solve::tools {

struct ListEntry {
  /// Where its row starts, from 1.
  std::size_t line_number = 0;
  /// The position as it was typed.
  std::string input;
  StatedRules rules{};
  /// Why the row cannot be read, if it cannot.
  std::optional<std::string> fault{};
};

/// It waits only for the line that it returns, so a program can hold a conversation over a pipe.
class PositionList {
 public:
  using IsPosition = std::function<bool(const std::string& text)>;

  /// The game and the notation must outlive the list.
  PositionList(const std::string& path, const GameInfo& game, const ListNotation& notation,
               IsPosition is_position);

  /// Skips titles, headers, empty rows and comments.
  std::optional<ListEntry> next();

 private:
  struct Line {
    std::size_t number;
    std::string text;
  };

  /// Reads on until that line, counted from the next one, is at hand. False at the end.
  bool has_line(std::size_t index);
  void survey_the_top();
  /// Whether the row that starts at that line is a header, with the lines that it takes.
  std::optional<std::pair<Sheet, std::size_t>> header_at(std::size_t index) const;

  /// These two give nothing for a row that is skipped.
  std::optional<ListEntry> take_row();
  std::optional<ListEntry> take_line();
  std::string position_on(const std::string& line);

  std::string name_;
  LineReader reader_;
  const GameInfo& game_;
  const ListNotation& notation_;
  IsPosition is_position_;
  std::deque<Line> ahead_;
  bool is_surveyed_ = false;
  std::optional<Sheet> sheet_;
  /// Some line is a position with its score. So is then a line that could be read either way.
  bool has_scores_ = false;
};

}  // namespace solve::tools
