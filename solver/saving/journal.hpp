#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "solver/base/budget.hpp"
#include "solver/store/log.hpp"
#include "solver/store/piece.hpp"

namespace solve {

/// The finished pieces of a solve, in a log. Its file is removed unless it holds finished work.
class Journal {
 public:
  /// Throws InputError if another run has it.
  explicit Journal(const std::string& path);
  /// In a temporary file, for a solve that nobody will resume.
  Journal();

  /// Takes up the tiers of an earlier run with the same `identity`, or starts afresh. Throws
  /// InputError, and leaves the file alone, if it holds anything else. `pieces` gives how many each
  /// tier has.
  void open(std::string_view identity, const std::vector<std::uint64_t>& pieces,
            const Budget& budget);

  /// Whether it has every piece of the tier.
  bool has(TierId tier) const { return missing_[tier] == 0; }
  Counts counts() const;
  std::uint64_t tier_count() const { return tier_count_; }
  std::uint64_t bytes() const { return log_.bytes(); }
  /// Empty for a journal with no name, which is in the temporary folder.
  std::string folder() const;

  /// These two may be called from several threads, for different pieces.
  PieceId append(std::string_view piece);
  std::string read(PieceId id) const;

  void sync() const { log_.file().sync(); }
  void discard() { log_.keep(false); }

 private:
  struct Entry {
    /// 0 until the piece is here.
    std::uint64_t offset = 0;
    Counts counts{};
  };

  PieceId note(std::string_view packed, std::uint64_t offset);

  Log log_;
  std::mutex appending_;
  /// These two are indexed by tier.
  std::vector<std::vector<Entry>> entries_;
  std::vector<std::uint64_t> missing_;
  std::uint64_t tier_count_ = 0;
};

}  // namespace solve
