#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "solver/store/file.hpp"
#include "solver/store/tier_record.hpp"

namespace solve {

/// The finished tiers of a solve, appended one after another, each under a checksum. Whenever the
/// process dies, all up to the first torn record is good. It is locked while it is open.
class Journal {
 public:
  /// Throws InputError if another run has it.
  explicit Journal(std::string path);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  /// Removes the file unless it holds finished work.
  ~Journal();

  /// Takes up the tiers of an earlier run with the same `identity`, or starts afresh. Throws
  /// InputError, and leaves the file alone, if it holds anything else.
  void open(std::string_view identity, TierId tiers, const Budget& budget);

  bool has(TierId tier) const { return entries_[tier].length != 0; }
  Counts counts() const;
  std::uint64_t tier_count() const { return tier_count_; }
  std::uint64_t bytes() const { return end_; }

  /// These two may be called from several threads, for different tiers.
  void append(std::string_view record);
  std::string read(TierId tier) const;

  void sync() const { file_.sync(); }
  void discard() { keep_ = false; }

 private:
  struct Entry {
    std::uint64_t offset = 0;
    std::uint64_t length = 0;
    Counts counts{};
  };

  /// Nothing if it is torn.
  std::optional<std::string> read_framed(std::uint64_t offset) const;
  void write_framed(std::string_view body);
  void note(std::string_view record, std::uint64_t offset);

  std::string path_;
  File file_;
  std::mutex appending_;
  std::vector<Entry> entries_;
  std::uint64_t tier_count_ = 0;
  std::uint64_t end_ = 0;
  bool keep_ = false;
};

}  // namespace solve
