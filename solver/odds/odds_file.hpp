// A table of odds on disk: each position's key and bounds. docs/formats.md has the format.
#pragma once

#include "solver/base/file.hpp"
#include "solver/odds/odds_table.hpp"
#include "solver/store/header.hpp"

namespace solve::odds {

/// What solved_work_in calls such a file.
inline constexpr std::string_view odds_file_kind = "a table of odds";

TableSubject subject_of(const ChanceGame& game, const State& root);

void write_odds(const OddsTable& table, const State& root, const File& file);

/// Its methods throw DamagedTable.
class OddsFile {
 public:
  static constexpr std::uint32_t version = 1;

  /// Reads the header. Throws InputError for another kind of file.
  explicit OddsFile(const std::string& path);

  const TableSubject& subject() const { return subject_; }
  std::uint64_t bytes() const { return file_.size(); }

  /// The position that was solved. Throws InputError if the game file has changed since.
  State root(const ChanceGame& game) const;
  /// The stored bounds, once each has been shown to follow from the rules. Also throws as the
  /// constructor of OddsTable does.
  OddsTable read(const ChanceGame& game, const Budget& budget) const;

 private:
  /// Moves the offset past it.
  std::string record_at(std::uint64_t& offset) const;
  [[noreturn]] void refuse(std::string_view cause) const;

  File file_;
  TableSubject subject_;
  std::uint64_t positions_ = 0;
  std::uint64_t first_block_ = 0;
};

}  // namespace solve::odds
