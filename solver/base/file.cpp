#include "solver/base/file.hpp"

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <optional>
#include <random>

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "solver/error.hpp"
#include "solver/text.hpp"

namespace solve {
namespace {

[[noreturn]] void refuse_path(const std::string& path, bool writing) {
  const int cause = errno;
  const std::string message = fmt::format("cannot {} {}: {}", writing ? "write" : "read",
                                          in_quotes(path), std::strerror(cause));
  if (cause == ENOSPC || cause == EDQUOT) throw DiskError(message);
  throw InputError(message);
}

using Path = std::filesystem::path;

/// N for a full path that stands for this process's open descriptor N.
std::optional<int> descriptor_named(const Path& path) {
  if (path.parent_path() != fmt::format("/proc/{}/fd", getpid())) return std::nullopt;
  return parse_integer(path.filename().string());
}

/// The full path at the end of any symbolic links, though no file may be there yet. It stops at a
/// descriptor, such as /dev/stdout or /dev/fd/3.
Path link_target(const std::string& path) {
  constexpr int most_links = 40;
  std::error_code failure;
  Path target = std::filesystem::absolute(path, failure);
  for (int links = 0; links < most_links; ++links) {
    const Path folder = std::filesystem::canonical(target.parent_path(), failure);
    if (failure) break;
    target = folder / target.filename();
    if (descriptor_named(target) || !std::filesystem::is_symlink(target, failure)) break;
    target = folder / std::filesystem::read_symlink(target, failure);
  }
  return target;
}

/// The open descriptor through which `path` must be written, since replacing the file behind a
/// redirection such as `>> log` would lose what it holds.
std::optional<int> redirection_to(const std::string& path) {
  if (const auto descriptor = descriptor_named(link_target(path))) return descriptor;
  std::error_code unknown;
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    if (std::filesystem::equivalent(path, fmt::format("/dev/fd/{}", stream), unknown))
      return stream;
  }
  return std::nullopt;
}

}  // namespace

File File::unnamed(const std::string& folder) {
  const char* chosen = std::getenv("TMPDIR");
  const std::string temporary = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
  const std::string& place = folder.empty() ? temporary : folder;
  std::string path = place + "/solve-XXXXXX";
  File file(mkostemp(path.data(), O_CLOEXEC), "a temporary file in " + in_quotes(place));
  if (file.descriptor_ < 0) {
    throw DiskError(
        fmt::format("cannot make {}: {}{}", file.name_, std::strerror(errno),
                    folder.empty() ? "; set TMPDIR to a folder that can be written" : ""));
  }
  unlink(path.c_str());
  return file;
}

File File::in_memory(std::string_view bytes) {
  File file(memfd_create("solve", MFD_CLOEXEC), "a file in memory");
  file.write(bytes);
  return file;
}

File File::open(const std::string& path, int flags) {
  const bool writing = (flags & O_ACCMODE) != O_RDONLY;
  File file(::open(path.c_str(), flags | O_CLOEXEC, 0666), in_quotes(path));
  struct stat status {};
  if (file.descriptor_ < 0 || fstat(file.descriptor_, &status) != 0) refuse_path(path, writing);
  if (S_ISDIR(status.st_mode) && (flags & O_DIRECTORY) == 0) {
    errno = EISDIR;
    refuse_path(path, writing);
  }
  return file;
}

File::~File() {
  if (descriptor_ > STDERR_FILENO) close(descriptor_);
}

std::uint64_t File::size() const {
  struct stat status {};
  if (fstat(descriptor_, &status) != 0) fail("read");
  return status.st_size;
}

void File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno == EPIPE) throw ReaderGone("the pipe was closed");
    if (written < 0 && errno == EAGAIN) {
      // Whoever shares this pipe has made it non-blocking.
      pollfd room = {.fd = descriptor_, .events = POLLOUT, .revents = 0};
      ::poll(&room, 1, -1);
    } else if (written < 0 && errno != EINTR) {
      fail("write");
    }
    if (written > 0) bytes.remove_prefix(written);
  }
}

