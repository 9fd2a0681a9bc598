#include "solver/search/margin_search.hpp"

namespace solve::search {

std::optional<int> MarginSearch::margin(const State& state, Value value, const Budget& budget) {
  if (value == Value::draw) return 0;
  const bool mover_wins = value == Value::win;
  // The winner can win by `reached`, and cannot by `missed`. Until that is known, steps double.
  int reached = 1;
  std::optional<int> missed;
  while (missed != reached + 1) {
    const int lead = missed ? (reached + *missed) / 2 : 2 * reached;
    need_ = mover_wins ? lead : 1 - lead;
    const Verdict verdict = search_->evaluate(state, {.value_only = true}, budget);
    // Endless play is a draw there, and wins by nothing.
    if (verdict.value() == value) {
      reached = lead;
    } else if (mover_wins ? verdict.at_most < value : verdict.at_least > value) {
      missed = lead;
    } else {
      return std::nullopt;
    }
  }
  return mover_wins ? reached : -reached;
}

}  // namespace solve::search
