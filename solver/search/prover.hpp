// The half of the search that does not depend on the game: which targets to test, in what order,
// on how many threads, and what the answers prove.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "solver/model/oracle.hpp"
#include "solver/model/score.hpp"
#include "solver/search/siege.hpp"

namespace solve::search {

/// Called when the first question needs a siege.
using SiegeMaker = std::function<std::unique_ptr<Siege>()>;

class Prover : public Oracle {
 public:
  explicit Prover(SiegeMaker make_siege) : make_siege_(std::move(make_siege)) {}

  Verdict evaluate(const State& state, const Question& question, const Budget& budget) final;
  std::optional<bool> is_at_most(const State& state, Outcome bound, const Budget& budget) final;
  std::optional<bool> holds(const State& state, bool our_turn, const Budget& budget) final;
  bool was_inside(const State& state, bool our_turn) const final;
  void take_as_proved(const State& state, bool our_turn, bool holds) final;
  void learn(const Lessons& lessons) final;
  Lessons give_lessons() final;
  std::uint64_t nodes() const final;
  void change_subject() final;
  void forget() final;

 protected:
  /// What a thread did in one stretch of a walk.
  struct Stretch {
    std::uint64_t nodes;
    std::uint64_t new_keys;
    /// Once the target is settled, the bound that settles it.
    std::optional<Score> result;
  };

  /// It may turn true in the middle of a walk.
  virtual bool can_loop() const = 0;
  virtual bool favours_deepening() const = 0;
  /// Returns what the game itself proves about the new root.
  virtual Bounds set_root(const State& state) = 0;
  virtual Bounds stored_root_bounds() const = 0;
  /// Whether every line from the root is decided within `plies`. False if the budget expires.
  virtual bool ends_within(int plies, const Budget& budget) const = 0;

  virtual void store_root_bounds(Bounds bounds) = 0;
  /// Whether the first thread's walk has stopped inside this child of the root.
  virtual bool has_stepped_into(const State& state) const = 0;

  virtual void start_walks(int threads, Score target) = 0;
  virtual Stretch walk(int thread, std::uint64_t nodes) = 0;

  virtual bool should_grow(std::uint64_t keys) const = 0;
  virtual void grow(const Budget& budget) = 0;
  virtual bool age(std::uint64_t keys) = 0;
  virtual void clear() = 0;

 private:
  static constexpr std::uint64_t no_limit = ~std::uint64_t{0};

  void begin(const State& state, const Budget& budget);
  /// Each of these narrows bounds_, and returns false if it stopped short: out of budget, or with
  /// nodes() at `node_limit`.
  bool test(Score target, std::uint64_t node_limit = no_limit);
  /// For the two targets with no horizon.
  bool besiege(Score target, const Budget& budget);
  bool deepen(int horizon, std::uint64_t node_limit = no_limit);
  bool find_value();
  bool find_distance();
  Siege& siege();

  Verdict verdict_within(int depth, bool value_only);
  Verdict verdict(bool value_only) const;

  SiegeMaker make_siege_;
  std::unique_ptr<Siege> siege_;
  std::uint64_t nodes_of_old_sieges_ = 0;
  const Budget* budget_ = nullptr;
  State root_{};
  Bounds bounds_;
  std::atomic<std::uint64_t> nodes_ = 0;
  std::atomic<std::uint64_t> keys_ = 0;
};

}  // namespace solve::search
