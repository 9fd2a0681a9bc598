#include "solver/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>

#include <boost/locale/utf.hpp>
#include <fmt/format.h>

namespace solve {
namespace {

constexpr std::array<std::string_view, 8> spaces = {" ",  "\t", "\r",       "\n",
                                                    "\f", "\v", "\xC2\xA0", "\xE2\x80\xAF"};

std::size_t leading_space(std::string_view text) {
  for (const auto space : spaces) {
    if (text.starts_with(space)) return space.size();
  }
  return 0;
}

std::size_t trailing_space(std::string_view text) {
  for (const auto space : spaces) {
    if (text.ends_with(space)) return space.size();
  }
  return 0;
}

/// The fewest letters to add, drop, replace, or swap with the next.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector cost(from.size() + 1, std::vector<std::size_t>(to.size() + 1));
  std::iota(cost[0].begin(), cost[0].end(), 0);
  for (std::size_t i = 1; i <= from.size(); ++i) {
    cost[i][0] = i;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      const std::size_t replaced = cost[i - 1][j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1);
      cost[i][j] = std::min({replaced, cost[i - 1][j] + 1, cost[i][j - 1] + 1});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost.back().back();
}

/// The name that `typed` gets wrong in at most one letter of three, or else that it begins.
std::optional<std::string> meant_by(const std::string& typed,
                                    const std::vector<std::string>& valid) {
  const std::size_t letters = typed.size() - std::ranges::count(typed, '-');
  const auto distance = [&](const std::string& one) {
    return edit_distance(typed, lower_case(one));
  };
  std::string nearest = std::ranges::min(valid, {}, distance);
  if (3 * distance(nearest) <= letters) return nearest;
  const auto begun = std::ranges::find_if(
      valid, [&](const std::string& one) { return lower_case(one).starts_with(typed); });
  return letters >= 2 && begun != valid.end() ? std::optional(*begun) : std::nullopt;
}

/// Whether a terminal shows this code point as it is, without obeying it.
bool is_harmless(boost::locale::utf::code_point point) {
  const auto within = [&](char32_t first, char32_t last) {
    return point >= first && point <= last;
  };
  const bool controls = point < ' ' || within(0x7F, 0x9F);
  const bool breaks_or_reorders =
      point == 0x61C || within(0x200E, 0x200F) || within(0x2028, 0x202E) || within(0x2066, 0x2069);
  return !controls && !breaks_or_reorders && boost::locale::utf::is_valid_codepoint(point);
}

/// Replaces the bytes of each character that is not harmless by `replacement(bytes)`.
template <class Replacement>
std::string made_harmless(std::string_view text, Replacement replacement) {
  std::string result;
  for (auto next = text.begin(); next != text.end();) {
    const auto start = next;
    const auto point = boost::locale::utf::utf_traits<char>::decode(next, text.end());
    if (!boost::locale::utf::is_valid_codepoint(point)) next = start + 1;
    const std::string bytes(start, next);
    result += is_harmless(point) ? bytes : replacement(bytes);
  }
  return result;
}

template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  while (const auto length = leading_space(text)) text.remove_prefix(length);
  while (const auto length = trailing_space(text)) text.remove_suffix(length);
  return text;
}

std::string without_spaces(std::string_view text) {
  return fmt::to_string(fmt::join(words_of(text), ""));
}

std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words;
  for (text = trimmed(text); !text.empty(); text = trimmed(text)) {
    std::size_t end = 0;
    while (end < text.size() && leading_space(text.substr(end)) == 0) ++end;
    words.emplace_back(text.substr(0, end));
    text.remove_prefix(end);
  }
  return words;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> fields;
  for (;;) {
    const std::size_t end = text.find(separator);
    fields.emplace_back(text.substr(0, end));
    if (end == std::string_view::npos) return fields;
    text.remove_prefix(end + 1);
  }
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  // Spreadsheets and scripts write whole numbers as 2.0. But 2.000 may mean two thousand.
  text = trimmed(text);
  const std::size_t point = text.find_last_not_of('0');
  if (point != std::string_view::npos && text[point] == '.') {
    const std::size_t zeros = text.size() - point - 1;
    if (zeros != 0 && zeros != 3) text = text.substr(0, point);
  }
  return parse_number<std::int64_t>(text);
}

std::optional<double> parse_real(std::string_view text) {
  const auto number = parse_number<double>(text);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

std::string printable(std::string_view text) {
  return made_harmless(text, [](const std::string& /*bytes*/) { return std::string(" "); });
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 160;
  std::size_t end = std::min(text.size(), longest);
  const auto continues_a_character = [](char byte) { return (byte & 0xC0) == 0x80; };
  while (end > 0 && end < text.size() && continues_a_character(text[end])) --end;
  const std::string shown = made_harmless(text.substr(0, end), [](const std::string& bytes) {
    std::string escaped;
    for (const unsigned char byte : bytes) escaped += fmt::format("\\x{:02x}", byte);
    return escaped;
  });
  return '\'' + shown + (end < text.size() ? "...'" : "'");
}

std::string listed(const std::vector<std::string>& items, std::string_view last_word) {
  if (items.size() < 2) return items.empty() ? "" : items.front();
  return fmt::format("{} {} {}", fmt::join(items.begin(), items.end() - 1, ", "), last_word,
                     items.back());
}

std::string unknown_name(std::string_view kind, std::string_view name,
                         const std::vector<std::string>& valid) {
  const std::string message = fmt::format("unknown {} {}", kind, in_quotes(name));
  if (valid.empty()) return message + "; there is none to choose from";
  const auto meant = meant_by(lower_case(trimmed(name).substr(0, 64)), valid);
  if (!meant) return fmt::format("{}; choose from {}", message, listed(valid));
  return fmt::format("{}; did you mean '{}'? Choose from {}", message, *meant, listed(valid));
}

std::string grouped(std::uint64_t number) { return fmt::to_string(fmt::group_digits(number)); }

std::string counted(std::uint64_t number, std::string_view singular, std::string_view plural) {
  if (number == 1) return fmt::format("1 {}", singular);
  return plural.empty() ? fmt::format("{} {}s", grouped(number), singular)
                        : fmt::format("{} {}", grouped(number), plural);
}

std::string in_bytes(double bytes) {
  constexpr std::array<std::string_view, 6> units = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB"};
  std::size_t unit = 0;
  for (; bytes >= 1024 && unit + 1 < units.size(); ++unit) bytes /= 1024;
  if (bytes >= 1e6) return fmt::format("{:.3g} {}", bytes, units[unit]);
  return fmt::format("{:.{}f} {}", bytes, unit > 0 && bytes < 100 ? 1 : 0, units[unit]);
}

}  // namespace solve
