// The one writer of CSV (RFC 4180).
#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace solve::tools {

/// Text or a number. Where a spreadsheet would change the text, by taking it for a formula, a date
/// or a number such as 1e4, an apostrophe goes in front. Position lists are read without that mark.
class CsvCell {
 public:
  /// An empty cell.
  CsvCell() = default;
  CsvCell(std::string_view text);
  CsvCell(const std::string& text) : CsvCell(std::string_view(text)) {}
  CsvCell(const char* text) : CsvCell(std::string_view(text)) {}
  CsvCell(double number);
  template <std::integral Integer>
  CsvCell(Integer number) : field_(std::to_string(number)) {}
  template <class Content>
  CsvCell(const std::optional<Content>& content)
      : CsvCell(content ? CsvCell(*content) : CsvCell()) {}

  const std::string& field() const { return field_; }

 private:
  std::string field_;
};

using CsvRow = std::vector<CsvCell>;

CsvRow operator+(CsvRow some, const CsvRow& others);

/// With its line end.
std::string csv_row(const CsvRow& cells);

}  // namespace solve::tools
