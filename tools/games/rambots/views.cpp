#include "tools/games/rambots/views.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "games/rambots/notation.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"

namespace solve::tools {
namespace {

double real_count(const Json& count) {
  return count.is_string() ? std::stod(count.get<std::string>()) : count.get<double>();
}

/// The length of the first character, if it controls a terminal, ends a line or has no place in the
/// XML that Graphviz writes. Otherwise 0.
std::size_t unprintable_bytes(std::string_view text) {
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(text[at]); };
  if (byte(0) < ' ' || byte(0) == 0x7F) return 1;
  if (text.size() > 1 && byte(0) == 0xC2 && byte(1) < 0xA0) return 2;
  for (const std::string_view character : {"\u2028", "\u2029", "\uFFFE", "\uFFFF"}) {
    if (text.starts_with(character)) return character.size();
  }
  return 0;
}

}  // namespace

std::string spaced(const Json& words, std::string_view if_empty) {
  if (words.empty()) return std::string(if_empty);
  return fmt::to_string(fmt::join(words.get<std::vector<std::string>>(), " "));
}

std::string big_count_text(const Json& count) {
  std::string digits = count.is_string() ? count.get<std::string>() : count.dump();
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, ",");
  return digits;
}

std::string share_text(const Json& part, const Json& whole) {
  const double share = real_count(part) / real_count(whole);
  if (share > 0 && share < 0.0005) return "under 0.1%";
  return part != whole && share >= 0.9995 ? "over 99.9%" : percent(share);
}

std::string one_line(std::string_view text) {
  std::string line;
  while (!text.empty()) {
    const std::size_t unprintable = unprintable_bytes(text);
    line += unprintable > 0 ? ' ' : text[0];
    text.remove_prefix(std::max<std::size_t>(unprintable, 1));
  }
  return line;
}

std::string board_text(const Json& state) {
  std::array<std::string, 64> cells;
  cells.fill(". ");
  const auto cell_of = [&](const Json& thing) -> std::string& {
    return cells[rambots::parse_cell(thing.at("at").get<std::string>())];
  };
  for (const auto& [colour, bot] : state.at("bots").items()) {
    const auto facing = rambots::parse_facing(bot.at("facing").get<std::string>());
    cell_of(bot) = {static_cast<char>(colour[0] - 'a' + 'A'), "^>v<*"[facing]};
  }
  for (const auto& [colour, beacon] : state.at("beacons").items()) {
    cell_of(beacon) = {colour[0], beacon.at("upright") == true ? '*' : '-'};
  }
  std::string text;
  for (int rank = 8; rank >= 1; --rank) {
    const auto row = cells.begin() + 8 * (rank - 1);
    std::string line = fmt::format("{}  {}", rank, fmt::join(row, row + 8, " "));
    if (line.ends_with(' ')) line.pop_back();
    text += line + '\n';
  }
  return text + "   a  b  c  d  e  f  g  h\n";
}

std::string robots_text(const Json& state) {
  std::vector<Row> rows = {{"robot", "at", "facing", "goals", "pool"}};
  const auto programs = state.find("programs");
  const bool programmed = programs != state.end() && !std::ranges::all_of(*programs, &Json::empty);
  if (programmed) rows[0].emplace_back("program");
  for (const auto& [colour, bot] : state.at("bots").items()) {
    rows.push_back({colour, bot.at("at"), bot.at("facing"), spaced(bot.at("goals"), "-"),
                    spaced(bot.at("pool"), "-")});
    if (programmed) rows.back().push_back(spaced(programs->at(colour), "-"));
  }
  return text_table(rows);
}

std::string scenario_text(const Json& scenario) {
  const std::string name = one_line(scenario.value("name", ""));
  return fmt::format(
      "{}{}\n"
      "  Capitals are robots and small letters beacons; * is upright and - is lying.\n"
      "  Precedence, from the top: {}\n\n{}",
      name.empty() ? "" : emphasised(name) + "\n\n", indented(board_text(scenario)),
      spaced(scenario.at("precedence")), robots_text(scenario));
}

}  // namespace solve::tools
