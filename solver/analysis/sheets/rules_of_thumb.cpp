#include "solver/analysis/sheets/rules_of_thumb.hpp"

#include <algorithm>

#include "solver/analysis/players/players.hpp"

namespace solve {
namespace {

constexpr std::uint64_t sample_games = 200;
constexpr std::uint64_t least_samples = 30;
/// Any winning move may go round in circles.
constexpr int longest_sample_game = 200;

class RuleSampler {
 public:
  RuleSampler(const Lease& lease, const Budget& budget, std::uint64_t seed)
      : game_(lease.game), oracle_(*lease.oracle), budget_(budget), random_(seed) {}

  /// Whether each rule keeps the win. Empty if no move of ours could lose it. Throws Stopped.
  std::vector<bool> sample(const std::vector<State>& left, const std::vector<RuleOfThumb>& rules) {
    const std::vector<State> turns = our_turns({random_.pick(left), false});
    for (const std::size_t turn : shuffled_indices(turns.size(), random_)) {
      game_.successors(turns[turn], moves_);
      if (std::ranges::all_of(moves_, [&](const Successor& move) { return wins(move); })) continue;
      std::vector<bool> kept;
      kept.reserve(rules.size());
      for (const RuleOfThumb& rule : rules) kept.push_back(wins(chosen_by(rule)));
      return kept;
    }
    return {};
  }

 private:
  bool wins(const Successor& move) {
    const auto answer = move_achieves(oracle_, move.next, move.turn, slowest_win, budget_);
    if (!answer) throw Budget::time_up();
    return *answer;
  }

  std::vector<State> our_turns(AndOrNode at) {
    std::vector<State> turns;
    for (int ply = 0; ply < longest_sample_game && !game_.result(at.state); ++ply) {
      game_.successors(at.state, moves_);
      if (at.our_turn) turns.push_back(at.state);
      const std::vector<std::size_t> order = shuffled_indices(moves_.size(), random_);
      const auto move = std::ranges::find_if(
          order, [&](std::size_t index) { return !at.our_turn || wins(moves_[index]); });
      if (move == order.end()) throw std::logic_error("a won position has no winning move");
      at = at.after(moves_[*move]);
    }
    return turns;
  }

  const Successor& chosen_by(const RuleOfThumb& rule) {
    return moves_[std::ranges::max(shuffled_indices(moves_.size(), random_), {},
                                   [&](auto index) { return rule.merit(moves_[index].next); })];
  }

  const AnyGame& game_;
  Oracle& oracle_;
  const Budget& budget_;
  Random random_;
  std::vector<Successor> moves_;
};

}  // namespace

std::vector<MeasuredRule> measure_rules(const Lease& lease, const Sheet& sheet,
                                        std::vector<RuleOfThumb> rules, const Budget& budget) {
  rules.push_back({"Play any move at random.", [](const State& /*left*/) { return 0; }});
  std::vector<State> left;
  for (const SheetShape& shape : sheet.shapes) {
    if (shape.turn == sheet.turns) left.push_back(shape.positions.front().state);
  }
  std::vector<std::uint64_t> hits(rules.size());
  std::uint64_t samples = 0;
  try {
    for (std::uint64_t seed = 0; seed < sample_games && !left.empty(); ++seed) {
      budget.check();
      const std::vector<bool> kept = RuleSampler(lease, budget, seed).sample(left, rules);
      samples += kept.empty() ? 0 : 1;
      for (std::size_t rule = 0; rule < kept.size(); ++rule) hits[rule] += kept[rule] ? 1 : 0;
    }
  } catch (const Stopped&) {
    if (was_interrupted()) throw;
  }
  std::vector<MeasuredRule> measured;
  for (std::size_t rule = 0; rule < rules.size() && samples >= least_samples; ++rule) {
    measured.push_back({rules[rule].advice, share_estimate(hits[rule], samples)});
  }
  std::ranges::stable_sort(measured, std::greater(),
                           [](const MeasuredRule& rule) { return rule.keeps_the_win.estimate; });
  return measured;
}

}  // namespace solve
