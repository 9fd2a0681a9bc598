// Divides one search among threads, as ABDADA does. Every thread starts at the root and publishes
// the path that it is on, so that the others can put off the moves that it is searching.
//
// The table gives only hints. Proved results pass through the transposition table.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <vector>

namespace solve::search {

class BusyTable {
 public:
  /// Threads divide the work only this near the root.
  static constexpr int shared_plies = 128;

  /// The hashes of the nodes that one thread is searching, by ply.
  class Path {
   public:
    void enter(int ply, std::uint64_t hash) {
      if (ply < shared_plies) hashes_[ply].store(hash, std::memory_order_relaxed);
    }
    void leave(int ply) { enter(ply, 0); }

    bool has_cutoff() const { return cutoff_.load(std::memory_order_relaxed) != shared_plies; }
    /// The ply of a node on this path that another thread has settled.
    int take_cutoff() { return cutoff_.exchange(shared_plies); }

   private:
    friend BusyTable;
    bool has(int ply, std::uint64_t hash) const {
      return ply < shared_plies && hashes_[ply].load(std::memory_order_relaxed) == hash;
    }

    alignas(64) std::array<std::atomic<std::uint64_t>, shared_plies> hashes_{};
    alignas(64) std::atomic<int> cutoff_{shared_plies};
  };

  explicit BusyTable(int threads) : paths_(threads) {}

  int size() const { return static_cast<int>(paths_.size()); }
  Path& path(int thread) { return paths_[thread]; }

  /// Whether another thread is searching the node.
  [[gnu::noinline]] bool is_busy(const Path& own, int ply, std::uint64_t hash) const {
    return std::ranges::any_of(
        paths_, [&](const Path& path) { return &path != &own && path.has(ply, hash); });
  }

  /// Tells the other threads that are searching the node that it is settled.
  [[gnu::noinline]] void cut_off(const Path& own, int ply, std::uint64_t hash) {
    for (Path& path : paths_) {
      if (&path != &own && path.has(ply, hash) && ply < path.cutoff_) path.cutoff_ = ply;
    }
  }

 private:
  std::vector<Path> paths_;
};

}  // namespace solve::search
