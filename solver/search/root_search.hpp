// Drives the search at the root, for any game: which targets to test, in what order, on how many
// threads, and what the answers prove.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>

#include "solver/model/oracle.hpp"
#include "solver/model/score.hpp"
#include "solver/search/weak/weak_solver.hpp"

namespace solve::search {

class RootSearch : public Oracle {
 public:
  /// Alpha-beta's table may take all of `memory` until a weak solver needs its share.
  RootSearch(std::uint64_t memory, WeakSolverMaker make_weak_solver)
      : memory_(memory), make_weak_solver_(std::move(make_weak_solver)) {}

  Verdict evaluate(const State& state, const Question& question, const Budget& budget) final;
  std::optional<bool> is_at_most(const State& state, Outcome bound, const Budget& budget) final;
  std::optional<bool> holds(const State& state, bool our_turn, const Budget& budget) final;
  std::optional<std::size_t> one_that_reaches(std::span<const AndOrNode> nodes, Goal goal,
                                              const Budget& budget) final;
  bool was_inside(const State& state, bool our_turn) const final;
  void take_as_proved(const State& state, bool our_turn, bool holds) final;
  void receive(const SearchUpdate& update) final;
  SearchUpdate take_update() final;
  std::uint64_t nodes() const final;
  void change_subject() final;
  void forget() final;

 protected:
  /// What one thread did in a short slice of its search.
  struct Slice {
    std::uint64_t nodes;
    std::uint64_t new_keys;
    /// Once the target is settled, the bound that settles it.
    std::optional<Score> result;
  };

  /// It may turn true during a search, which then stops.
  virtual bool can_loop() const = 0;
  virtual bool favours_deepening() const = 0;
  /// Returns what the game itself proves about the new root.
  virtual Bounds set_root(const State& state) = 0;
  virtual Bounds stored_root_bounds() const = 0;
  /// Whether every line from the root is decided within `plies`. False if the budget expires.
  virtual bool ends_within(int plies, const Budget& budget) const = 0;

  virtual void store_root_bounds(Bounds bounds) = 0;
  /// Whether the first thread's search stopped inside this child of the root.
  virtual bool is_searching(const State& state) const = 0;

  virtual void start_workers(int threads, Score target) = 0;
  virtual Slice run(int thread, std::uint64_t nodes) = 0;

  virtual bool should_grow(std::uint64_t keys) const = 0;
  virtual void grow(const Budget& budget) = 0;
  virtual bool age(std::uint64_t keys) = 0;
  virtual void clear() = 0;
  virtual void limit_table(std::uint64_t bytes) = 0;

 private:
  static constexpr std::uint64_t no_limit = ~std::uint64_t{0};

  void begin(const State& state, const Budget& budget);
  /// Each of these narrows bounds_, and returns false if it stopped short: out of budget, or with
  /// nodes() at `node_limit`.
  bool test(Score target, std::uint64_t node_limit = no_limit);
  /// As `test` with no limit, but it hands a large search with no horizon to the weak solver.
  bool prove(Score target);
  /// Settles targets with no horizon in a game that can loop.
  bool prove_with_loops(std::initializer_list<Score> targets);
  bool solve_weakly(Score target, const Budget& budget);
  bool deepen(int horizon, std::uint64_t node_limit = no_limit);
  bool find_value();
  bool find_distance();
  /// Makes it if need be. Null if the game has none, or if it has given up.
  WeakSolver* weak_solver();
  void drop_weak_solver();

  Verdict verdict_within(int depth, bool value_only);
  Verdict verdict(bool value_only) const;

  std::uint64_t memory_;
  WeakSolverMaker make_weak_solver_;
  std::unique_ptr<WeakSolver> weak_solver_;
  /// Whether the last weak solver was made for a game that can loop, and whether it is of no use.
  bool weak_solver_is_for_loops_ = false;
  bool weak_solver_has_failed_ = false;
  /// Whether it has served no earlier question.
  bool weak_solver_is_new_ = false;
  std::uint64_t nodes_of_old_weak_solvers_ = 0;
  const Budget* budget_ = nullptr;
  State root_{};
  Bounds bounds_;
  std::atomic<std::uint64_t> nodes_ = 0;
  std::atomic<std::uint64_t> keys_ = 0;
};

}  // namespace solve::search
