#include "solver/search/drawing_oracle.hpp"

#include <algorithm>
#include <array>

#include "solver/model/score.hpp"
#include "solver/search/haven_search.hpp"

namespace solve {
namespace {

/// A shelter with more traps is of little use, and would take seconds to map.
constexpr std::size_t most_haven_traps = 250'000;
constexpr std::uint64_t most_haven_bytes = std::uint64_t{128} << 20;
/// The two searches take turns, and each turn is twice as long as the last. Their tables let them
/// pick up where they stopped, so the clock decides only which of them answers.
constexpr double first_turn_seconds = 0.0005;
/// Havens get this many times the time of the search for wins.
constexpr double haven_share = 6;

class DrawingOracle final : public Oracle {
 public:
  DrawingOracle(const AnyGame& game, std::unique_ptr<Oracle> searcher, std::uint64_t haven_memory)
      : game_(game), searcher_(std::move(searcher)), haven_memory_(haven_memory) {}

  Verdict evaluate(const State& state, const Question& question, const Budget& budget) override {
    const Verdict verdict = race(state, question.depth, {true, true}, budget);
    if (verdict.value().value_or(Value::draw) == Value::draw) return verdict;
    const Verdict exact = searcher_->evaluate(state, question, budget);
    return exact.value() ? exact : verdict;
  }

  std::optional<bool> is_at_most(const State& state, Outcome bound, const Budget& budget) override {
    // A bound with a horizon is sure to be settled without havens.
    if (!bound.exists() || (!bound.is_draw() && bound.distance() <= search::max_horizon)) {
      return searcher_->is_at_most(state, bound, budget);
    }
    const Verdict verdict = race(state, {}, {bound.is_loss(), !bound.is_loss()}, budget);
    if (verdict.at_least > bound.value()) return false;
    if (verdict.at_most < bound.value() || (bound.is_draw() && verdict.at_most == Value::draw)) {
      return true;
    }
    return searcher_->is_at_most(state, bound, budget);
  }

  HavenSearch* haven_search(const Budget& budget) override {
    if (is_mapped_) return havens_.get();
    try {
      // Half of the memory is for the traps, whose set and whose list both grow by doubling.
      const std::size_t room = haven_memory_ / (7 * sizeof(Situation));
      if (auto haven = find_haven(game_, std::min(most_haven_traps, room), budget)) {
        havens_ = make_haven_search(game_, std::move(*haven), haven_memory_ / 2);
      }
    } catch (const Stopped&) {
      return nullptr;
    }
    is_mapped_ = true;
    return havens_.get();
  }

  std::uint64_t nodes() const override {
    return searcher_->nodes() + (havens_ ? havens_->nodes() : 0);
  }
  void change_subject() override { searcher_->change_subject(); }
  void forget() override { searcher_->forget(); }

 private:
  /// Something about the player to move, then the same about the other.
  template <class Item>
  using BySide = std::array<Item, 2>;

  /// Searches for a win and for havens by turns, until the value is known or the `wanted` sides are
  /// proved to hold.
  Verdict race(const State& state, std::optional<int> depth, BySide<bool> wanted,
               const Budget& budget) {
    const Question question{.value_only = true, .depth = depth};
    const int limit = std::min(depth.value_or(HavenSearch::most_plies), HavenSearch::most_plies);
    // Mapping the haven is not worth it for a position that is won at a glance.
    Verdict verdict = searcher_->evaluate(state, question, budget.within(is_mapped_ ? 0 : 0.002));
    BySide<int> next_plies{};
    BySide<bool> holds{};
    const auto is_open = [&](int side) {
      return wanted[side] && !holds[side] && next_plies[side] <= limit;
    };
    for (double seconds = first_turn_seconds; !verdict.value() && !budget.expired(); seconds *= 2) {
      HavenSearch* search = haven_search(budget);
      const Budget turn = budget.within(haven_share * seconds);
      while (search != nullptr && (is_open(0) || is_open(1))) {
        const int side = is_open(0) && (!is_open(1) || next_plies[0] <= next_plies[1]) ? 0 : 1;
        const auto reached = search->reaches({state, side == 0}, next_plies[side], turn);
        if (!reached) break;
        holds[side] = *reached;
        ++next_plies[side];
      }
      if (holds == wanted) break;
      const bool is_last = search == nullptr || !(is_open(0) || is_open(1));
      verdict = searcher_->evaluate(state, question, is_last ? budget : budget.within(seconds));
      if (is_last) break;
    }
    if (holds[0]) verdict.at_least = std::max(verdict.at_least, Value::draw);
    if (holds[1]) verdict.at_most = std::min(verdict.at_most, Value::draw);
    return verdict.value() == Value::draw ? Verdict::of(Value::draw) : verdict;
  }

  const AnyGame& game_;
  std::unique_ptr<Oracle> searcher_;
  std::uint64_t haven_memory_;
  bool is_mapped_ = false;
  std::unique_ptr<HavenSearch> havens_;
};

}  // namespace

std::unique_ptr<Oracle> with_havens(
    const AnyGame& game, std::uint64_t memory,
    const std::function<std::unique_ptr<Oracle>(std::uint64_t memory)>& make) {
  if (!game.shelter()) return make(memory);
  const std::uint64_t for_havens = std::min(memory / 2, most_haven_bytes);
  return std::make_unique<DrawingOracle>(game, make(memory - for_havens), for_havens);
}

}  // namespace solve
