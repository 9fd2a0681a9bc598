// Makes an oracle that searches a game's tree. docs/search.md says how it works and what it proves.
#pragma once

#include <atomic>
#include <memory>
#include <utility>
#include <vector>

#include "solver/search/alpha_beta.hpp"
#include "solver/search/hooks.hpp"
#include "solver/search/root_search.hpp"
#include "solver/search/weak/packed_game.hpp"

namespace solve {
namespace search {

template <Tree T>
class Searcher final : public RootSearch {
 public:
  Searcher(T tree, std::uint64_t memory, WeakSolverMaker make_weak_solver)
      : RootSearch(memory, std::move(make_weak_solver)),
        tree_(std::move(tree)),
        table_(tree_, memory) {}

 private:
  using Node = typename T::Node;
  using Key = decltype(std::declval<const T&>().key(std::declval<Node>()));

  /// Every line from the node with this key ends within `plies`.
  struct Ending {
    Key key{};
    int plies = max_horizon + 1;
  };

  bool can_loop() const override {
    return FindsLoops<T> ? met_long_line_.load() : tree_.can_loop();
  }

  bool favours_deepening() const override { return T::tuning.favours_deepening; }

  Bounds set_root(const State& state) override {
    root_ = tree_.root(state);
    return tree_.bounds(root_);
  }

  Bounds stored_root_bounds() const override { return table_.probe(table_.address(root_), drawn); }

  void store_root_bounds(Bounds bounds) override {
    table_.store(table_.address(root_), bounds, std::uint64_t{1} << 40);
  }

  bool is_searching(const State& state) const override {
    const Node* step = workers_.empty() ? nullptr : workers_[0]->first_step();
    const Node node = tree_.root(state);
    return step != nullptr && !tree_.bounds(node).is_exact() &&
           same_bytes(tree_.key(node), tree_.key(*step));
  }

  bool ends_within(int plies, const Budget& budget) const override {
    std::vector<Ending> endings;
    return ends_within(root_, plies, endings, budget);
  }

  bool ends_within(const Node& node, int plies, std::vector<Ending>& endings,
                   const Budget& budget) const {
    if (tree_.bounds(node).is_exact()) return true;
    if constexpr (LimitsLength<T>) return tree_.longest(node) <= plies;
    if (plies == 0 || budget.expired()) return false;
    constexpr std::size_t remembered = 1 << 14;
    const Key key = tree_.key(node);
    const std::size_t slot = hash_of(key) % remembered;
    if (!endings.empty() && same_bytes(endings[slot].key, key) && endings[slot].plies <= plies)
      return true;
    bool ends = true;
    tree_.expand(node, [&](const Node& next, Ordering /*ordering*/) {
      ends = ends && ends_within(next, plies - 1, endings, budget);
      return !ends;
    });
    if (!ends) return false;
    endings.resize(remembered);
    endings[slot] = {key, plies};
    return true;
  }

  void start_workers(int threads, Score target) override {
    if (busy_.size() != threads) {
      workers_.clear();
      busy_ = BusyTable(threads);
      for (int thread = 0; thread < threads; ++thread) {
        workers_.push_back(std::make_unique<AlphaBeta<T>>(tree_, table_, busy_, thread));
      }
    }
    for (const auto& worker : workers_) worker->start(root_, target);
  }

  Slice run(int thread, std::uint64_t nodes) override {
    AlphaBeta<T>& worker = *workers_[thread];
    const std::uint64_t before = worker.nodes();
    const bool settled = worker.advance(nodes);
    if (FindsLoops<T> && worker.depth() > max_horizon) met_long_line_ = true;
    return {worker.nodes() - before, worker.take_new_keys(),
            settled ? std::optional(worker.result()) : std::nullopt};
  }

  bool should_grow(std::uint64_t keys) const override { return table_.entries().should_grow(keys); }
  void grow(const Budget& budget) override { table_.entries().grow(budget); }
  bool age(std::uint64_t keys) override { return table_.entries().age(keys); }
  void limit_table(std::uint64_t bytes) override { table_.entries().limit(bytes); }
  void clear() override {
    table_.entries().clear();
    for (const auto& worker : workers_) worker->forget();
  }

  T tree_;
  TranspositionTable<T> table_;
  BusyTable busy_{0};
  std::vector<std::unique_ptr<AlphaBeta<T>>> workers_;
  Node root_{};
  std::atomic<bool> met_long_line_ = false;
};

/// For a game's own `searcher(memory)`.
template <Tree T>
std::unique_ptr<Oracle> make_tree_searcher(T tree, std::uint64_t memory,
                                           WeakSolverMaker make_weak_solver = {}) {
  return std::make_unique<Searcher<T>>(std::move(tree), memory, std::move(make_weak_solver));
}

}  // namespace search

/// An oracle that searches, on the threads of the caller's arena. Its table takes memory only as
/// it fills, up to `memory` bytes. The game must outlive it.
template <Playable G>
std::unique_ptr<Oracle> make_searcher(const G& game, std::uint64_t memory) {
  if constexpr (requires { game.shelter(); }) {
    // A haven proves such a game's draws from far fewer positions than a closed set has.
    if (game.shelter()) return search::make_tree_searcher(search::GameTree<G>(game), memory);
  }
  return search::make_tree_searcher(search::GameTree<G>(game), memory,
                                    search::weak_solver_maker(game));
}

}  // namespace solve
