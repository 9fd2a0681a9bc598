// Files whose every failure is reported: InputError where the user named a path that cannot be
// used, and DiskError where reading or writing then fails.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "solver/error.hpp"

namespace solve {

/// A file could not be made, read or written, as on a full disk.
class DiskError : public ResourceError {
 public:
  using ResourceError::ResourceError;
};

/// Nothing reads the pipe any more, as after `| head`.
class ReaderGone : public ResourceError {
 public:
  using ResourceError::ResourceError;
};

/// An open file descriptor, with a name for messages.
class File {
 public:
  File() = default;
  File(int descriptor, std::string name) : descriptor_(descriptor), name_(std::move(name)) {}
  /// With the flags of open(2).
  static File open(const std::string& path, int flags);
  /// A file to read and write, by default in $TMPDIR. It has no name, so it goes however the
  /// process ends.
  static File unnamed(const std::string& folder = "");
  /// A file that has these bytes, and is on no disk.
  static File in_memory(std::string_view bytes);
  File(File&& other) noexcept
      : descriptor_(std::exchange(other.descriptor_, -1)), name_(std::move(other.name_)) {}
  File& operator=(File other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    std::swap(name_, other.name_);
    return *this;
  }
  ~File();

  int descriptor() const { return descriptor_; }
  const std::string& name() const { return name_; }
  std::uint64_t size() const;

  void write(std::string_view bytes) const;
  void write_at(std::uint64_t offset, std::string_view bytes) const;
  /// Shorter than `length` only at the end of the file.
  std::string read_at(std::uint64_t offset, std::size_t length) const;
  void truncate(std::uint64_t size) const;
  /// Returns once the bytes would survive a power cut.
  void sync() const;

  /// Throws DiskError with the cause in errno.
  [[noreturn]] void fail(std::string_view doing) const;

 private:
  int descriptor_ = -1;
  std::string name_;
};

/// The full path at the end of any symbolic links, where no file need exist yet.
std::string final_path(const std::string& path);
/// Returns once the name of a new file would survive a power cut. File::sync covers only its bytes.
void sync_folder_of(const std::string& path);
/// Whether it is a device, a pipe, or a file that the shell has opened for this process to write.
bool is_stream(const std::string& path);
/// Whether two paths name one file, which need not exist yet.
bool same_place(const std::string& path, const std::string& other);

/// A file that replaces what was at its path only at commit(), and then all at once. A symbolic
/// link stays, and its target is written. A stream is written directly.
class AtomicFile {
 public:
  explicit AtomicFile(const std::string& path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  const File& file() const { return file_; }
  bool replaces_a_file() const { return replaces_; }
  void commit();

 private:
  File file_;
  /// Empty when writing directly.
  std::string target_;
  std::string temporary_;
  bool named_ = false;
  bool replaces_ = false;
};

}  // namespace solve
