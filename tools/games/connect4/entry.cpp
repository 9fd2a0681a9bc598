#include <algorithm>

#include "games/connect4/engines/game.hpp"
#include "solver/error.hpp"
#include "solver/text.hpp"
#include "tools/register_game.hpp"

namespace solve::tools {
namespace {

/// A score counts the winner's stones that are left, and the largest board has 108 cells.
constexpr int highest_score = 54;

std::string counted_from_one(std::string_view typed, const Arguments& arguments) {
  std::string text(typed);
  if (arguments.text("first-column") != "0") return text;
  for (char& mark : text) {
    if (mark == '9') throw InputError("no board has a column 9 when they are counted from 0");
    if (mark >= '0' && mark < '9') ++mark;
  }
  return text;
}

std::optional<std::string> moves_before_a_score(std::string_view line) {
  std::string text(line);
  std::ranges::replace_if(
      text, [](char mark) { return mark == ',' || mark == ';'; }, ' ');
  const std::vector<std::string> words = words_of(text);
  if (words.size() != 2 || words[0].find_first_not_of("0123456789") != std::string::npos) return {};
  const auto score = parse_integer(words[1]);
  if (!score || *score < -highest_score || *score > highest_score) return std::nullopt;
  return words[0];
}

}  // namespace

GameEntry connect4_entry() {
  GameEntry entry = game_entry<connect4::TunedConnect4>();
  entry.examples = {"solve connect4 --columns 5 --rows 4",
                    "solve connect4 analyze --position 274552224131661",
                    "solve connect4 --positions - --json"};
  // Other programs count columns from 0, and write lists of `moves score`.
  entry.notation_flags = {{.name = "first-column",
                           .value = "N",
                           .help = "the number of the leftmost column in the positions and moves "
                                   "that you give (default: 1); results count from 1",
                           .choices = {"0", "1"},
                           .needs = {"position", "moves", "positions"}}};
  entry.respell = counted_from_one;
  entry.list_notation = {{"moves"}, moves_before_a_score};
  return entry;
}

}  // namespace solve::tools
