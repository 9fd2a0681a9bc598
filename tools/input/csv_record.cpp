#include "tools/input/csv_record.hpp"

#include <algorithm>
#include <new>

#include <csv.h>

#include "solver/text.hpp"

namespace solve::tools {

CsvRecord::CsvRecord(char separator) : parser_(std::make_unique<csv_parser>()) {
  csv_init(parser_.get(), CSV_STRICT | CSV_REPALL_NL);
  csv_set_delim(parser_.get(), separator);
  // By default a tab is a space too, which libcsv would drop after a quoted cell.
  csv_set_space_func(parser_.get(), [](unsigned char letter) { return letter == ' ' ? 1 : 0; });
}

CsvRecord::~CsvRecord() { csv_free(parser_.get()); }

CsvRecord::Status CsvRecord::add_line(std::string_view line) {
  const auto is_quoted = [](std::string_view cell) { return trimmed(cell).starts_with('"'); };
  const auto separator = static_cast<char>(csv_get_delim(parser_.get()));
  has_quoted_cell_ = has_quoted_cell_ || std::ranges::any_of(split(line, separator), is_quoted);
  // libcsv cannot turn quoting off, but no line holds a carriage return.
  csv_set_quote(parser_.get(), has_quoted_cell_ ? '"' : '\r');

  const auto end_cell = [](void* bytes, std::size_t size, void* record) {
    std::string_view cell = trimmed({static_cast<const char*>(bytes), size});
    if (cell.starts_with('\'')) cell.remove_prefix(1);
    static_cast<CsvRecord*>(record)->cells_.emplace_back(cell);
  };
  const auto end_row = [](int /*line_end*/, void* record) {
    static_cast<CsvRecord*>(record)->status_ = Status::whole;
  };
  const std::string text = std::string(line) + '\n';
  if (csv_parse(parser_.get(), text.data(), text.size(), end_cell, end_row, this) != text.size()) {
    if (csv_error(parser_.get()) != CSV_EPARSE) throw std::bad_alloc();
    return Status::malformed;
  }
  return status_;
}

}  // namespace solve::tools
