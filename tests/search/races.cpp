// Runs the shared tables and the searches on many threads, under ThreadSanitizer or ASan.
#include <atomic>
#include <cstdio>
#include <thread>
#include <vector>

#include "games/coucou/engines/endgame.hpp"
#include "solver/search/alpha_beta.hpp"
#include "solver/search/weak/worker.hpp"

namespace solve::search {
namespace {

constexpr int threads = 8;

template <class Work>
void on_all_threads(Work work) {
  std::vector<std::jthread> running;
  running.reserve(threads);
  for (int thread = 0; thread < threads; ++thread) running.emplace_back(work, thread);
}

/// All threads fight over two buckets. The keys share their words in every way, so an entry pieced
/// together from two stores would pass for a third key, and give the wrong score for it.
bool table_is_never_torn() {
  HashTable<3> table(256);
  std::atomic<int> hits = 0;
  std::atomic<int> wrong = 0;
  on_all_threads([&](int thread) {
    for (int step = 0; step < 20000; ++step) {
      const std::uint64_t number = hash_of(std::array{thread, step}) % 27;
      const HashTable<3>::Key key = {number % 3, number / 3 % 3, number / 9};
      const Bounds truth = Bounds::exactly(static_cast<Score>(number));
      const Bounds found = table.probe(key, HashTable<3>::hash(key));
      if (found == truth) ++hits;
      if (found != truth && found != Bounds{-won, won}) ++wrong;
      table.store(key, HashTable<3>::hash(key), truth, step);
    }
  });
  return hits > 0 && wrong == 0;
}

/// Nim with four heaps, one a byte. The mover loses if their exclusive or is zero.
struct Nim {
  using Node = std::uint32_t;
  static constexpr Tuning tuning{.history_weight = 100};

  bool can_loop() const { return false; }
  Node root(const State& state) const { return state.as<Node>(); }
  Bounds bounds(Node heaps) const { return heaps == 0 ? Bounds::exactly(loss_in(0)) : Bounds{}; }
  Node key(Node heaps) const { return heaps; }
  template <class Visit>
  void expand(Node heaps, Visit visit) const {
    for (unsigned shift = 0; shift < 32; shift += 8) {
      for (unsigned take = 1; take <= (heaps >> shift & 0xFF); ++take) {
        if (visit(heaps - (take << shift), Ordering{.label = shift + take})) return;
      }
    }
  }
};

bool workers_agree(Nim::Node heaps, bool is_win) {
  const Nim nim;
  TranspositionTable<Nim> table(nim, 1 << 16);
  BusyTable busy(threads);
  std::atomic<int> right = 0;
  on_all_threads([&](int thread) {
    AlphaBeta<Nim> worker(nim, table, busy, thread);
    worker.start(heaps, any_win);
    while (!worker.advance(64)) std::this_thread::yield();
    if ((worker.result() >= any_win) == is_win) ++right;
  });
  return right == threads;
}

using CoucouWorker = WeakWorker<coucou::WeakTree>;

/// As above, for the weak solver's table and Coucou's keys. Each variant has one result.
bool weak_table_is_never_torn() {
  using Key = coucou::WeakTree::Key;
  CoucouWorker::Table table(128);
  std::atomic<int> hits = 0;
  std::atomic<int> wrong = 0;
  on_all_threads([&](int thread) {
    for (int step = 0; step < 10000; ++step) {
      const auto number = static_cast<std::uint32_t>(hash_of(std::array{thread, step}) % 27);
      const std::uint64_t variant = (number < 18 ? 0 : Key::numbered) | (1U << number / 9);
      const auto address = table.address({{number % 3}, number / 3 % 3, variant});
      const bool truth = hash_of(number) % 2 == 0;
      if (const auto found = table.probe(address)) ++(found->succeeds == truth ? hits : wrong);
      table.store(address, {truth, 0}, step);
    }
  });
  return hits > 0 && wrong == 0;
}

/// On square Coucou, threads that share a small table prove what one thread proves alone.
bool weak_workers_agree(std::uint64_t seed) {
  const coucou::Coucou game(Rules(coucou::Coucou::info().options));
  const coucou::WeakTree tree(game);
  Random random(seed);
  auto root = tree.root(State::of(game.start()), true);
  while (root.empty > 13) {
    std::vector<coucou::WeakTree::Node> children;
    tree.expand(root, [&](const auto& child) {
      children.push_back(child);
      return false;
    });
    root = random.pick(children);
  }
  root.stand.own_reserve = root.stand.enemy_reserve = 7;
  CoucouWorker::Shared alone(tree, 1 << 17, 1);
  CoucouWorker::Shared shared(tree, 1 << 12, threads);
  const std::optional<bool> truth = CoucouWorker(alone, 0).search(root, {}, 1 << 30);
  std::atomic<int> right = 0;
  on_all_threads([&](int thread) {
    if (CoucouWorker(shared, thread).search(root, {}, 1 << 30) == truth) ++right;
  });
  return truth && right == threads;
}

}  // namespace
}  // namespace solve::search

int main() {
  using namespace solve::search;
  int failures = 0;
  const auto check = [&](const char* name, bool passed) {
    std::printf("%s: %s\n", name, passed ? "ok" : "WRONG");
    failures += passed ? 0 : 1;
  };
  check("table", table_is_never_torn());
  check("alpha-beta", workers_agree(0x07060504, false) && workers_agree(0x07060505, true));
  check("weak table", weak_table_is_never_torn());
  check("weak solver", weak_workers_agree(1) && weak_workers_agree(2));
  return failures;
}
