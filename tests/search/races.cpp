// Runs the table and the walkers on many threads, under ThreadSanitizer.
#include <atomic>
#include <cstdio>
#include <thread>
#include <vector>

#include "solver/search/walker.hpp"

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

bool walkers_agree(Nim::Node heaps, bool is_win) {
  const Nim nim;
  TranspositionTable<Nim> table(nim, 1 << 16);
  Crew crew(threads);
  std::atomic<int> right = 0;
  on_all_threads([&](int thread) {
    Walker<Nim> walker(nim, table, crew, thread);
    walker.start(heaps, any_win);
    while (!walker.advance(64)) std::this_thread::yield();
    if ((walker.result() >= any_win) == is_win) ++right;
  });
  return right == threads;
}

}  // namespace
}  // namespace solve::search

int main() {
  using namespace solve::search;
  const bool table = table_is_never_torn();
  const bool walkers = walkers_agree(0x07060504, false) && walkers_agree(0x07060505, true);
  std::printf("table: %s\nwalkers: %s\n", table ? "ok" : "WRONG", walkers ? "ok" : "WRONG");
  return table && walkers ? 0 : 1;
}
