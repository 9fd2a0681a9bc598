// Finds every key that play can reach, stage by stage, in parallel and without locks: threads
// first expand positions, then each files the successors of its own shards.
#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "solver/budget.hpp"
#include "solver/parallel.hpp"
#include "solver/state.hpp"

namespace solve {

template <Game G>
int stage_of(const G& game, const PositionOf<G>& position) {
  if constexpr (HasStages<G>) return game.stage(position);
  return 0;
}

/// A key, with a real position that has it.
template <Game G>
struct KeyedPosition {
  KeyOf<G> key;
  PositionOf<G> position;
};

template <Game G>
struct DiscoveredStage {
  int stage = 0;
  /// By rising hash of the key, then by the key's bytes. The same at any thread count.
  std::vector<KeyedPosition<G>> entries;
  /// The later stages that a move leads to.
  std::set<int> next_stages;
};

/// Throws ResourceError, saying how far the discovery got.
[[noreturn]] void throw_too_many_keys(std::uint64_t keys, std::uint64_t memory);

template <Game G>
class Discovery {
  using Position = PositionOf<G>;
  using Entry = KeyedPosition<G>;

 public:
  /// A stored key, its place in the directory and its cell.
  static constexpr std::uint64_t stored_bytes = sizeof(Entry) + 6;

  Discovery(const G& game, const Budget& budget) : game_(game), budget_(budget) {}

  /// By rising stage.
  std::vector<DiscoveredStage<G>> run(std::span<const State> roots) {
    for (const State& root : roots) {
      const Found found = describe(root.as<Position>());
      file(found, shards_[shard_of(found)]);
    }
    std::vector<DiscoveredStage<G>> stages;
    while (const std::optional<int> stage = lowest_open_stage()) {
      DiscoveredStage<G>& current = stages.emplace_back();
      current.stage = *stage;
      while (expand_new_positions(current)) continue;
      close(current);
    }
    return stages;
  }

 private:
  static constexpr int shard_bits = 5;
  static constexpr std::size_t shard_count = 1 << shard_bits;
  static constexpr std::size_t batch = 1 << 14;
  static constexpr std::size_t grain = 1 << 9;

  struct Found {
    Entry entry;
    int stage;
  };
  struct OpenStage {
    boost::unordered_flat_map<KeyOf<G>, std::uint32_t, ByBytes, ByBytes> places;
    std::vector<Entry> entries;
    std::size_t expanded = 0;
  };
  using Shard = std::map<int, OpenStage>;

  Found describe(const Position& position) const {
    const KeyOf<G> key = key_of(game_, position);
    if constexpr (HasKey<G>) {
      return {{key, position}, stage_of(game_, position)};
    } else {
      return {{key, key}, stage_of(game_, position)};
    }
  }

  static std::size_t shard_of(const Found& found) {
    return hash_of(found.entry.key) >> (64 - shard_bits);
  }

  // Shards and batches have fixed sizes and orders, so the position kept for a key is always the
  // same one.
  static void file(const Found& found, Shard& shard) {
    OpenStage& open = shard[found.stage];
    if (open.places.try_emplace(found.entry.key, open.entries.size()).second) {
      open.entries.push_back(found.entry);
    }
  }

  std::optional<int> lowest_open_stage() const {
    std::optional<int> lowest;
    for (const Shard& shard : shards_) {
      if (!shard.empty() && (!lowest || shard.begin()->first < *lowest)) {
        lowest = shard.begin()->first;
      }
    }
    return lowest;
  }

  /// False when none was left.
  bool expand_new_positions(DiscoveredStage<G>& current) {
    std::vector<Position> fresh;
    for (Shard& shard : shards_) {
      OpenStage& open = shard[current.stage];
      while (open.expanded < open.entries.size() && fresh.size() < batch) {
        fresh.push_back(open.entries[open.expanded++].position);
      }
    }
    std::vector<std::array<std::vector<Found>, shard_count>> found(fresh.size() / grain + 1);
    parallel_ranges(fresh.size(), grain, [&](std::uint64_t begin, std::uint64_t end) {
      for (std::uint64_t i = begin; i < end; ++i) {
        if (game_.result(fresh[i])) continue;
        game_.moves(fresh[i], [&](typename G::Move move) {
          const Found next = describe(game_.play(fresh[i], move));
          found[begin / grain][shard_of(next)].push_back(next);
        });
      }
    });
    std::array<std::set<int>, shard_count> next_stages;
    const std::uint64_t shards_a_task = fresh.size() < grain ? shard_count : 1;
    parallel_ranges(shard_count, shards_a_task, [&](std::uint64_t begin, std::uint64_t end) {
      for (std::uint64_t shard = begin; shard < end; ++shard) {
        for (const auto& by_shard : found) {
          for (const Found& next : by_shard[shard]) {
            file(next, shards_[shard]);
            if (next.stage != current.stage) next_stages[shard].insert(next.stage);
          }
        }
      }
    });
    for (std::set<int>& stages : next_stages) current.next_stages.merge(stages);
    if (!current.next_stages.empty() && *current.next_stages.begin() < current.stage) {
      throw std::logic_error("a move lowers the game's stage; run selftest");
    }
    check_budget();
    return !fresh.empty();
  }

  void close(DiscoveredStage<G>& current) {
    std::array<std::vector<Entry>, shard_count> sorted;
    std::size_t total = 0;
    for (std::size_t shard = 0; shard < shard_count; ++shard) {
      sorted[shard] = std::move(shards_[shard][current.stage].entries);
      shards_[shard].erase(current.stage);
      total += sorted[shard].size();
    }
    parallel_each(shard_count, [&](std::uint64_t shard) {
      std::sort(sorted[shard].begin(), sorted[shard].end(), [](const Entry& a, const Entry& b) {
        const std::uint64_t first = hash_of(a.key);
        const std::uint64_t second = hash_of(b.key);
        return first != second ? first < second : std::memcmp(&a.key, &b.key, sizeof a.key) < 0;
      });
    });
    current.entries.reserve(total);
    for (std::vector<Entry>& entries : sorted) {
      current.entries.insert(current.entries.end(), entries.begin(), entries.end());
      entries = {};
    }
    closed_keys_ += total;
  }

  void check_budget() const {
    std::uint64_t keys = closed_keys_;
    std::uint64_t bytes = closed_keys_ * stored_bytes;
    for (const Shard& shard : shards_) {
      for (const auto& [stage, open] : shard) {
        keys += open.entries.size();
        bytes += open.entries.capacity() * sizeof(Entry) +
                 open.places.bucket_count() * (sizeof(*open.places.begin()) + 1);
      }
    }
    // All shards double at about the same time, so leave room for that.
    const std::uint64_t open_bytes = bytes - closed_keys_ * stored_bytes;
    if (bytes + open_bytes > budget_.memory) throw_too_many_keys(keys, budget_.memory);
    budget_.check();
    budget_.report("finding positions", keys, 0);
  }

  const G& game_;
  const Budget& budget_;
  std::array<Shard, shard_count> shards_;
  std::uint64_t closed_keys_ = 0;
};

}  // namespace solve
