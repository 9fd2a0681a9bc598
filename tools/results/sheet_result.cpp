#include "tools/results/sheet_result.hpp"

#include "solver/api/proving.hpp"

namespace solve::tools {

SheetResult sheet_result(const Study& study, const Verdict& verdict, std::optional<Seat> seat,
                         const Budget& budget) {
  const Value value = verdict.value().value();
  const bool is_draw = value == Value::draw;
  const AndOrNode side =
      side_to_play(study.root(), value, is_draw ? seat.value_or(Seat::first) : seat);
  SheetResult result{study.game(), verdict, {}, {side, is_draw ? Goal::hold : Goal::win}};
  keeping_the_value(
      value, [&] { result.sheet = make_sheet(study.solver(), side, result.sheet.goal, budget); });
  result.how = study.solver().provenance(study.root());
  return result;
}

PuzzlesResult puzzles_result(const Study& study, const PuzzleSettings& order,
                             const Budget& budget) {
  Puzzles puzzles = find_puzzles(study.solver(), study.root(), order, budget);
  if (puzzles.found.empty() && !puzzles.complete) {
    throw was_interrupted() ? Budget::interruption() : Budget::time_up();
  }
  return {study.game(), study.root(), study.solver().provenance(study.root()), order,
          std::move(puzzles)};
}

}  // namespace solve::tools
