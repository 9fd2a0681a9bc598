#include "solver/store/log.hpp"

#include <cerrno>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "solver/text.hpp"

namespace solve {
namespace {

bool is_at(const File& file, const std::string& path) {
  struct stat open {};
  struct stat named {};
  return fstat(file.descriptor(), &open) == 0 && stat(path.c_str(), &named) == 0 &&
         open.st_dev == named.st_dev && open.st_ino == named.st_ino;
}

}  // namespace

LogRecord LogFormat::read(const File& file, std::uint64_t offset) const {
  using enum LogRecord::Condition;
  const std::uint64_t size = file.size();
  const std::uint64_t least_end = offset + head_bytes + tail_bytes;
  if (least_end > size) return {cut_short};
  const std::uint64_t length = body_bytes(file, offset);
  if (length > size - least_end) return {cut_short};
  const std::string stored = file.read_at(offset, least_end + length - offset);
  std::string body = stored.substr(head_bytes, length);
  return {framed(body) == stored ? whole : damaged, std::move(body), least_end + length};
}

Log::Log(const LogFormat& format, const std::string& path)
    : format_(format), path_(final_path(path)) {
  if (is_stream(path_)) {
    throw InputError(
        fmt::format("{} is in the way, and is not a plain file; move it", in_quotes(path)));
  }
  // The run that held the lock may have removed the file before letting go.
  do {
    file_ = File::open(path, O_RDWR | O_CREAT);
    if (flock(file_.descriptor(), LOCK_EX | LOCK_NB) == 0) continue;
    if (errno != EWOULDBLOCK) file_.fail("lock");
    throw InputError(fmt::format(
        "another run is writing {}; wait for it, or save under another name", file_.name()));
  } while (!is_at(file_, path));
  is_kept_ = file_.size() > 0;
  if (!is_kept_) sync_folder_of(path);
}

Log::~Log() {
  if (!is_kept_ && !path_.empty()) unlink(path_.c_str());
}

void Log::resume(const std::function<void(std::string_view, std::uint64_t)>& visit) {
  std::uint64_t offset = format_.opening.size();
  for (LogRecord record; (record = format_.read(file_, offset)).is_whole();) {
    visit(record.body, offset);
    end_ = offset = record.end;
  }
  if (end_ == 0) return clear();
  file_.truncate(end_);
}

void Log::clear() {
  end_ = 0;
  is_kept_ = false;
  file_.truncate(0);
}

std::uint64_t Log::append(std::string_view body) {
  // The opening waits for the first record, so that no log lacks the record that identifies it.
  const std::string_view opening = end_ == 0 ? format_.opening : "";
  const std::string stored = std::string(opening) + format_.framed(body);
  file_.write_at(end_, stored);
  return std::exchange(end_, end_ + stored.size()) + opening.size();
}

}  // namespace solve
