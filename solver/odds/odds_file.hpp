// A table of odds on disk: each position's key and bounds. docs/formats.md has the format.
#pragma once

#include <memory>

#include "solver/base/budget.hpp"
#include "solver/base/file.hpp"
#include "solver/odds/bounds.hpp"
#include "solver/store/header.hpp"

namespace solve::odds {

class OddsTable;

/// What solved_work_in calls such a file.
inline constexpr std::string_view odds_file_kind = "a table of odds";

TableSubject subject_of(const ChanceGame& game, const State& root);

void write_odds(const OddsTable& table, const File& file);

/// Its methods throw DamagedTable.
class OddsFile {
 public:
  static constexpr std::uint32_t version = 1;

  /// Reads the header. Throws InputError for another kind of file.
  explicit OddsFile(const std::string& path);

  const TableSubject& subject() const { return subject_; }
  std::uint64_t bytes() const { return file_.size(); }

  /// Throws InputError unless the table was made from this game file as it is now.
  void require_game(const ChanceGame& game) const;
  /// The position that was solved. Throws the same.
  State root(const ChanceGame& game) const;
  /// Checks the checksums, but not the bounds. Also throws Stopped, or ResourceError.
  std::unique_ptr<OddsTable> read(const ChanceGame& game, const Budget& budget) const;

  struct Verified {
    std::uint64_t positions;
    Interval root_odds;
  };
  /// Shows that each of the bounds follows from the rules.
  Verified verify(const ChanceGame& game, const Budget& budget) const;

 private:
  /// Moves the offset past it.
  std::string record_at(std::uint64_t& offset) const;
  /// Calls visit(key, mark, bounds) for each position of the block at the offset, and moves past
  /// it.
  template <class Visit>
  void visit_block(const ChanceGame& game, std::uint64_t block, std::uint64_t& offset,
                   Visit visit) const;
  [[noreturn]] void refuse_bounds(const ChanceGame& game, const State& position) const;
  [[noreturn]] void refuse(std::string_view cause) const;

  File file_;
  TableSubject subject_;
  std::uint64_t positions_ = 0;
  PayoffRange payoffs_;
  std::uint64_t first_block_ = 0;
};

}  // namespace solve::odds
