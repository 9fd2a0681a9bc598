#include "tools/results/position_result.hpp"

#include <algorithm>

#include "tools/results/balance_result.hpp"

namespace solve::tools {

PositionResult summary_result(const Study& study, const MeasureChoice& choice,
                              const std::optional<std::string>& proof_path) {
  if (proof_path == "-") throw InputError("a proof needs a file, not standard output");
  PositionResult result{.game = study.game(),
                        .position = study.root(),
                        .answer = {},
                        .question = study.question(),
                        .with_counts = true};
  if (proof_path)
    result.proof =
        study.solver().prove(study.root(), study.question(), *proof_path, study.budget());
  // Before the question, so that a measure that does not apply is refused before a long solve.
  Measurer measurer(study.solver(), study.root(), study.question(), study.budget());
  if (!choice.measures.empty()) result.measures = choice.take(measurer);
  std::tie(result.answer, result.balance) = answer_or_balance(study, {.best = true});
  return result;
}

std::array<std::string, 2> side_names(const PlayedGame& game, const State& state) {
  constexpr int longest_first_turn = 1000;
  const std::string mover = game.mover_name(state);
  // The first turn of the game shows both names, even when this position has no move.
  State seen = game.start();
  std::vector<Successor> moves;
  for (int ply = 0; ply < longest_first_turn && !mover.empty(); ++ply) {
    if (game.mover_name(seen) != mover) return {mover, game.mover_name(seen)};
    game.moves(seen, moves);
    if (moves.empty()) break;
    seen = std::ranges::min(moves, {}, &Successor::turn).next;
  }
  return {mover, ""};
}

SheetResult sheet_result(const Study& study, std::optional<Seat> seat, const Budget& budget) {
  const Lease lease = study.solver().lease(study.root(), budget, {.search = SearchMemory::all});
  const Verdict verdict = lease.proved_verdict(study.root(), study.question(), "a sheet");
  const Value value = verdict.at_least;
  const AndOrNode side =
      side_to_play(study.root(), value, value == Value::draw ? seat.value_or(Seat::first) : seat);
  SheetResult result{study.game(), verdict, {}, {side, goal_for(value)}};
  keeping_the_value(value, [&] { result.sheet = make_sheet(lease, side, result.sheet.goal); });
  if (result.sheet.turns && value != Value::draw && study.entry().rules_of_thumb) {
    constexpr double seconds_without_a_limit = 30;
    result.rules_of_thumb = measure_rules(
        lease, result.sheet, study.entry().rules_of_thumb(study.game().rules()),
        budget.deadline ? lease.budget.share(0.5) : lease.budget.within(seconds_without_a_limit));
  }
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
