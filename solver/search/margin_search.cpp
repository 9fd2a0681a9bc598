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
    const std::optional<bool> mover_reaches = reaches(state, mover_wins ? lead : 1 - lead, budget);
    if (!mover_reaches) return std::nullopt;
    if (*mover_reaches == mover_wins) {
      reached = lead;
    } else {
      missed = lead;
    }
  }
  return mover_wins ? reached : -reached;
}

std::optional<bool> MarginSearch::reaches(const State& state, int margin, const Budget& budget) {
  need_ = margin;
  const Verdict verdict = search_->evaluate(state, {.value_only = true}, budget);
  // Endless play is a draw for the search, and has the margin 0.
  const Value enough = margin > 0 ? Value::win : Value::draw;
  if (verdict.at_least >= enough) return true;
  return verdict.at_most < enough ? std::optional(false) : std::nullopt;
}

std::optional<int> MarginSearch::plies(const State& state, int margin, const Budget& budget) {
  need_ = margin > 0 ? margin : margin + 1;
  return search_->evaluate(state, {}, budget).distance;
}

}  // namespace solve::search
