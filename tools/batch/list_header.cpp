#include "tools/batch/list_header.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "solver/error.hpp"
#include "solver/text.hpp"
#include "tools/input/text_file.hpp"

namespace solve::tools {
namespace {

Cells as_headings(Cells row) {
  for (std::string& cell : row) cell = lower_case(cell);
  return row;
}

/// "fourmi --board square --size 4", where the game's name may be left out.
StatedRules flags_in(const std::string& cell, const GameInfo& game) {
  if (first_non_text(cell) != std::string::npos) throw InputError(not_text);
  std::string spaced_out = lower_case(cell);
  std::ranges::replace(spaced_out, '=', ' ');
  const std::vector<std::string> words = words_of(spaced_out);
  StatedRules stated;
  const bool names_the_game = !words.empty() && words[0] == game.name;
  for (std::size_t i = names_the_game ? 1 : 0; i < words.size(); i += 2) {
    if (!words[i].starts_with("--") || i + 1 == words.size()) {
      throw InputError(
          fmt::format("the rules column should hold options of {}, as in '{} {}', not {}",
                      game.title, game.name, Rules(game.options).as_flags(), in_quotes(cell)));
    }
    stated.emplace_back(words[i].substr(2), words[i + 1]);
  }
  return stated;
}

}  // namespace

ListHeader::ListHeader(char separator, Cells headings, std::string position_heading,
                       const GameInfo& game)
    : separator_(separator),
      headings_(std::move(headings)),
      position_heading_(std::move(position_heading)),
      game_(&game) {}

std::optional<ListHeader> ListHeader::headed_by(const std::function<Cells(char)>& cells_by,
                                                const GameInfo& game,
                                                const ListNotation& notation) {
  std::vector<std::string> names = {"position", "positions"};
  names.insert(names.end(), notation.headings.begin(), notation.headings.end());
  std::optional<ListHeader> widest;
  for (const char separator : cell_separators) {
    const Cells headings = as_headings(cells_by(separator));
    const auto name = std::ranges::find_first_of(names, headings);
    if (name == names.end() || (widest && widest->headings_.size() >= headings.size())) continue;
    if (std::ranges::count(headings, *name) > 1) {
      throw InputError(fmt::format("two columns are headed '{}'; rename one", *name));
    }
    widest = ListHeader(separator, headings, *name, game);
  }
  return widest;
}

bool ListHeader::has_as_a_row(const ListHeader& other) const {
  return separator_ == other.separator_ && headings_.size() == other.headings_.size() &&
         position_in(other.headings_) != other.position_heading_;
}

std::string ListHeader::cell(const Cells& row, std::string_view heading) const {
  const auto column = std::ranges::find(headings_, heading) - headings_.begin();
  return column < std::ssize(headings_) && column < std::ssize(row) ? row[column] : "";
}

std::string ListHeader::position_in(const Cells& row) const { return cell(row, position_heading_); }

void ListHeader::require_aligned(const Cells& row) const {
  std::size_t filled = row.size();
  while (filled > 0 && row[filled - 1].empty()) --filled;
  if (filled <= headings_.size()) return;
  throw InputError(fmt::format(
      "the row has {} cells, and the header {}; put a cell that holds {} in double quotes", filled,
      headings_.size(), in_quotes({&separator_, 1})));
}

StatedRules ListHeader::rules_in(const Cells& row) const {
  StatedRules stated = flags_in(cell(row, "rules"), *game_);
  // One such heading, like "size", may be the user's own and mean something else.
  const bool has_every_option = std::ranges::all_of(game_->options, [&](const Option& option) {
    return std::ranges::count(headings_, option.name) == 1;
  });
  if (!has_every_option) return stated;
  for (const Option& option : game_->options) {
    std::string value = cell(row, option.name);
    if (!value.empty()) stated.emplace_back(option.name, std::move(value));
  }
  return stated;
}

}  // namespace solve::tools
