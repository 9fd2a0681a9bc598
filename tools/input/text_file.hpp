// Text files as editors save them: UTF-8, or the Unicode form that a byte-order mark names. All
// text comes out as UTF-8, with U+FFFD in place of bytes that are not text.
#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace solve::tools {

/// What messages call a path: "standard input" for "-".
std::string input_name(const std::string& path);

/// Line ends are kept as they are.
std::string decode_text(std::string_view bytes);

/// Where decoded text first shows that its bytes were not text, or npos. Readers ask this only of
/// the parts that they use.
std::size_t first_non_text(std::string_view text);
inline constexpr const char* not_text = "this is not UTF-8 text; save the file as UTF-8";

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
  /// Waits at most that long, and says whether next() would now return without waiting.
  bool is_ready_within(std::chrono::milliseconds patience);
  /// The number of the line last returned, counted from 1.
  std::size_t line_number() const { return line_number_; }

 private:
  struct Source;

  /// Where the next line ends in the text that has arrived, or npos.
  std::size_t line_end();

  std::unique_ptr<Source> source_;
  std::size_t line_number_ = 0;
  bool after_carriage_return_ = false;
};

}  // namespace solve::tools
