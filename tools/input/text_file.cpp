#include "tools/input/text_file.hpp"

#include <array>
#include <cerrno>
#include <cstring>
#include <iterator>
#include <utility>

#include <boost/locale/utf.hpp>
#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include "solver/base/budget.hpp"
#include "solver/base/file.hpp"
#include "solver/error.hpp"
#include "solver/text.hpp"

namespace solve::tools {
namespace {

namespace utf = boost::locale::utf;
using namespace std::string_view_literals;

enum class Encoding { utf8, utf16_little, utf16_big };

/// Takes the byte-order mark off `bytes`. Without one, the zero half of an ASCII letter tells.
Encoding take_encoding(std::string_view& bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) {
    throw InputError("the text is UTF-32; save it as UTF-8");
  }
  const auto take = [&](std::string_view mark) {
    const bool marked = bytes.starts_with(mark);
    if (marked) bytes.remove_prefix(mark.size());
    return marked;
  };
  if (take("\xFF\xFE")) return Encoding::utf16_little;
  if (take("\xFE\xFF")) return Encoding::utf16_big;
  while (take("\xEF\xBB\xBF")) continue;
  if (bytes.size() < 2 || (bytes[0] == 0) == (bytes[1] == 0)) return Encoding::utf8;
  return bytes[0] == 0 ? Encoding::utf16_big : Encoding::utf16_little;
}

std::size_t unit_size(Encoding encoding) { return encoding == Encoding::utf8 ? 1 : 2; }

char16_t first_unit(std::string_view bytes, Encoding encoding) {
  const auto byte = [&](int index) { return static_cast<unsigned char>(bytes[index]); };
  if (encoding == Encoding::utf8) return byte(0);
  return encoding == Encoding::utf16_big ? byte(0) << 8 | byte(1) : byte(1) << 8 | byte(0);
}

bool is_broken(utf::code_point point) { return point == utf::illegal || point == utf::incomplete; }

std::string from_utf8(std::string_view bytes) {
  // Windows-1252 is Latin-1 but for these 32 letters.
  constexpr std::u16string_view from_0x80 =
      u"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  static_assert(from_0x80.size() == 32);
  std::string text;
  for (auto next = bytes.begin(); next != bytes.end();) {
    const auto start = next;
    utf::code_point point = utf::utf_traits<char>::decode(next, bytes.end());
    if (is_broken(point)) {
      const auto byte = static_cast<unsigned char>(*start);
      point = byte < 0xA0 ? from_0x80[byte - 0x80] : byte;
      next = start + 1;
    }
    utf::utf_traits<char>::encode(point, std::back_inserter(text));
  }
  return text;
}

std::string decode(std::string_view bytes, Encoding encoding) {
  if (encoding == Encoding::utf8) return from_utf8(bytes);
  if (bytes.size() % 2 != 0) throw InputError("the UTF-16 text is cut in the middle of a letter");
  std::u16string units;
  for (; !bytes.empty(); bytes.remove_prefix(2)) units += first_unit(bytes, encoding);
  std::string text;
  for (auto next = units.cbegin(); next != units.cend();) {
    const utf::code_point point = utf::utf_traits<char16_t>::decode(next, units.cend());
    if (is_broken(point)) throw InputError("the text is neither UTF-8 nor UTF-16");
    utf::utf_traits<char>::encode(point, std::back_inserter(text));
  }
  return text;
}

File open_input(const std::string& path) {
  return path == "-" ? File(STDIN_FILENO, input_name(path)) : File::open(path, O_RDONLY);
}

[[noreturn]] void refuse_input(const File& file, std::string_view cause) {
  throw InputError(fmt::format("cannot read {}: {}", file.name(), cause));
}

/// Appends what has arrived, where a stream would wait for more. False at the end.
bool read_more(const File& file, std::string& bytes) {
  std::array<char, 1 << 14> chunk;
  // An interrupt that comes just before a read would not end it, so wait a little at a time.
  constexpr int wait_milliseconds = 100;
  pollfd input = {.fd = file.descriptor(), .events = POLLIN, .revents = 0};
  while (!was_interrupted()) {
    if (::poll(&input, 1, wait_milliseconds) <= 0) continue;
    const ssize_t count = ::read(file.descriptor(), chunk.data(), chunk.size());
    if (count > 0) bytes.append(chunk.data(), count);
    if (count >= 0) return count > 0;
    if (errno != EINTR) refuse_input(file, std::strerror(errno));
  }
  throw Stopped("interrupted while reading " + file.name());
}

/// Calls `decoder`, and adds the file's name to its complaint.
template <class Decoder>
auto decoded(const File& file, Decoder decoder) {
  try {
    return decoder();
  } catch (const InputError& error) {
    refuse_input(file, error.what());
  }
}

}  // namespace

std::string input_name(const std::string& path) { return path == "-" ? "standard input" : path; }

std::string decode_text(std::string_view bytes) {
  const Encoding encoding = take_encoding(bytes);
  return decode(bytes, encoding);
}

std::string read_text_file(const std::string& path, std::size_t max_bytes) {
  const File file = open_input(path);
  std::string bytes;
  while (read_more(file, bytes)) {
    if (bytes.size() > max_bytes) {
      refuse_input(file,
                   "it is larger than the limit of " + in_bytes(static_cast<double>(max_bytes)));
    }
  }
  return decoded(file, [&] { return decode_text(bytes); });
}

struct LineReader::Source {
  explicit Source(const std::string& path) : file(open_input(path)) {}

  /// Waits until `count` bytes are unread, or returns false if the file ends first.
  bool has(std::size_t count) {
    while (unread.size() < count && !ended) {
      buffer.erase(0, buffer.size() - unread.size());
      ended = !read_more(file, buffer);
      unread = buffer;
    }
    return unread.size() >= count;
  }

  Encoding known_encoding() {
    if (!encoding) {
      // A lone line end is a whole line, and its writer may be waiting for the answer.
      if (has(1) && unread != "\n" && unread != "\r") has(unread.starts_with('\xEF') ? 3 : 2);
      encoding = decoded(file, [&] { return take_encoding(unread); });
    }
    return *encoding;
  }

  File file;
  std::string buffer;
  std::string_view unread;
  /// A terminal gives its end once, and would wait if it were read again.
  bool ended = false;
  std::optional<Encoding> encoding;
};

LineReader::LineReader(const std::string& path) : source_(std::make_unique<Source>(path)) {}

LineReader::~LineReader() = default;

std::optional<std::string> LineReader::next() {
  Source& source = *source_;
  const Encoding encoding = source.known_encoding();
  const std::size_t width = unit_size(encoding);
  std::string bytes;
  bool line_ended = false;
  while (!line_ended && source.has(width)) {
    const std::string_view raw = source.unread.substr(0, width);
    const char16_t unit = first_unit(raw, encoding);
    source.unread.remove_prefix(width);
    if (std::exchange(after_carriage_return_, unit == '\r') && unit == '\n') continue;
    line_ended = unit == '\r' || unit == '\n';
    if (!line_ended) bytes += raw;
    if (bytes.size() > max_line_bytes) {
      refuse_input(source.file, fmt::format("line {} is longer than the limit of {}",
                                            line_number_ + 1, in_bytes(max_line_bytes)));
    }
  }
  if (!line_ended) bytes += std::exchange(source.unread, {});
  if (!line_ended && bytes.empty()) return std::nullopt;
  ++line_number_;
  std::string line = decoded(source.file, [&] { return decode(bytes, encoding); });
  // Files that were joined end to end keep their marks.
  if (line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
  return line;
}

}  // namespace solve::tools
