// An append-only file of checksummed records. Whenever the process dies, every record before the
// first torn one is good. Unfinished solves, unfinished proofs and records of jobs are such logs.
#pragma once

#include <functional>
#include <string>

#include "solver/base/file.hpp"

namespace solve {

struct LogRecord {
  enum class Condition : std::uint8_t { whole, cut_short, damaged };

  bool is_whole() const { return condition == Condition::whole; }

  Condition condition = Condition::cut_short;
  std::string body{};
  /// The offset of the next record.
  std::uint64_t end = 0;
};

/// How one kind of log is laid out. docs/formats.md has those that users keep.
struct LogFormat {
  LogRecord read(const File& file, std::uint64_t offset) const;

  /// The bytes before the first record.
  std::string_view opening;
  /// The body with its checksum, which adds so many bytes before it and after it.
  std::string (*framed)(std::string_view body);
  std::size_t head_bytes;
  std::size_t tail_bytes;
  /// The size of the body that the record at this offset claims to have.
  std::uint64_t (*body_bytes)(const File& file, std::uint64_t offset);
};

/// A log that is open for adding to. Call resume or clear before the first append.
class Log {
 public:
  /// Opens or makes the file, and locks it. Throws InputError if another run has it.
  Log(const LogFormat& format, const std::string& path);
  /// In a temporary file that has no name.
  explicit Log(const LogFormat& format) : format_(format), file_(File::unnamed()) {}
  Log(const Log&) = delete;
  Log& operator=(const Log&) = delete;
  /// Removes the file unless it is kept.
  ~Log();

  const File& file() const { return file_; }
  /// Empty for a temporary file.
  const std::string& path() const { return path_; }
  /// At first, a file is kept if it is not empty.
  bool is_kept() const { return is_kept_; }
  void keep(bool wanted) { is_kept_ = wanted; }

  /// Visits each whole record with its offset, and then cuts off what follows them.
  void resume(const std::function<void(std::string_view body, std::uint64_t offset)>& visit);
  /// Empties the file, which is then no longer kept.
  void clear();
  /// Returns the record's offset.
  std::uint64_t append(std::string_view body);
  std::uint64_t bytes() const { return end_; }

 private:
  const LogFormat& format_;
  std::string path_;
  File file_;
  std::uint64_t end_ = 0;
  bool is_kept_ = false;
};

}  // namespace solve
