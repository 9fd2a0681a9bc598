#include "tools/batch/position_list.hpp"

#include <algorithm>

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

bool is_blank_or_a_comment(std::string_view line) {
  const std::string solid = without_spaces(line);
  return solid.starts_with('#') ||
         solid.find_first_not_of(std::string(cell_separators) + '"') == std::string::npos;
}

Cells filled_cells(std::string_view line, char separator) {
  CsvRecord record(separator);
  Cells cells = record.add_line(line) ? record.cells() : Cells();
  std::erase(cells, "");
  return cells;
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

std::optional<std::pair<Sheet, std::size_t>> PositionList::header_at(std::size_t index) const {
  // "#" may head a column of numbers. With more words, it opens a comment.
  const std::string_view text = trimmed(ahead_[index].text);
  if (text.starts_with('#') && text.find_first_of(cell_separators) != 1) return std::nullopt;
  std::size_t end = index;
  const auto cells_by = [&](char separator) {
    CsvRecord record(separator);
    for (end = index; end < ahead_.size();) {
      if (record.add_line(ahead_[end++].text)) return record.cells();
    }
    return Cells();
  };
  try {
    std::optional<Sheet> sheet = Sheet::headed_by(cells_by, game_, notation_);
    if (!sheet) return std::nullopt;
    cells_by(sheet->separator());
    return std::pair(std::move(*sheet), end - index);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}, line {}: {}", name_, ahead_[index].number, error.what()));
  }
}

void PositionList::survey_the_top() {
  while (has_line(0) && is_blank_or_a_comment(ahead_[0].text) && !header_at(0)) ahead_.pop_front();
  if (ahead_.empty()) return;
  const auto patience =
      is_position_(ahead_[0].text) ? std::chrono::milliseconds(0) : patience_for_a_header;
  while (ahead_.size() < most_lines_ahead && reader_.is_ready_within(patience)) {
    if (!has_line(ahead_.size())) break;
  }
  const auto is_scored = [&](const Line& line) {
    const auto position =
        notation_.without_score ? notation_.without_score(line.text) : std::nullopt;
    return position && is_position_(*position) && !is_position_(line.text);
  };
  has_scores_ = std::ranges::any_of(ahead_, is_scored);

  // A title may hold the word "position" too, so the header is the last candidate above the data.
  std::size_t title_lines = 0;
  for (std::size_t index = 0; index < ahead_.size(); ++index) {
    if (is_position_(ahead_[index].text) || is_scored(ahead_[index])) break;
    const auto header = header_at(index);
    if (!header) continue;
    title_lines = index;
    if (!header->first.has_one_column()) break;
  }
  ahead_.erase(ahead_.begin(), ahead_.begin() + static_cast<std::ptrdiff_t>(title_lines));
}

std::optional<ListEntry> PositionList::next() {
  if (!std::exchange(is_surveyed_, true)) survey_the_top();
  while (has_line(0)) {
    // Sheets that were joined end to end have a header each.
    if (auto header = header_at(0)) {
      sheet_ = header->first.has_one_column() ? std::nullopt : std::optional(header->first);
      ahead_.erase(ahead_.begin(), ahead_.begin() + static_cast<std::ptrdiff_t>(header->second));
    } else if (std::optional<ListEntry> entry = sheet_ ? take_row() : take_line()) {
      if (first_non_text(entry->input) != std::string::npos) entry->fault = not_text;
      return entry;
    }
  }
  return std::nullopt;
}

std::optional<ListEntry> PositionList::take_row() {
  const Line first = ahead_[0];
  CsvRecord record(sheet_->separator());
  std::size_t lines = 1;
  for (; !record.add_line(ahead_[lines - 1].text); ++lines) {
    if (lines < most_lines_ahead && has_line(lines)) continue;
    ahead_.pop_front();
    return ListEntry{
        first.number, first.text, {}, "a double quote opens a cell, and none closes it"};
  }
  ahead_.erase(ahead_.begin(), ahead_.begin() + static_cast<std::ptrdiff_t>(lines));

  ListEntry entry{first.number, sheet_->position_in(record.cells())};
  const bool is_comment = trimmed(first.text).starts_with('#') && !is_position_(entry.input);
  if (is_comment) return std::nullopt;
  if (entry.input.empty()) {
    if (record.cells().size() > 1 || !is_position_(first.text)) return std::nullopt;
    return ListEntry{first.number, first.text, {}, "this is not in the column of positions"};
  }
  try {
    sheet_->require_aligned(record.cells());
    entry.rules = sheet_->rules_in(record.cells());
  } catch (const InputError& error) {
    entry.fault = error.what();
  }
  return entry;
}

std::optional<ListEntry> PositionList::take_line() {
  const Line line = std::move(ahead_[0]);
  ahead_.pop_front();
  if (is_blank_or_a_comment(line.text)) return std::nullopt;
  ListEntry entry{line.number, std::string(trimmed(line.text))};
  try {
    entry.input = position_on(entry.input);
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
    Cells cells = filled_cells(line, separator);
    if (cells.size() == 1 && cells[0] != line) return cells[0];
    // Such cells are the moves of one position, rather than a row of a sheet.
    if (std::ranges::all_of(cells, [](const std::string& cell) { return cell.size() == 1; }))
      continue;
    std::erase_if(cells, std::not_fn(is_position_));
    if (cells.size() == 1) return cells[0];
    if (cells.empty()) continue;
    throw InputError(fmt::format(
        "both {} and {} could be the position; add a header row, with 'position' over its column",
        in_quotes(cells[0]), in_quotes(cells[1])));
  }
  return line;
}

}  // namespace solve::tools
