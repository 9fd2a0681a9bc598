#include "tools/format/layout.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include <fmt/format.h>
#include <unistd.h>

#include "solver/cluster/cluster.hpp"
#include "solver/text.hpp"
#include "tools/format/json.hpp"

namespace solve::tools {
namespace {

constexpr std::size_t line_width = 88;

}  // namespace

std::string wrapped(std::string_view paragraph, int indent) {
  std::string text;
  std::string line;
  for (const std::string& word : words_of(paragraph)) {
    if (!line.empty() && indent + line.size() + 1 + word.size() > line_width) {
      text += std::exchange(line, "") + '\n';
    }
    line += line.empty() ? word : ' ' + word;
  }
  return indented(text + line + '\n', indent);
}

std::string paragraphs(std::string_view text) {
  constexpr std::size_t longest_kept_line = 100;
  if (text.ends_with('\n')) text.remove_suffix(1);
  std::string lines;
  for (const std::string& line : split(text, '\n')) {
    lines += line.size() > longest_kept_line ? wrapped(line) : line + '\n';
  }
  return lines;
}

std::string indented(std::string_view lines, int indent) {
  if (lines.empty()) return "";
  if (lines.ends_with('\n')) lines.remove_suffix(1);
  std::string text;
  for (const std::string& line : split(lines, '\n')) {
    text += fmt::format("{:{}}{}\n", "", line.empty() ? 0 : indent, line);
  }
  return text;
}

std::string text_table(const std::vector<Row>& rows, int indent) {
  std::vector<std::size_t> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    // A short row's last cell runs on, and widens no column.
    for (std::size_t i = 0; i + 1 < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const Row& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) line += fmt::format("{:{}}  ", row[i], widths[i]);
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return indented(text, indent);
}

std::string emphasised(std::string_view text) {
  const char* no_colour = std::getenv("NO_COLOR");
  // mpirun gives its ranks a terminal, wherever its own output goes.
  const bool plain = isatty(STDOUT_FILENO) == 0 || Launch::read().by_mpirun ||
                     (no_colour != nullptr && *no_colour != '\0');
  return plain ? std::string(text) : fmt::format("\x1b[1m{}\x1b[0m", text);
}

std::string percent(double share) { return fmt::format("{:.1f}%", 100 * share); }

std::string scalar_text(const Json& json) {
  if (json.is_null()) return "-";
  if (json.is_string()) return json.get<std::string>();
  if (json.is_number_float()) return fmt::format("{:.6g}", json.get<double>());
  if (json.is_number_integer() && json >= 0) return grouped(json.get<std::uint64_t>());
  return compact_json(json);
}

std::string estimate_text(const Estimate& estimate, bool is_share) {
  const auto figure = [&](double number) {
    return is_share ? percent(number) : fmt::format("{:.2f}", number);
  };
  return fmt::format("{} ({} to {})", figure(estimate.estimate), figure(estimate.low),
                     figure(estimate.high));
}

std::string rules_text(const Rules& rules, const std::vector<std::string>& left_out) {
  std::string flags;
  for (const std::string& name : rules.names()) {
    if (std::ranges::count(left_out, name) == 0) flags += " --" + name + ' ' + rules.text(name);
  }
  return flags.empty() ? "" : "Rules:" + flags + '\n';
}

std::string changed_rule_flags(const Rules& rules, const std::vector<std::string>& left_out) {
  std::string flags;
  for (const Option& option : rules.options()) {
    const std::string& value = rules.text(option.name);
    if (value != option.fallback && std::ranges::count(left_out, option.name) == 0)
      flags += " --" + option.name + ' ' + value;
  }
  return flags;
}

std::string spaced(const std::vector<std::string>& words) {
  return fmt::to_string(fmt::join(words, " "));
}

}  // namespace solve::tools
