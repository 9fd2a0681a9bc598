#include "solver/search/prover.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "solver/base/parallel.hpp"

namespace solve::search {
namespace {

/// Nodes between looks at the clock, the table's load and the other threads.
constexpr std::uint64_t stretch_nodes = 512;
/// A test that ends within this many nodes wakes no other thread.
constexpr std::uint64_t solo_nodes = 1024;
constexpr std::uint64_t nodes_between_reports = 1 << 16;
/// Of the two ways to a value, the favoured one gets this many nodes for each of the other's.
constexpr std::uint64_t favoured_share = 64;
constexpr std::uint64_t first_turn_nodes = 512;

Value value_of(Score score) {
  return score > drawn ? Value::win : score < drawn ? Value::loss : Value::draw;
}

bool knows_value(Bounds bounds) { return value_of(bounds.lower) == value_of(bounds.upper); }

/// The plies within which neither side can force a win, while the value is open.
int quiet_plies(Bounds bounds) { return distance_of(std::max(bounds.upper, -bounds.lower)) - 1; }

/// A long search says what it has proved so far.
std::string progress_text(Bounds bounds) {
  if (knows_value(bounds)) return fmt::format("a {}; searching", name_of(value_of(bounds.lower)));
  if (quiet_plies(bounds) == 0) return "searching";
  return fmt::format("no forced result within {} plies; searching", quiet_plies(bounds));
}

}  // namespace

Verdict Prover::evaluate(const State& state, const Question& question, const Budget& budget) {
  begin(state, budget);
  if (question.depth) return verdict_within(*question.depth, question.value_only);
  if (find_value() && !question.value_only) find_distance();
  return verdict(question.value_only);
}

std::optional<bool> Prover::is_at_most(const State& state, Outcome bound, const Budget& budget) {
  if (!bound.exists()) return false;
  begin(state, budget);
  const Score score = score_of(bound);
  const auto settle = [&](Score target) {
    // Where play can loop, only a target with a horizon is sure to end.
    const auto may_not_end = [&] { return can_loop() && (target == drawn || target == any_win); };
    if (!may_not_end()) test(target);
    while (may_not_end() && !bounds_.settle(target) && quiet_plies(bounds_) < max_horizon) {
      if (knows_value(bounds_) || !deepen(quiet_plies(bounds_) + 1)) break;
    }
  };
  settle(score + 1);
  if (bounds_.lower > score) return false;
  if (bounds_.upper > score) return std::nullopt;
  if (score == drawn || bound.distance() <= max_horizon) return true;
  // Scores do not tell distances past the horizon apart.
  settle(score);
  return bounds_.upper < score ? std::optional(true) : std::nullopt;
}

void Prover::change_subject() {
  if (age(keys_)) keys_ = 0;
}

void Prover::forget() {
  clear();
  keys_ = 0;
}

void Prover::begin(const State& state, const Budget& budget) {
  budget_ = &budget;
  bounds_ = set_root(state);
  if (!bounds_.is_exact()) bounds_.narrow(stored_root_bounds());
}

bool Prover::test(Score target, std::uint64_t node_limit) {
  if (bounds_.settle(target)) return true;
  std::atomic<Score> result = unsettled;
  std::atomic<bool> paused = false;
  const bool expects_no_loop = !can_loop() && (target == drawn || target == any_win);
  const auto must_stop = [&] {
    return nodes_ >= node_limit || budget_->expired() || (expects_no_loop && can_loop());
  };
  const auto work = [&](std::uint64_t thread, std::uint64_t pause_at) {
    while (!paused) {
      const Stretch stretch = walk(static_cast<int>(thread), stretch_nodes);
      const std::uint64_t nodes = nodes_ += stretch.nodes;
      const std::uint64_t keys = keys_ += stretch.new_keys;
      if (stretch.result) result = *stretch.result;
      if (stretch.result || nodes >= pause_at || should_grow(keys) || must_stop()) paused = true;
      if (nodes % nodes_between_reports < stretch.nodes) {
        budget_->report(progress_text(bounds_), nodes, 0);
      }
    }
  };

  const int threads = thread_count();
  const std::uint64_t solo_until = threads == 1 ? no_limit : nodes_ + solo_nodes;
  start_walks(threads, target);
  while (result == unsettled) {
    if (must_stop()) return false;
    if (should_grow(keys_)) grow(*budget_);
    paused = false;
    if (nodes_ < solo_until) {
      work(0, solo_until);
    } else {
      parallel_each(threads, [&](std::uint64_t thread) {
        try {
          work(thread, no_limit);
        } catch (...) {
          paused = true;
          throw;
        }
      });
    }
  }
  (result >= target ? bounds_.lower : bounds_.upper) = result;
  return true;
}

bool Prover::deepen(int horizon, std::uint64_t node_limit) {
  while (!knows_value(bounds_) && quiet_plies(bounds_) < horizon) {
    const int plies = quiet_plies(bounds_) + 1;
    if (!test(win_in(plies), node_limit) || !test(loss_in(plies) + 1, node_limit)) return false;
  }
  return true;
}

bool Prover::find_value() {
  // Deepening finds quick wins, and leaves something proved if the budget ends. It takes turns
  // with the search that has no horizon; the table lets each pick up where it stopped.
  for (std::uint64_t nodes = first_turn_nodes; !knows_value(bounds_); nodes *= 2) {
    if (can_loop()) return deepen(max_horizon) && knows_value(bounds_);
    deepen(max_horizon, nodes_ + (favours_deepening() ? favoured_share * nodes : nodes));
    const std::uint64_t node_limit =
        nodes_ + (favours_deepening() ? nodes : favoured_share * nodes);
    if (test(any_win, node_limit)) test(drawn, node_limit);
    if (budget_->expired()) break;
  }
  return knows_value(bounds_);
}

bool Prover::find_distance() {
  while (!bounds_.is_exact()) {
    // Halves the range, rounding to the shorter horizon, which is the cheaper.
    const int half = (bounds_.upper - bounds_.lower - 1) / 2;
    if (!test(bounds_.lower > drawn ? bounds_.upper - half : bounds_.lower + 1 + half))
      return false;
  }
  return true;
}

// The table and the game's bounds may prove more than the depth asks, by luck. That is left out,
// so that the answer depends on neither the threads nor earlier questions.
Verdict Prover::verdict_within(int depth, bool value_only) {
  const int horizon = std::clamp(depth, 0, max_horizon);
  const bool finished = deepen(horizon) && test(win_in(horizon)) && test(loss_in(horizon) + 1);
  if (bounds_.lower >= win_in(horizon) || bounds_.upper <= loss_in(horizon)) {
    if (!value_only) find_distance();
    return verdict(value_only);
  }
  if (!finished) return verdict(value_only);
  if (ends_within(horizon, *budget_) && test(any_win) && test(drawn) &&
      bounds_ == Bounds::exactly(drawn)) {
    return Verdict::of(Value::draw);
  }
  return {.distance = {}, .no_result_within = horizon};
}

Verdict Prover::verdict(bool value_only) const {
  Verdict verdict{value_of(bounds_.lower), value_of(bounds_.upper), {}, {}};
  const int distance = distance_of(bounds_.lower);
  if (!knows_value(bounds_)) {
    verdict.no_result_within = quiet_plies(bounds_);
  } else if (bounds_.is_exact() && distance <= (value_only ? 0 : max_horizon)) {
    verdict.distance = distance;
  }
  return verdict;
}

}  // namespace solve::search
