#include "tools/batch/position_list.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "solver/error.hpp"
#include "solver/text.hpp"
#include "tools/input/csv_record.hpp"

namespace solve::tools {
namespace {

/// A header is looked for this far down, and a quoted cell may run on this long.
constexpr std::size_t most_lines_ahead = 200;
/// How long a line that is no position waits for a header that would make it a title.
constexpr std::chrono::milliseconds patience_for_a_header(250);

bool is_blank(std::string_view line) {
  return without_spaces(line).find_first_not_of(std::string(cell_separators) + '"') ==
         std::string::npos;
}

/// What a spreadsheet saves for a formula that failed, such as #N/A or #REF!.
bool starts_with_failed_formula(std::string_view line) {
  const std::string_view cell = line.substr(0, line.find_first_of(cell_separators));
  return cell == "#N/A" ||
         (cell.find_first_not_of("#/0ABCDEFGHIJKLMNOPQRSTUVWXYZ") + 1 == cell.size() &&
          (cell.ends_with('!') || cell.ends_with('?')));
}

bool is_a_word(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char letter) { return std::isalpha(letter) != 0; });
}

/// Empty if the line is not a whole row of CSV.
Cells strict_cells(std::string_view line, char separator) {
  CsvRecord record(separator);
  return record.add_line(line) == CsvRecord::Status::whole ? record.cells() : Cells();
}

/// What the line would hold as a row of its own, even if its quotes do not match. This only finds
/// lines that must not be skipped: no answer comes from it.
Cells likely_cells(std::string line, char separator) {
  const Cells cells = strict_cells(line, separator);
  std::erase(line, '"');
  return cells.empty() ? strict_cells(line, separator) : cells;
}

}  // namespace

PositionList::PositionList(const std::string& path, const GameInfo& game,
                           const ListNotation& notation, IsPosition is_position)
    : name_(input_name(path)),
      reader_(path),
      game_(game),
      notation_(notation),
      is_position_(std::move(is_position)) {}

bool PositionList::has_line(std::size_t index) {
  while (ahead_.size() <= index) {
    std::optional<std::string> text = reader_.next();
    if (!text) return false;
    ahead_.push_back({reader_.line_number(), std::move(*text)});
  }
  return true;
}

void PositionList::drop_lines(std::size_t count) {
  ahead_.erase(ahead_.begin(), ahead_.begin() + static_cast<std::ptrdiff_t>(count));
}

bool PositionList::is_blank_or_comment(const std::string& line) const {
  if (!trimmed(line).starts_with('#')) return is_blank(line);
  // A game file may use '#' as a piece.
  return !starts_with_failed_formula(trimmed(line)) && !is_position_(line);
}

bool PositionList::is_scored(const std::string& line) const {
  const auto position = notation_.without_score ? notation_.without_score(line) : std::nullopt;
  return position && is_position_(*position) && !is_position_(line);
}

Cells PositionList::positions_on(const std::string& line) const {
  if (is_blank_or_comment(line)) return {};
  if (is_position_(line) || is_scored(line)) return {line};
  Cells positions;
  for (const char separator : cell_separators) {
    for (const std::string& cell : likely_cells(line, separator)) {
      if (!is_blank(cell) && is_position_(cell)) positions.push_back(cell);
    }
  }
  return positions;
}

auto PositionList::header_at(std::size_t index) const -> std::optional<FoundHeader> {
  // "#" may head a column of numbers. With more words, it opens a comment.
  const std::string_view text = trimmed(ahead_[index].text);
  if (text.starts_with('#') && text.find_first_of(cell_separators) != 1) return std::nullopt;
  std::size_t end = index;
  const auto cells_by = [&](char separator) {
    CsvRecord record(separator);
    auto status = CsvRecord::Status::open;
    for (end = index; end < ahead_.size() && status == CsvRecord::Status::open; ++end) {
      status = record.add_line(ahead_[end].text);
    }
    return status == CsvRecord::Status::whole ? record.cells() : Cells();
  };
  // A heading can spell a position by chance, as "age" does in Connect Four.
  const auto is_data = [&](const Line& line) {
    const std::string cells = line.text.substr(line.text.starts_with('#') ? 1 : 0);
    return !std::ranges::all_of(positions_on(cells), is_a_word);
  };
  std::optional<ListHeader> header;
  try {
    header = ListHeader::headed_by(cells_by, game_, notation_);
  } catch (const InputError& error) {
    if (header_ || is_data(ahead_[index])) return std::nullopt;
    throw InputError(fmt::format("{}, line {}: {}", name_, ahead_[index].number, error.what()));
  }
  if (!header || (header_ && header_->has_as_a_row(*header))) return std::nullopt;
  cells_by(header->separator());
  for (std::size_t line = index; line < end; ++line) {
    if (is_data(ahead_[line])) return std::nullopt;
  }
  return FoundHeader{std::move(*header), end - index};
}

void PositionList::read_the_top() {
  while (has_line(0) && is_blank_or_comment(ahead_[0].text) && !header_at(0)) ahead_.pop_front();
  if (ahead_.empty()) return;
  const auto patience =
      is_position_(ahead_[0].text) ? std::chrono::milliseconds(0) : patience_for_a_header;
  while (ahead_.size() < most_lines_ahead && reader_.is_ready_within(patience)) {
    if (!has_line(ahead_.size())) break;
  }
  has_scores_ = std::ranges::any_of(ahead_, [&](const Line& line) { return is_scored(line.text); });

  // A title may be just the word "positions", so a wider header below it takes its place.
  std::optional<FoundHeader> top;
  std::size_t top_index = 0;
  for (std::size_t index = 0; index < ahead_.size(); ++index) {
    if (auto found = header_at(index)) {
      top = std::move(found);
      top_index = index;
      if (!top->header.has_one_column()) break;
    } else if (top && !positions_on(ahead_[index].text).empty()) {
      break;
    }
  }
  if (top) settle_lines_above(top_index, top->header);
}

