#include "tools/format/csv.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "solver/text.hpp"

namespace solve::tools {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

/// A spreadsheet shows such a number, and saves it, exactly as it was written. Longer whole numbers
/// turn into 1.23E+11, and zeros at either end are dropped.
bool is_plain_number(std::string_view text) {
  constexpr std::size_t most_whole_digits = 11;
  if (text.starts_with('-')) text.remove_prefix(1);
  const std::vector<std::string> parts = split(text, '.');
  const auto is_digits = [](const std::string& part) {
    return !part.empty() && part.find_first_not_of(decimal_digits) == std::string::npos;
  };
  return parts.size() <= 2 && std::ranges::all_of(parts, is_digits) &&
         parts[0].size() <= most_whole_digits && (parts[0] == "0" || parts[0][0] != '0') &&
         (parts.size() == 1 || parts[1].back() != '0');
}

/// Whether it could pass for a number, a date, a time or a truth value.
bool resembles_a_value(std::string_view text) {
  constexpr std::array<std::string_view, 18> words_in_values = {
      "",    "e",   "a",   "p",   "am",  "pm",  "jan", "feb", "mar",
      "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"};
  std::string letters = lower_case(text);
  if (letters == "true" || letters == "false") return true;
  if (text.find_first_of(decimal_digits) == std::string_view::npos) return false;
  // A square, such as e4 or a1, opens with a single letter, and no value does.
  const bool opens_with_a_letter = letters[0] >= 'a' && letters[0] <= 'z';
  // A time of day ends with its a, p, am or pm, so the move 2a1 is not a time.
  const bool ends_with_a_digit = decimal_digits.find(letters.back()) != std::string_view::npos;
  std::erase_if(letters, [](char letter) {
    return std::string_view("0123456789 .,:/+-%$()").find(letter) != std::string_view::npos;
  });
  if (opens_with_a_letter && letters.size() == 1) return false;
  if (ends_with_a_digit && (letters == "a" || letters == "p")) return false;
  return std::ranges::find(words_in_values, letters) != words_in_values.end();
}

bool needs_text_mark(std::string_view text) {
  text = trimmed(text);
  if (text.empty() || is_plain_number(text)) return false;
  return std::string_view("=+-@'").find(text[0]) != std::string_view::npos ||
         resembles_a_value(text);
}

}  // namespace

CsvCell::CsvCell(std::string_view text) : field_(needs_text_mark(text) ? "'" : "") {
  // Semicolons and tabs separate the cells in other countries' spreadsheets.
  const bool quoted = text.find_first_of(",;\"\t\r\n") != std::string_view::npos;
  for (const char letter : text) field_.append(letter == '"' ? 2 : 1, letter);
  if (quoted) field_ = '"' + field_ + '"';
}

CsvCell::CsvCell(double number) : field_(fmt::format("{}", number)) {}

CsvRow operator+(CsvRow some, const CsvRow& others) {
  some.insert(some.end(), others.begin(), others.end());
  return some;
}

std::string csv_row(const CsvRow& cells) {
  std::string row;
  for (const CsvCell& cell : cells) row += cell.field() + ',';
  if (!row.empty()) row.pop_back();
  return row + "\r\n";
}

}  // namespace solve::tools
