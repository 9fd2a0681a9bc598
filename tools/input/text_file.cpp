#include "tools/input/text_file.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unistd.h>

#include "solver/base/budget.hpp"
#include "solver/base/file.hpp"
#include "solver/error.hpp"
#include "solver/text.hpp"

namespace solve::tools {
namespace {

using std::chrono::milliseconds;

constexpr std::string_view byte_order_mark = "\uFEFF";

/// ICU's converter, for bytes that arrive in pieces.
class Decoder {
 public:
  std::string decode(std::string_view piece, bool is_last) {
    constexpr std::size_t longest_mark = 4;
    UErrorCode status = U_ZERO_ERROR;
    held_ += piece;
    const auto size = static_cast<std::int32_t>(held_.size());
    if (converter_.isNull()) {
      // No byte-order mark has a line end, and the writer of a short line may await its answer.
      const bool has_a_line = held_.find_first_of("\r\n") != std::string::npos;
      if (held_.size() < longest_mark && !has_a_line && !is_last) return "";
      const char* marked = ucnv_detectUnicodeSignature(held_.data(), size, nullptr, &status);
      converter_.adoptInstead(ucnv_open(marked != nullptr ? marked : "UTF-8", &status));
    }
    std::u16string units(2 * (held_.size() + longest_mark), u'\0');
    char16_t* end = units.data();
    const char* source = held_.data();
    ucnv_toUnicode(converter_.getAlias(), &end, end + units.size(), &source, source + size, nullptr,
                   static_cast<UBool>(is_last), &status);
    if (U_FAILURE(status) != 0) throw InputError(not_text);
    held_.clear();
    std::string text;
    return icu::UnicodeString(units.data(), static_cast<std::int32_t>(end - units.data()))
        .toUTF8String(text);
  }

 private:
  icu::LocalUConverterPointer converter_;
  std::string held_;
};

std::string without_mark(std::string_view text) {
  while (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  return std::string(text);
}

File open_input(const std::string& path) {
  return path == "-" ? File(STDIN_FILENO, input_name(path)) : File::open(path, O_RDONLY);
}

[[noreturn]] void refuse_input(const File& file, std::string_view cause) {
  throw InputError(fmt::format("cannot read {}: {}", file.name(), cause));
}

bool has_bytes_within(const File& file, milliseconds patience) {
  pollfd input = {.fd = file.descriptor(), .events = POLLIN, .revents = 0};
  return ::poll(&input, 1, static_cast<int>(patience.count())) > 0;
}

/// What has arrived, where a stream would wait for more. Empty at the end.
std::string read_some(const File& file) {
  std::array<char, 1 << 14> chunk;
  while (!was_interrupted()) {
    // An interrupt that comes just before a read would not end it, so wait a little at a time.
    if (!has_bytes_within(file, milliseconds(100))) continue;
    const ssize_t count = ::read(file.descriptor(), chunk.data(), chunk.size());
    if (count >= 0) return {chunk.data(), static_cast<std::size_t>(count)};
    if (errno != EINTR && errno != EAGAIN) refuse_input(file, std::strerror(errno));
  }
  throw Stopped("interrupted while reading " + file.name());
}

}  // namespace

std::string input_name(const std::string& path) { return path == "-" ? "standard input" : path; }

std::string decode_text(std::string_view bytes) {
  return without_mark(Decoder().decode(bytes, true));
}

std::size_t first_non_text(std::string_view text) {
  return std::min(text.find("\uFFFD"), text.find('\0'));
}

std::string read_text_file(const std::string& path, std::size_t max_bytes) {
  const File file = open_input(path);
  std::string bytes;
  for (std::string piece; !(piece = read_some(file)).empty();) {
    bytes += piece;
    if (bytes.size() > max_bytes) {
      refuse_input(file,
                   "it is larger than the limit of " + in_bytes(static_cast<double>(max_bytes)));
    }
  }
  return decode_text(bytes);
}

struct LineReader::Source {
  explicit Source(const std::string& path) : file(open_input(path)) {}

  void read_more() {
    const std::string piece = read_some(file);
    ended = piece.empty();
    buffer = std::string(unread) + decoder.decode(piece, ended);
    unread = buffer;
  }

  File file;
  Decoder decoder;
  std::string buffer;
  std::string_view unread;
  /// A terminal gives its end once, and would wait if it were read again.
  bool ended = false;
};

LineReader::LineReader(const std::string& path) : source_(std::make_unique<Source>(path)) {}

LineReader::~LineReader() = default;

std::size_t LineReader::line_end() {
  std::string_view& unread = source_->unread;
  if (!unread.empty() && std::exchange(after_carriage_return_, false) && unread[0] == '\n') {
    unread.remove_prefix(1);
  }
  const std::size_t end = unread.find_first_of("\r\n");
  if (std::min(end, unread.size()) > max_line_bytes) {
    refuse_input(source_->file, fmt::format("line {} is longer than the limit of {}",
                                            line_number_ + 1, in_bytes(max_line_bytes)));
  }
  return end;
}

bool LineReader::is_ready_within(milliseconds patience) {
  while (line_end() == std::string_view::npos && !source_->ended) {
    if (!has_bytes_within(source_->file, patience)) return false;
    source_->read_more();
  }
  return true;
}

std::optional<std::string> LineReader::next() {
  while (line_end() == std::string_view::npos && !source_->ended) source_->read_more();
  std::string_view& unread = source_->unread;
  if (unread.empty()) return std::nullopt;
  const std::string_view line = unread.substr(0, line_end());
  unread.remove_prefix(line.size());
  after_carriage_return_ = unread.starts_with('\r');
  if (!unread.empty()) unread.remove_prefix(1);
  ++line_number_;
  // Files that were joined end to end keep their marks.
  return without_mark(line);
}

}  // namespace solve::tools
