#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "games/rambots/notation.hpp"
#include "solver/text.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/games/rambots/views.hpp"

namespace solve::tools {
namespace {

std::string words_or(const std::vector<std::string>& words, std::string_view if_none) {
  return words.empty() ? std::string(if_none) : fmt::to_string(fmt::join(words, " "));
}

}  // namespace

Json scenario_result(const ScenarioFile& file) {
  Json result = new_result(rambots::info(), file.rules);
  result["scenario"] = scenario_json(file);
  return result;
}

Json winner_json(const rambots::Setup& setup, const rambots::Reached& reached) {
  const auto winner = setup.winner(reached);
  return winner ? Json(name_of(*winner)) : Json();
}

CsvCell readings_cell(const Rules& rules) { return "rambots " + rules.as_flags(); }

std::string program_text(const rambots::Program& program) {
  return words_or(names_of(program), "(nothing)");
}

std::string big_count_text(Uint128 count) {
  std::string digits = fmt::format("{}", count);
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, ",");
  return digits;
}

std::string share_text(Uint128 part, Uint128 whole) {
  const double share = static_cast<double>(part) / static_cast<double>(whole);
  if (part > 0 && share < 0.0005) return "under 0.1%";
  return part != whole && share >= 0.9995 ? "over 99.9%" : percent(share);
}

std::string payoffs_text(const rambots::Setup& setup, const rambots::Reached& reached) {
  std::vector<std::string> payoffs;
  for (const rambots::Colour robot : setup.robots()) {
    const int payoff = setup.payoff(robot, reached);
    payoffs.push_back(fmt::format("{} {}{}", name_of(robot), payoff > 0 ? "+" : "", payoff));
  }
  return fmt::to_string(fmt::join(payoffs, ", "));
}

std::string one_line(std::string_view text) {
  std::string line = printable(text);
  // These two have no place in the XML that Graphviz writes.
  for (const std::string_view character : {"\uFFFE", "\uFFFF"}) {
    for (auto at = line.find(character); at != std::string::npos; at = line.find(character)) {
      line.replace(at, character.size(), 1, ' ');
    }
  }
  return line;
}

std::string board_text(const rambots::Setup& setup, rambots::Board board) {
  std::array<std::string, 64> cells;
  cells.fill(". ");
  for (const rambots::Colour robot : setup.robots()) {
    cells[board.cell(robot)] = {"RYGB"[robot], "^>v<*"[board.facing(robot)]};
  }
  for (const rambots::Colour colour : rambots::colours) {
    const rambots::Thing thing = beacon(colour);
    cells[board.cell(thing)] = {"rygb"[colour], board.is_upright(thing) ? '*' : '-'};
  }
  std::string text;
  for (int row = 8; row >= 1; --row) {
    const auto first = cells.begin() + 8 * (row - 1);
    std::string line = fmt::format("{}  {}", row, fmt::join(first, first + 8, " "));
    if (line.ends_with(' ')) line.pop_back();
    text += line + '\n';
  }
  return text + "   a  b  c  d  e  f  g  h\n";
}

std::string robots_text(const rambots::Setup& setup, const rambots::State& state,
                        const rambots::Programs& programs) {
  std::vector<Row> rows = {{"robot", "at", "facing", "goals", "pool"}};
  const bool programmed = programs != rambots::Programs{};
  if (programmed) rows[0].emplace_back("program");
  for (const rambots::Colour robot : setup.robots()) {
    rows.push_back({name_of(robot), rambots::cell_name(state.board.cell(robot)),
                    name_of(state.board.facing(robot)),
                    words_or(names_of_goals_left(setup, state, robot), "-"),
                    words_or(names_of(state.pools[robot]), "-")});
    if (programmed) rows.back().push_back(words_or(names_of(programs[robot]), "-"));
  }
  return text_table(rows);
}

std::string scenario_text(const ScenarioFile& file) {
  const auto& [setup, start, programs] = file.scenario;
  std::string precedence;
  for (const rambots::Colour colour : setup.precedence()) precedence += ' ' + name_of(colour);
  return fmt::format(
      "{}{}\n"
      "  Capitals are robots and small letters beacons; * is upright and - is lying.\n"
      "  Precedence, from the top:{}\n\n{}",
      file.name.empty() ? "" : emphasised(one_line(file.name)) + "\n\n",
      indented(board_text(setup, start.board)), precedence, robots_text(setup, start, programs));
}

}  // namespace solve::tools