void File::write_at(std::uint64_t offset, std::string_view bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t written = pwrite(descriptor_, bytes.data() + done, bytes.size() - done,
                                   static_cast<off_t>(offset + done));
    if (written < 0 && errno != EINTR) fail("write");
    if (written > 0) done += written;
  }
}

std::string File::read_at(std::uint64_t offset, std::size_t length) const {
  std::string bytes(length, '\0');
  for (std::size_t done = 0; done < length;) {
    const ssize_t read =
        pread(descriptor_, bytes.data() + done, length - done, static_cast<off_t>(offset + done));
    if (read < 0 && errno != EINTR) fail("read");
    if (read == 0) return bytes.substr(0, done);
    if (read > 0) done += read;
  }
  return bytes;
}

void File::truncate(std::uint64_t size) const {
  if (ftruncate(descriptor_, static_cast<off_t>(size)) != 0) fail("write");
}

void File::sync() const {
  if (fsync(descriptor_) != 0 && errno != EINVAL) fail("write");
}

void File::fail(std::string_view doing) const {
  throw DiskError(fmt::format("cannot {} {}: {}", doing, name_, std::strerror(errno)));
}

std::string final_path(const std::string& path) { return link_target(path); }

void sync_folder_of(const std::string& path) {
  const File folder(::open(link_target(path).parent_path().c_str(), O_RDONLY), in_quotes(path));
  if (folder.descriptor() >= 0) folder.sync();
}

bool same_place(const std::string& path, const std::string& other) {
  std::error_code unknown;
  return std::filesystem::equivalent(path, other, unknown) ||
         link_target(path) == link_target(other);
}

bool is_stream(const std::string& path) {
  std::error_code unknown;
  return redirection_to(path) || std::filesystem::is_other(path, unknown);
}

AtomicFile::AtomicFile(const std::string& path) {
  if (const auto descriptor = redirection_to(path)) {
    file_ = File(fcntl(*descriptor, F_DUPFD_CLOEXEC, 0), in_quotes(path));
    if (file_.descriptor() >= 0 && (fcntl(*descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY) return;
    errno = EBADF;
    refuse_path(path, true);
  }
  struct stat earlier {};
  replaces_ = stat(path.c_str(), &earlier) == 0;
  if (!replaces_ && errno != ENOENT) refuse_path(path, true);
  if (path.empty() || (replaces_ && !S_ISREG(earlier.st_mode))) {
    replaces_ = false;
    file_ = File::open(path, O_WRONLY);
    return;
  }
  if (replaces_ && access(path.c_str(), W_OK) != 0) refuse_path(path, true);
  const Path target = link_target(path);
  target_ = target;
  temporary_ = target.parent_path() / fmt::format(".solve-{:08x}.tmp", std::random_device()());

  // A file with no name leaves nothing behind, however the process ends.
  int descriptor = -1;
  if (access("/proc/self/fd", X_OK) == 0) {
    descriptor = ::open(target.parent_path().c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
  }
  if (descriptor < 0) {
    descriptor = ::open(temporary_.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
    if (descriptor < 0) refuse_path(path, true);
    named_ = true;
  }
  file_ = File(descriptor, in_quotes(path));
  if (replaces_) fchmod(descriptor, earlier.st_mode & 0777);
}

AtomicFile::~AtomicFile() {
  if (named_) unlink(temporary_.c_str());
}

void AtomicFile::commit() {
  if (target_.empty()) return;
  file_.sync();
  if (!named_) {
    const std::string self = fmt::format("/proc/self/fd/{}", file_.descriptor());
    named_ = linkat(AT_FDCWD, self.c_str(), AT_FDCWD, temporary_.c_str(), AT_SYMLINK_FOLLOW) == 0;
  }
  if (!named_ || rename(temporary_.c_str(), target_.c_str()) != 0) file_.fail("write");
  named_ = false;
  sync_folder_of(target_);
}

}  // namespace solve
