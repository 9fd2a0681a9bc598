#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct csv_parser;

namespace solve::tools {

/// One row of a CSV file, parsed strictly by libcsv. It takes several lines if a quoted cell holds
/// line ends. In a row where no cell starts with a double quote, double quotes are plain text.
class CsvRecord {
 public:
  enum class Status { whole, open, malformed };

  explicit CsvRecord(char separator);
  ~CsvRecord();

  /// `open` means that a quoted cell goes on in the next line.
  Status add_line(std::string_view line);
  /// Trimmed, and without the apostrophe that marks a cell as text.
  const std::vector<std::string>& cells() const { return cells_; }

 private:
  std::unique_ptr<csv_parser> parser_;
  std::vector<std::string> cells_;
  bool has_quoted_cell_ = false;
  Status status_ = Status::open;
};

}  // namespace solve::tools
