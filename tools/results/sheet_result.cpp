#include "tools/results/sheet_result.hpp"

namespace solve::tools {

SheetResult sheet_result(const Study& study, std::optional<Seat> seat, const Budget& budget) {
  const Lease lease = study.solver().lease(study.root(), budget, {.search = SearchMemory::all});
  const Verdict verdict = lease.proved_verdict(study.root(), study.question(), "a sheet");
  const Value value = verdict.at_least;
  const AndOrNode side =
      side_to_play(study.root(), value, value == Value::draw ? seat.value_or(Seat::first) : seat);
  SheetResult result{study.game(), verdict, {}, {side, goal_for(value)}};
  keeping_the_value(value, [&] { result.sheet = make_sheet(lease, side, result.sheet.goal); });
  result.how = lease.how();
  return result;
}

PuzzlesResult puzzles_result(const Study& study, const PuzzleSettings& settings,
                             const Budget& budget) {
  const Lease lease = study.solver().lease(study.root(), budget, {.search = SearchMemory::half});
  Puzzles puzzles = find_puzzles(lease, study.root(), settings);
  if (puzzles.found.empty() && !puzzles.complete) {
    throw was_interrupted() ? Budget::interruption() : Budget::time_up();
  }
  return {study.game(), study.root(), lease.how(), settings, std::move(puzzles)};
}

}  // namespace solve::tools
