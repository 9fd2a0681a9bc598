#include "solver/saving/journal.hpp"

#include <filesystem>

#include <fmt/format.h>

#include "solver/store/bytes.hpp"
#include "solver/store/table_file.hpp"

namespace solve {
namespace {

/// A record is its length, its checksum and its body. The first identifies the solve.
constexpr LogFormat journal_format = {
    .opening = journal_magic,
    .framed =
        [](std::string_view body) {
          std::string stored;
          put_number<std::uint64_t>(stored, body.size());
          put_number(stored, checksum(body));
          stored += body;
          return stored;
        },
    .head_bytes = 16,
    .tail_bytes = 0,
    .body_bytes =
        [](const File& file, std::uint64_t offset) {
          return ByteReader(file.read_at(offset, 8)).number<std::uint64_t>();
        }};

}  // namespace

Journal::Journal(const std::string& path) : log_(journal_format, path) {}
Journal::Journal() : log_(journal_format) {}

void Journal::open(std::string_view identity, const std::vector<std::uint64_t>& pieces,
                   const Budget& budget) {
  missing_ = pieces;
  for (const std::uint64_t count : pieces) entries_.emplace_back(count);
  const File& file = log_.file();
  if (!journal_magic.starts_with(file.read_at(0, journal_magic.size()))) {
    throw InputError(
        fmt::format("{} is in the way, and holds no unfinished solve; move it", file.name()));
  }
  log_.resume([&](std::string_view record, std::uint64_t offset) {
    if (offset > journal_magic.size()) {
      note(record, offset);
      budget.check();
      budget.report("resuming", tier_count_, 0);
    } else if (record != identity) {
      throw InputError(
          fmt::format("{} holds an unfinished solve of other rules or another position; finish "
                      "that, delete the file, or save under another name",
                      file.name()));
    }
  });
  if (log_.bytes() == 0) log_.append(identity);
}

std::string Journal::folder() const { return std::filesystem::path(log_.path()).parent_path(); }

Counts Journal::counts() const {
  Counts counts;
  for (const std::vector<Entry>& tier : entries_) {
    for (const Entry& entry : tier) counts += entry.counts;
  }
  return counts;
}

PieceId Journal::append(std::string_view piece) {
  const std::scoped_lock lock(appending_);
  return note(piece, log_.append(piece));
}

std::string Journal::read(PieceId id) const {
  LogRecord record = journal_format.read(log_.file(), entries_[id.tier][id.number].offset);
  if (record.is_whole()) return std::move(record.body);
  throw DiskError(fmt::format("{} changed on disk; run the command again", log_.file().name()));
}

// A tier that was cut short is solved again, and its pieces then come twice, with the same bytes.
PieceId Journal::note(std::string_view packed, std::uint64_t offset) {
  const Piece piece(packed);
  const auto [tier, number] = piece.id;
  if (tier >= entries_.size() || number >= entries_[tier].size()) {
    throw DamagedTable(log_.file().name() + " holds a tier of another game");
  }
  if (entries_[tier][number].offset == 0 && --missing_[tier] == 0) ++tier_count_;
  entries_[tier][number] = {offset, piece.counts};
  log_.keep(true);
  return piece.id;
}

}  // namespace solve
