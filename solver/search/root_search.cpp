#include "solver/search/root_search.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "solver/base/parallel.hpp"

namespace solve::search {
namespace {

/// Nodes between looks at the clock, the table's load and the other threads.
constexpr std::uint64_t slice_nodes = 512;
/// A test that ends within this many nodes wakes no other thread.
constexpr std::uint64_t solo_nodes = 1024;
constexpr std::uint64_t nodes_between_reports = 1 << 16;
/// Iterative deepening takes turns with a search that has no horizon. The one that the game favours
/// starts with this many times the nodes of the other.
constexpr double favoured_share = 64;
constexpr double first_turn_nodes = 512;
/// A search of fewer nodes would not repay the weak solver's setup and learning.
constexpr std::uint64_t small_search_nodes = 1 << 15;
/// Deepening keeps its share for this many nodes.
constexpr std::uint64_t patient_nodes = 1 << 20;
/// After that, each turn of deepening that finds no result divides its share by this.
constexpr double fall_of_share = 16;
constexpr double plies_for_an_equal_share = 10;

Value value_of(Score score) {
  return score > drawn ? Value::win : score < drawn ? Value::loss : Value::draw;
}

bool has_no_horizon(Score target) { return target == drawn || target == any_win; }

bool knows_value(Bounds bounds) { return value_of(bounds.lower) == value_of(bounds.upper); }

/// Crossed bounds settle every target, so the loops that narrow them would never end.
void require_uncrossed(Bounds bounds) {
  if (bounds.lower > bounds.upper)
    throw Contradiction("the search finds two values for a position");
}

/// The plies within which neither side can force a win, while the value is open.
int quiet_plies(Bounds bounds) { return distance_of(std::max(bounds.upper, -bounds.lower)) - 1; }

/// A long search says what it has proved so far.
std::string progress_text(Bounds bounds) {
  if (knows_value(bounds)) return fmt::format("a {}; searching", name_of(value_of(bounds.lower)));
  if (quiet_plies(bounds) == 0) return "searching";
  return fmt::format("no forced result within {} plies; searching", quiet_plies(bounds));
}

}  // namespace

Verdict RootSearch::evaluate(const State& state, const Question& question, const Budget& budget) {
  begin(state, budget);
  if (question.depth) return verdict_within(*question.depth, question.value_only);
  if (find_value() && !question.value_only) find_distance();
  return verdict(question.value_only);
}

std::optional<bool> RootSearch::is_at_most(const State& state, Outcome bound,
                                           const Budget& budget) {
  if (!bound.exists()) return false;
  begin(state, budget);
  const Score score = score_of(bound);
  prove(score + 1);
  if (bounds_.lower > score) return false;
  if (bounds_.upper > score) return std::nullopt;
  if (score == drawn || bound.distance() <= max_horizon) return true;
  // Scores do not tell distances past the horizon apart.
  prove(score);
  return bounds_.upper < score ? std::optional(true) : std::nullopt;
}

std::optional<bool> RootSearch::holds(const State& state, bool our_turn, const Budget& budget) {
  begin(state, budget);
  if (!prove(our_turn ? drawn : any_win)) return std::nullopt;
  return our_turn ? bounds_.lower >= drawn : bounds_.upper <= drawn;
}

std::optional<std::size_t> RootSearch::one_that_reaches(std::span<const AndOrNode> nodes, Goal goal,
                                                        const Budget& budget) {
  const auto found = weak_solver_ && !can_loop()
                         ? weak_solver_->one_that_reaches(nodes, goal, budget)
                         : std::nullopt;
  return found ? found : Oracle::one_that_reaches(nodes, goal, budget);
}

bool RootSearch::was_inside(const State& state, bool our_turn) const {
  return weak_solver_ ? weak_solver_->was_inside(state, our_turn) : is_searching(state);
}

void RootSearch::take_as_proved(const State& state, bool our_turn, bool holds) {
  if (WeakSolver* solver = weak_solver()) solver->take_as_proved(state, our_turn, holds);
  if (set_root(state).is_exact()) return;
  const Score target = our_turn ? drawn : any_win;
  store_root_bounds(holds == our_turn ? Bounds{target, won} : Bounds{-won, target - 1});
}

void RootSearch::receive(const SearchUpdate& update) {
  if (WeakSolver* solver = weak_solver()) solver->receive(update);
}

SearchUpdate RootSearch::take_update() {
  return weak_solver_ ? weak_solver_->take_update() : SearchUpdate{};
}

std::uint64_t RootSearch::nodes() const {
  return nodes_ + nodes_of_old_weak_solvers_ + (weak_solver_ ? weak_solver_->nodes() : 0);
}

void RootSearch::change_subject() {
  if (age(keys_)) keys_ = 0;
  if (can_loop()) weak_solver_has_failed_ = false;
}

void RootSearch::forget() {
  clear();
  keys_ = 0;
  drop_weak_solver();
}

WeakSolver* RootSearch::weak_solver() {
  if (std::exchange(weak_solver_is_for_loops_, can_loop()) != can_loop()) {
    drop_weak_solver();
    weak_solver_has_failed_ = false;
  }
  if (!weak_solver_ && make_weak_solver_ && !weak_solver_has_failed_) {
    // Where play can loop, deepening goes on beside the weak solver, and needs more of the memory.
    const std::uint64_t kept = memory_ / (can_loop() ? 2 : 4);
    weak_solver_ = make_weak_solver_(memory_ - kept, can_loop());
    weak_solver_has_failed_ = !weak_solver_;
    weak_solver_is_new_ = true;
    if (weak_solver_) limit_table(kept);
  }
  return weak_solver_.get();
}

void RootSearch::drop_weak_solver() {
  if (weak_solver_) nodes_of_old_weak_solvers_ += weak_solver_->nodes();
  weak_solver_.reset();
  limit_table(memory_);
}

bool RootSearch::solve_weakly(Score target, const Budget& budget) {
  if (bounds_.settle(target)) return true;
  const bool mover_defends = target == drawn;
  const std::optional<bool> holds = weak_solver_->holds(root_, mover_defends, budget);
  if (holds) {
    bounds_.narrow(holds == mover_defends ? Bounds{target, won} : Bounds{-won, target - 1});
    require_uncrossed(bounds_);
  } else if (weak_solver_->has_given_up()) {
    drop_weak_solver();
    // Earlier questions may have filled its memory, so a new one gets another try.
    weak_solver_has_failed_ = weak_solver_is_new_;
    return weak_solver() != nullptr && solve_weakly(target, budget);
  }
  return holds.has_value();
}

bool RootSearch::prove(Score target) {
  if (!has_no_horizon(target)) return test(target);
  const std::uint64_t small = favours_deepening() ? patient_nodes : small_search_nodes;
  const std::uint64_t node_limit = make_weak_solver_ ? nodes_ + small : no_limit;
  if (!can_loop() && !weak_solver_ && test(target, node_limit)) return true;
  // With no time, the weak solver still tells what it remembers.
  if (budget_->expired())
    return weak_solver_ ? solve_weakly(target, *budget_) : bounds_.settle(target);
  if (!can_loop() && weak_solver() != nullptr && solve_weakly(target, *budget_)) return true;
  // Alpha-beta stops if it finds out that play can loop.
  if (!can_loop() && test(target)) return true;
  return can_loop() && prove_with_loops({target});
}

// Deepening finds wins, and the weak solver finds draws. They take turns, and the longer deepening
// has found nothing, the more of the time the weak solver gets.
bool RootSearch::prove_with_loops(std::initializer_list<Score> targets) {
  const auto is_settled = [&] {
    return std::ranges::all_of(targets, [&](Score target) { return bounds_.settle(target); });
  };
  const std::uint64_t nodes_at_first = nodes_;
  std::chrono::duration<double> taken{};
  for (auto turn = static_cast<std::uint64_t>(first_turn_nodes);
       !is_settled() && !budget_->expired(); turn *= 2) {
    const int plies = quiet_plies(bounds_);
    const bool is_last = plies >= max_horizon;
    const bool is_small = nodes_ - nodes_at_first < small_search_nodes;
    if ((weak_solver_ || is_last || !is_small) && weak_solver() != nullptr) {
      const double share = std::clamp(plies / plies_for_an_equal_share, 0.5, 8.0);
      const Budget own = is_last ? *budget_ : budget_->turn(share * taken.count());
      for (const Score target : targets) {
        if (!solve_weakly(target, own)) break;
      }
    }
    if (is_last) break;
    const auto start = Budget::Clock::now();
    const std::uint64_t node_limit = make_weak_solver_ ? nodes_ + turn : no_limit;
    while (!is_settled() && quiet_plies(bounds_) < max_horizon) {
      if (!deepen(quiet_plies(bounds_) + 1, node_limit)) break;
    }
    taken = Budget::Clock::now() - start;
  }
  return is_settled();
}

void RootSearch::begin(const State& state, const Budget& budget) {
  budget_ = &budget;
  root_ = state;
  weak_solver_is_new_ = false;
  bounds_ = set_root(state);
  if (!bounds_.is_exact()) bounds_.narrow(stored_root_bounds());
  require_uncrossed(bounds_);
}

bool RootSearch::test(Score target, std::uint64_t node_limit) {
  if (bounds_.settle(target)) return true;
  std::atomic<Score> result = unsettled;
  std::atomic<bool> paused = false;
  const bool expects_no_loop = !can_loop() && has_no_horizon(target);
  const auto must_stop = [&] {
    return nodes_ >= node_limit || budget_->expired() || (expects_no_loop && can_loop());
  };
  const auto work = [&](std::uint64_t thread, std::uint64_t pause_at) {
    while (!paused) {
      const Slice slice = run(static_cast<int>(thread), slice_nodes);
      const std::uint64_t nodes = nodes_ += slice.nodes;
      const std::uint64_t keys = keys_ += slice.new_keys;
      if (slice.result) result = *slice.result;
      if (slice.result || nodes >= pause_at || should_grow(keys) || must_stop()) paused = true;
      if (nodes % nodes_between_reports < slice.nodes) {
        budget_->report(progress_text(bounds_), nodes, 0);
      }
    }
  };

  const int threads = thread_count();
  const std::uint64_t solo_until = threads == 1 ? no_limit : nodes_ + solo_nodes;
  start_workers(threads, target);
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
  require_uncrossed(bounds_);
  return true;
}

bool RootSearch::deepen(int horizon, std::uint64_t node_limit) {
  while (!knows_value(bounds_) && quiet_plies(bounds_) < horizon) {
    const int plies = quiet_plies(bounds_) + 1;
    if (!test(win_in(plies), node_limit) || !test(loss_in(plies) + 1, node_limit)) return false;
  }
  return true;
}

// Deepening finds quick wins, and leaves something proved if the budget ends. It takes turns with
// the two questions that have no horizon; the tables let each pick up where it stopped. Only those
// questions can prove a draw, so they get ever more of the time while deepening finds nothing.
bool RootSearch::find_value() {
  const std::uint64_t nodes_at_first = nodes_;
  double share = favours_deepening() ? favoured_share : 1 / favoured_share;
  for (double turn = first_turn_nodes; !knows_value(bounds_) && !budget_->expired(); turn *= 2) {
    if (can_loop()) return prove_with_loops({any_win, drawn});
    const auto nodes_for = [&](double part) {
      return nodes_ + static_cast<std::uint64_t>((favoured_share + 1) * turn * part / (1 + share));
    };
    const auto start = Budget::Clock::now();
    deepen(max_horizon, nodes_for(share));
    const std::chrono::duration<double> taken = Budget::Clock::now() - start;
    const std::uint64_t spent = nodes_ - nodes_at_first;
    const bool is_small = spent < (favours_deepening() ? patient_nodes : small_search_nodes);
    if (knows_value(bounds_) || (is_small && !weak_solver_) || weak_solver() == nullptr) {
      const std::uint64_t node_limit = nodes_for(1);
      if (test(any_win, node_limit)) test(drawn, node_limit);
      continue;
    }
    // The weak solver's nodes are of another size, so the clock measures its turn.
    const Budget own = budget_->turn(std::max(taken.count(), turn * 1e-7) / share);
    if (solve_weakly(any_win, own)) solve_weakly(drawn, own);
    if (spent >= patient_nodes) {
      share = std::max(share / fall_of_share, 1 / favoured_share);
    }
  }
  return knows_value(bounds_);
}

bool RootSearch::find_distance() {
  while (!bounds_.is_exact()) {
    if (favours_deepening() || can_loop()) {
      // Each further ply costs so much that bisection would overshoot.
      if (!test(bounds_.lower > drawn ? bounds_.upper : bounds_.lower + 1)) return false;
      continue;
    }
    // Halves the range, rounding to the shorter horizon, which is the cheaper.
    const int half = (bounds_.upper - bounds_.lower - 1) / 2;
    if (!test(bounds_.lower > drawn ? bounds_.upper - half : bounds_.lower + 1 + half))
      return false;
  }
  return true;
}

// The table and the game's bounds may prove more than the depth asks, by luck. That is left out,
// so that the answer depends on neither the threads nor earlier questions.
Verdict RootSearch::verdict_within(int depth, bool value_only) {
  const int horizon = std::clamp(depth, 0, max_horizon);
  const bool finished = deepen(horizon) && test(win_in(horizon)) && test(loss_in(horizon) + 1);
  if (bounds_.lower >= win_in(horizon) || bounds_.upper <= loss_in(horizon)) {
    if (!value_only) find_distance();
    return verdict(value_only);
  }
  if (!finished) return verdict(value_only);
  const auto settle = [&](Score target) { return can_loop() ? test(target) : prove(target); };
  if (ends_within(horizon, *budget_) && settle(any_win) && settle(drawn) &&
      bounds_ == Bounds::exactly(drawn)) {
    return Verdict::of(Value::draw);
  }
  return {.distance = {}, .no_result_within = horizon};
}

Verdict RootSearch::verdict(bool value_only) const {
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
