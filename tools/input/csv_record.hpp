#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct csv_parser;

namespace solve::tools {

/// One row of a sheet, parsed by libcsv. It takes several lines if a quoted cell holds line ends.
class CsvRecord {
 public:
  explicit CsvRecord(char separator);
  ~CsvRecord();

  /// True once the row is whole.
  bool add_line(std::string_view line);
  /// Trimmed, and without the apostrophe that marks a cell as text.
  const std::vector<std::string>& cells() const { return cells_; }

 private:
  std::unique_ptr<csv_parser> parser_;
  std::vector<std::string> cells_;
  bool is_whole_ = false;
};

}  // namespace solve::tools
