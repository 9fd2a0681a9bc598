// How threads share one search. All of them start at the root, and each shows the others the path
// that it is on. Once a node's first move has failed, a thread puts off the moves that another is
// searching. A thread that settles a node tells those who are still inside it.
//
// Everything here is a hint. Proofs pass only through the table.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <vector>

namespace solve::search {

class Crew {
 public:
  /// Threads split the work only this near the root.
  static constexpr int shared_plies = 128;
  static constexpr int no_news = shared_plies;

  class Seat {
   public:
    void enter(int ply, std::uint64_t hash) {
      if (ply < shared_plies) path_[ply].store(hash, std::memory_order_relaxed);
    }
    void leave(int ply) { enter(ply, 0); }

    bool has_news() const { return news_.load(std::memory_order_relaxed) != no_news; }
    /// The ply of a node on this path that another thread has settled.
    int take_news() { return news_.exchange(no_news); }

   private:
    friend Crew;
    alignas(64) std::array<std::atomic<std::uint64_t>, shared_plies> path_{};
    alignas(64) std::atomic<int> news_{no_news};
  };

  explicit Crew(int threads) : seats_(threads) {}

  int size() const { return static_cast<int>(seats_.size()); }
  Seat& seat(int index) { return seats_[index]; }

  /// Whether a thread other than `own` is inside the node.
  bool is_busy(const Seat& own, int ply, std::uint64_t hash) const;
  void announce(const Seat& own, int ply, std::uint64_t hash);

 private:
  std::vector<Seat> seats_;
};

}  // namespace solve::search
