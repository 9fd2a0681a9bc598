#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "solver/base/budget.hpp"
#include "solver/base/file.hpp"
#include "solver/store/piece.hpp"

namespace solve {

/// Opens the file, or makes it, for this process alone. Throws InputError if another run has it.
File locked_journal_file(const std::string& path);

/// The finished pieces of a solve, appended one after another, each under a checksum. Whenever the
/// process dies, all up to the first torn one is good. It is locked while it is open.
class Journal {
 public:
  /// Throws InputError if another run has it.
  explicit Journal(const std::string& path);
  /// In a temporary file, for a solve that nobody will resume.
  Journal() : file_(File::unnamed()) {}
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  /// Removes the file unless it holds finished work.
  ~Journal();

  /// Takes up the tiers of an earlier run with the same `identity`, or starts afresh. Throws
  /// InputError, and leaves the file alone, if it holds anything else. `pieces` gives how many each
  /// tier has.
  void open(std::string_view identity, const std::vector<std::uint64_t>& pieces,
            const Budget& budget);

  /// Whether it has every piece of the tier.
  bool has(TierId tier) const { return missing_[tier] == 0; }
  Counts counts() const;
  std::uint64_t tier_count() const { return tier_count_; }
  std::uint64_t bytes() const { return end_; }
  /// Empty for a journal with no name, which is in the temporary folder.
  std::string folder() const;

  /// These two may be called from several threads, for different pieces.
  PieceId append(std::string_view piece);
  std::string read(PieceId id) const;

  void sync() const { file_.sync(); }
  void discard() { keep_ = false; }

 private:
  struct Entry {
    /// 0 until the piece is here.
    std::uint64_t offset = 0;
    Counts counts{};
  };

  /// Nothing if it is torn.
  std::optional<std::string> read_framed(std::uint64_t offset) const;
  void write_framed(std::string_view body);
  PieceId note(std::string_view packed, std::uint64_t offset);

  std::string path_;
  File file_;
  std::mutex appending_;
  /// Both by tier.
  std::vector<std::vector<Entry>> entries_;
  std::vector<std::uint64_t> missing_;
  std::uint64_t tier_count_ = 0;
  std::uint64_t end_ = 0;
  bool keep_ = false;
};

}  // namespace solve