void PositionList::settle_lines_above(std::size_t index, const ListHeader& header) {
  bool is_title = true;
  for (std::size_t above = 0; above < index; ++above) {
    Line& line = ahead_[above];
    const Cells positions = positions_on(line.text);
    if (positions.empty()) continue;
    is_title = false;
    const std::string in_column = header.position_in(likely_cells(line.text, header.separator()));
    if (positions[0] == line.text || is_position_(in_column)) continue;
    line.fault = fmt::format(
        "{} is a position, but this line is above the header; move the line below it, or start "
        "the line with # if it is a title",
        in_quotes(positions[0]));
  }
  if (is_title) drop_lines(index);
}

std::optional<ListEntry> PositionList::next() {
  if (!std::exchange(has_started_, true)) read_the_top();
  while (has_line(0)) {
    // Files that were joined end to end have a header each.
    if (const auto found = header_at(0)) {
      header_ = found->header.has_one_column() ? std::nullopt : std::optional(found->header);
      drop_lines(found->lines);
    } else if (std::optional<ListEntry> entry = header_ ? take_row() : take_line()) {
      if (first_non_text(entry->input) != std::string::npos) entry->fault = not_text;
      return entry;
    }
  }
  return std::nullopt;
}

bool PositionList::hides_a_row(std::size_t lines, const std::string& position) const {
  Cells positions;
  for (std::size_t index = 0; index < lines; ++index) {
    std::string cell = header_->position_in(likely_cells(ahead_[index].text, header_->separator()));
    if (is_position_(cell)) positions.push_back(std::move(cell));
  }
  return !positions.empty() && positions != Cells{position};
}

std::optional<ListEntry> PositionList::take_row() {
  const Line first = ahead_[0];
  // A line that cannot be read is refused alone, so that the lines after it are still rows.
  const auto refuse = [&](const char* cause) {
    ahead_.pop_front();
    return ListEntry{first.number, first.text, {}, cause};
  };
  if (is_blank_or_comment(first.text)) {
    const Cells cells = likely_cells(first.text, header_->separator());
    const std::string position = header_->position_in(cells);
    // Rows may be numbered "#1", "#2" and so on.
    const bool is_numbered = cells.size() > 1 && cells[0].starts_with('#') &&
                             cells[0] != position && parse_integer(cells[0].substr(1));
    if (!is_numbered && (is_blank(position) || !is_position_(position))) {
      ahead_.pop_front();
      return std::nullopt;
    }
  }

  CsvRecord record(header_->separator());
  auto status = record.add_line(first.text);
  if (status == CsvRecord::Status::malformed) {
    return refuse(
        "a double quote is out of place; put the whole cell in double quotes, and write each "
        "quote inside it twice");
  }
  std::size_t lines = 1;
  for (; status == CsvRecord::Status::open && lines < most_lines_ahead && has_line(lines);
       ++lines) {
    status = record.add_line(ahead_[lines].text);
  }
  if (status != CsvRecord::Status::whole) {
    return refuse("a double quote opens a cell, and none closes it");
  }
  ListEntry entry{first.number, header_->position_in(record.cells())};
  if (lines > 1 && hides_a_row(lines, entry.input)) {
    return refuse(
        "a double quote opens a cell that runs on into other rows; close it on this line");
  }
  if (entry.input.empty()) {
    return refuse(positions_on(first.text).empty() ? "this row has no position"
                                                   : "this is not in the column of positions");
  }
  try {
    header_->require_aligned(record.cells());
    entry.rules = header_->rules_in(record.cells());
  } catch (const InputError& error) {
    entry.fault = error.what();
  }
  drop_lines(entry.fault ? 1 : lines);
  return entry;
}

std::optional<ListEntry> PositionList::take_line() {
  const Line line = std::move(ahead_[0]);
  ahead_.pop_front();
  if (is_blank_or_comment(line.text)) return std::nullopt;
  ListEntry entry{line.number, std::string(trimmed(line.text)), {}, line.fault};
  try {
    if (!entry.fault) entry.input = position_on(entry.input);
  } catch (const InputError& error) {
    entry.fault = error.what();
  }
  return entry;
}

/// A line that shows no position comes back whole, so that the game says what is wrong with it.
std::string PositionList::position_on(const std::string& line) {
  if (notation_.without_score) {
    const auto position = notation_.without_score(line);
    if (position && (has_scores_ || !is_position_(line))) {
      has_scores_ = has_scores_ || is_position_(*position);
      return *position;
    }
  }
  const bool may_have_cells =
      line.find_first_of(std::string(cell_separators) + "\"'") != std::string::npos;
  if (!may_have_cells || is_position_(line)) return line;
  for (const char separator : cell_separators) {
    Cells cells = strict_cells(line, separator);
    std::erase(cells, "");
    if (cells.size() == 1 && cells[0] != line) return cells[0];
    // Such cells are the moves of one position, rather than a row of a spreadsheet.
    if (std::ranges::all_of(cells, [](const std::string& cell) { return cell.size() == 1; }))
      continue;
    std::erase_if(cells, std::not_fn(is_position_));
    if (cells.empty()) continue;
    // Another separator may cut the line in another way.
    for (const std::string& other : positions_on(line)) {
      if (other != cells[0]) cells.push_back(other);
    }
    if (cells.size() == 1) return cells[0];
    throw InputError(fmt::format(
        "both {} and {} could be the position; add a header row, with 'position' over its column",
        in_quotes(cells[0]), in_quotes(cells[1])));
  }
  return line;
}

}  // namespace solve::tools
