#include "tools/play/record.hpp"

#include <algorithm>

namespace solve::tools {

Seat History::to_move_after(std::size_t plies) const {
  Seat seat = Seat::first;
  for (std::size_t ply = 0; ply < plies; ++ply) {
    if (moves[ply].turn == Turn::passes) seat = other_seat(seat);
  }
  return seat;
}

std::optional<Seat> Record::winner() const {
  const Value value = game.result(history.now()).value_or(Value::draw);
  if (value == Value::draw) return std::nullopt;
  return value == Value::win ? history.to_move() : other_seat(history.to_move());
}

// From the end, where proofs are quick and help the next one, back to the first that fails.
void review(Record& record, PerfectPlayer& perfect) {
  const History& history = record.history;
  std::optional<Value> after = record.game.result(history.now());
  if (!after) return;
  const Budget budget = perfect.thinking_budget();
  std::size_t ply = history.moves.size();
  for (; ply > 0; --ply) {
    const State& state = history.after(ply - 1);
    const std::optional<Value> before = perfect.verdict(state, budget).value();
    if (!before) break;
    const Value played = backed_up(*after, history.moves[ply - 1].turn);
    after = before;
    if (played == *before) continue;
    TurningPoint& point =
        record.turning_points.emplace_back(TurningPoint{ply, *before, played, {}});
    for (const NamedMove& move : named_moves(record.game, state)) {
      if (perfect.verdict(move.next, budget).for_mover(move.turn).value() == before) {
        point.better.push_back(move.name);
      }
    }
  }
  std::ranges::reverse(record.turning_points);
  record.unproved_plies = ply;
  record.complete = perfect.proved_all();
}

}  // namespace solve::tools
