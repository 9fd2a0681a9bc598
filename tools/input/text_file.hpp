// Text files as editors save them: UTF-8 or UTF-16 of either byte order, with or without a
// byte-order mark. Bytes that are not UTF-8 are read as Windows-1252. All text comes out as UTF-8.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace solve::tools {

/// What messages call a path: "standard input" for "-".
std::string input_name(const std::string& path);

/// Line ends are kept as they are. Throws InputError for UTF-32 and for broken UTF-16.
std::string decode_text(std::string_view bytes);

/// "-" is standard input. Throws InputError for a missing file, a folder, or more than `max_bytes`.
std::string read_text_file(const std::string& path, std::size_t max_bytes);

/// Lines that end in LF, CRLF or CR. A line is returned as soon as its end has arrived, so another
/// program can hold a conversation over a pipe.
class LineReader {
 public:
  static constexpr std::size_t max_line_bytes = 1 << 16;

  explicit LineReader(const std::string& path);
  ~LineReader();

  /// The next line without its end. Throws InputError for one longer than max_line_bytes.
  std::optional<std::string> next();
  /// That of the line last returned, from 1.
  std::size_t line_number() const { return line_number_; }

 private:
  struct Source;

  std::unique_ptr<Source> source_;
  std::size_t line_number_ = 0;
  bool after_carriage_return_ = false;
};

}  // namespace solve::tools
