#pragma once

#include <functional>
#include <string>

#include "tools/cli/study.hpp"

namespace solve::tools {

struct TableRow {
  std::string position;
  Verdict verdict;
  BestMoves moves;
  /// Where the distance is not known: the most plies in which the strategy wins.
  std::optional<int> within_plies{};
  /// In a book: the fewest plies from the root.
  std::optional<int> ply{};
};

/// The result of `table`. It can be far larger than the memory, so its rows are made on demand.
struct TableResult {
  const AnyGame& game;
  State root;
  Verdict verdict;
  Provenance how;
  bool strategy = false;
  bool up_to_symmetry = true;
  std::size_t rows = 0;
  /// The length of the longest position's name.
  std::size_t widest = 0;
  /// It may be called from several threads at once.
  std::function<TableRow(std::size_t)> row{};
  /// Of a book.
  std::optional<int> plies{};
  bool complete = true;
  /// Of a strategy that holds a draw: whose it is, and how it plays on once the rows end.
  std::optional<Seat> holder{};
  std::string haven{};
};

/// Each of these refers to the study.
TableResult full_table(const Study& study, bool all);
TableResult strategy_table(const Study& study, std::optional<Seat> seat, bool all);
TableResult book_table(const Study& study, int plies, bool all);

}  // namespace solve::tools
