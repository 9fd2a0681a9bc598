#include "solver/jobs/journal.hpp"

#include <cerrno>
#include <filesystem>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "solver/store/bytes.hpp"
#include "solver/store/table_file.hpp"
#include "solver/text.hpp"

namespace solve {
namespace {

/// A record's length and checksum.
constexpr std::uint64_t frame_bytes = 16;

bool is_at(const File& file, const std::string& path) {
  struct stat open {};
  struct stat named {};
  return fstat(file.descriptor(), &open) == 0 && stat(path.c_str(), &named) == 0 &&
         open.st_dev == named.st_dev && open.st_ino == named.st_ino;
}

}  // namespace

File locked_journal_file(const std::string& path) {
  if (is_stream(final_path(path))) {
    throw InputError(
        fmt::format("{} is in the way, and is not a plain file; move it", in_quotes(path)));
  }
  File file;
  // The run that held the lock may have removed the file before letting go.
  do {
    file = File::open(path, O_RDWR | O_CREAT);
    if (flock(file.descriptor(), LOCK_EX | LOCK_NB) == 0) continue;
    if (errno != EWOULDBLOCK) file.fail("lock");
    throw InputError(fmt::format(
        "another run is writing {}; wait for it, or save under another name", file.name()));
  } while (!is_at(file, path));
  if (file.size() == 0) sync_folder_of(path);
  return file;
}

Journal::Journal(const std::string& path)
    : path_(final_path(path)), file_(locked_journal_file(path)), keep_(file_.size() > 0) {}

Journal::~Journal() {
  if (!keep_ && !path_.empty()) unlink(path_.c_str());
}

void Journal::open(std::string_view identity, const std::vector<std::uint64_t>& pieces,
                   const Budget& budget) {
  missing_ = pieces;
  for (const std::uint64_t count : pieces) entries_.emplace_back(count);
  if (!journal_magic.starts_with(file_.read_at(0, journal_magic.size()))) {
    throw InputError(
        fmt::format("{} is in the way, and holds no unfinished solve; move it", file_.name()));
  }
  end_ = journal_magic.size();
  const std::optional<std::string> earlier = read_framed(end_);
  if (!earlier) {
    keep_ = false;
    file_.truncate(0);
    file_.write_at(0, journal_magic);
    return write_framed(identity);
  }
  if (earlier != identity) {
    throw InputError(
        fmt::format("{} holds an unfinished solve of other rules or another position; finish that, "
                    "delete the file, or save under another name",
                    file_.name()));
  }
  end_ += frame_bytes + identity.size();
  while (const std::optional<std::string> record = read_framed(end_)) {
    note(*record, end_);
    end_ += frame_bytes + record->size();
    budget.check();
    budget.report("resuming", tier_count_, 0);
  }
  file_.truncate(end_);
}

std::string Journal::folder() const { return std::filesystem::path(path_).parent_path(); }

Counts Journal::counts() const {
  Counts counts;
  for (const std::vector<Entry>& tier : entries_) {
    for (const Entry& entry : tier) counts += entry.counts;
  }
  return counts;
}

PieceId Journal::append(std::string_view piece) {
  const std::scoped_lock lock(appending_);
  const std::uint64_t offset = end_;
  write_framed(piece);
  return note(piece, offset);
}

std::string Journal::read(PieceId id) const {
  std::optional<std::string> record = read_framed(entries_[id.tier][id.number].offset);
  if (!record)
    throw DiskError(fmt::format("{} changed on disk; run the command again", file_.name()));
  return std::move(*record);
}

std::optional<std::string> Journal::read_framed(std::uint64_t offset) const {
  const std::string frame = file_.read_at(offset, frame_bytes);
  if (frame.size() < frame_bytes) return std::nullopt;
  ByteReader reader(frame);
  const auto length = reader.number<std::uint64_t>();
  if (length > file_.size() - offset - frame_bytes) return std::nullopt;
  std::string body = file_.read_at(offset + frame_bytes, length);
  if (checksum(body) != reader.number<std::uint64_t>()) return std::nullopt;
  return body;
}

void Journal::write_framed(std::string_view body) {
  std::string frame;
  put_number<std::uint64_t>(frame, body.size());
  put_number(frame, checksum(body));
  file_.write_at(end_, frame);
  file_.write_at(end_ + frame_bytes, body);
  end_ += frame_bytes + body.size();
}

// A tier that was cut short is solved again, and its pieces then come twice, with the same bytes.
PieceId Journal::note(std::string_view packed, std::uint64_t offset) {
  const Piece piece(packed);
  const auto [tier, number] = piece.id;
  if (tier >= entries_.size() || number >= entries_[tier].size()) {
    throw DamagedTable(file_.name() + " holds a tier of another game");
  }
  if (entries_[tier][number].offset == 0 && --missing_[tier] == 0) ++tier_count_;
  entries_[tier][number] = {offset, piece.counts};
  keep_ = true;
  return piece.id;
}

}  // namespace solve
