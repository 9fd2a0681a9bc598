// The file of --positions: one position a line, or a CSV file with a column of them.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>

#include "tools/batch/list_header.hpp"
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

/// Every line is part of an entry, but for blank lines, comments, headers and a title. A line that
/// holds a position is never taken for a header or a title, or for part of the row above.
///
/// It waits only for the line that it returns, so a program can hold a conversation over a pipe.
class PositionList {
 public:
  using IsPosition = std::function<bool(const std::string& text)>;

  /// The game and the notation must outlive the list.
  PositionList(const std::string& path, const GameInfo& game, const ListNotation& notation,
               IsPosition is_position);

  std::optional<ListEntry> next();

 private:
  struct Line {
    std::size_t number;
    std::string text;
    /// Set for a line above the header that could be either a title or a row.
    std::optional<std::string> fault{};
  };
  struct FoundHeader {
    ListHeader header;
    std::size_t lines;
  };

  /// Reads on until that line, counted from the next one, is at hand. False at the end.
  bool has_line(std::size_t index);
  void drop_lines(std::size_t count);

  bool is_blank_or_comment(const std::string& line) const;
  bool is_scored(const std::string& line) const;
  /// The whole line, or else those of its cells that are positions, whatever the separator.
  Cells positions_on(const std::string& line) const;

  /// Looks at the first lines for scores, and for a title above a header.
  void read_the_top();
  void settle_lines_above(std::size_t index, const ListHeader& header);
  std::optional<FoundHeader> header_at(std::size_t index) const;

  /// These two give nothing for a blank line or a comment.
  std::optional<ListEntry> take_row();
  std::optional<ListEntry> take_line();
  /// Whether the next lines, which CSV reads as one row with this position, hold any other.
  bool hides_a_row(std::size_t lines, const std::string& position) const;
  std::string position_on(const std::string& line);

  std::string name_;
  LineReader reader_;
  const GameInfo& game_;
  const ListNotation& notation_;
  IsPosition is_position_;
  std::deque<Line> ahead_;
  bool has_started_ = false;
  std::optional<ListHeader> header_;
  /// Some line is a position and a score, so a line that could be read either way is one too.
  bool has_scores_ = false;
};

}  // namespace solve::tools
