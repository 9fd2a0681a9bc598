// Finds every key that play can reach, stage by stage, in parallel and without locks: threads
// first expand positions, then each files the successors of its own shards. In a cluster, a
// successor first goes to the rank that holds its hash.
#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "solver/base/budget.hpp"
#include "solver/base/parallel.hpp"
#include "solver/jobs/cluster.hpp"
#include "solver/model/state.hpp"
#include "solver/retrograde/pace.hpp"
#include "solver/retrograde/shares.hpp"

namespace solve {

template <Playable G>
int stage_of(const G& game, const PositionOf<G>& position) {
  if constexpr (HasStages<G>) return game.stage(position);
  return 0;
}

/// A key, with a real position that has it.
template <Playable G>
struct KeyedPosition {
  KeyOf<G> key;
  PositionOf<G> position;
};

template <Playable G>
struct DiscoveredStage {
  int stage = 0;
  /// This rank's share, by rising hash of the key, then by the key's bytes.
  std::vector<KeyedPosition<G>> entries;
  Shares shares;
  /// The later stages that a move leads to.
  std::set<int> next_stages;
};

/// Throws ResourceError, saying how far the discovery got.
[[noreturn]] void throw_too_many_keys(std::uint64_t keys, std::uint64_t memory, int ranks);

/// The stages that any rank names.
std::set<int> stages_of_all(const std::set<int>& own, Cluster& cluster);

template <Playable G>
class Discovery {
  using Position = PositionOf<G>;
  using Entry = KeyedPosition<G>;

 public:
  /// A stored key, its place in the directory and its cell.
  static constexpr std::uint64_t stored_bytes = sizeof(Entry) + 6;

  Discovery(const G& game, const Budget& budget, Cluster& cluster)
      : game_(game),
        budget_(budget),
        cluster_(cluster),
        rank_(cluster.rank()),
        ranks_(cluster.size()),
        batch_bytes_(std::min(budget.memory / 8, most_batch_bytes)),
        pace_(batch_bytes_ / (ranks_ > 1 ? 8 : 2)) {}

  /// By rising stage.
  std::vector<DiscoveredStage<G>> run(std::span<const State> roots) {
    for (const State& root : roots) {
      const Found found = describe(root.as<Position>());
      const HashPlace place = place_of(found);
      if (place.rank == rank_) file(found, shards_[shard_of(place)]);
    }
    std::vector<DiscoveredStage<G>> stages;
    for (std::set<int> open; !(open = open_stages()).empty();) {
      DiscoveredStage<G>& current = stages.emplace_back();
      current.stage = *open.begin();
      while (expand_new_positions(current)) continue;
      close(current);
    }
    return stages;
  }

 private:
  static constexpr int shard_bits = 5;
  static constexpr std::size_t shard_count = 1 << shard_bits;
  static constexpr std::uint64_t most_batch_bytes = 32 << 20;
  /// Fewer positions than this are not worth a task for each shard.
  static constexpr std::size_t least_parallel_batch = 1 << 8;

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
  /// What one task has found.
  struct Harvest {
    std::array<std::vector<Found>, shard_count> by_shard;
    std::vector<Found> for_others;
    std::uint64_t size = 0;
  };

  Found describe(const Position& position) const {
    const KeyOf<G> key = key_of(game_, position);
    if constexpr (HasKey<G>) {
      return {{key, position}, stage_of(game_, position)};
    } else {
      return {{key, key}, stage_of(game_, position)};
    }
  }

  HashPlace place_of(const Found& found) const { return {hash_of(found.entry.key), ranks_}; }
  static std::size_t shard_of(HashPlace place) { return place.within >> (64 - shard_bits); }

  void keep(const Found& found, Harvest& harvest) const {
    const HashPlace place = place_of(found);
    ++harvest.size;
    (place.rank == rank_ ? harvest.by_shard[shard_of(place)] : harvest.for_others).push_back(found);
  }

  // Shards and batches keep their order, so the position kept for a key is the same one at any
  // thread count.
  static void file(const Found& found, Shard& shard) {
    OpenStage& open = shard[found.stage];
    if (open.places.try_emplace(found.entry.key, open.entries.size()).second) {
      open.entries.push_back(found.entry);
    }
  }

  std::set<int> open_stages() const {
    std::set<int> stages;
    for (const Shard& shard : shards_) {
      for (const auto& [stage, open] : shard) stages.insert(stage);
    }
    return stages_of_all(stages, cluster_);
  }

  /// False when none was left, on any rank.
  bool expand_new_positions(DiscoveredStage<G>& current) {
    std::vector<Position> fresh;
    for (Shard& shard : shards_) {
      OpenStage& open = shard[current.stage];
      while (open.expanded < open.entries.size() && fresh.size() < pace_.batch()) {
        fresh.push_back(open.entries[open.expanded++].position);
      }
    }
    const std::uint64_t grain = pace_.grain();
    std::vector<Harvest> harvests(fresh.size() / grain + 1);
    parallel_ranges(fresh.size(), grain, [&](std::uint64_t begin, std::uint64_t end) {
      for (std::uint64_t i = begin; i < end; ++i) {
        if (game_.result(fresh[i])) continue;
        game_.moves(fresh[i], [&](typename G::Move move) {
          keep(describe(game_.play(fresh[i], move)), harvests[begin / grain]);
        });
      }
    });
    std::uint64_t moves = 0;
    for (const Harvest& harvest : harvests) moves += harvest.size;
    pace_.learn(fresh.size(), moves * sizeof(Found));
    if (ranks_ > 1) swap_with_others(harvests);
    std::array<std::set<int>, shard_count> next_stages;
    const std::uint64_t shards_a_task = fresh.size() < least_parallel_batch ? shard_count : 1;
    parallel_ranges(shard_count, shards_a_task, [&](std::uint64_t begin, std::uint64_t end) {
      for (std::uint64_t shard = begin; shard < end; ++shard) {
        for (const Harvest& harvest : harvests) {
          for (const Found& next : harvest.by_shard[shard]) {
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
    cluster_.agree_on([&] { check_budget(); });
    return cluster_.most(fresh.size()) > 0;
  }

  void swap_with_others(std::vector<Harvest>& harvests) const {
    std::vector<std::vector<Found>> leaving(ranks_);
    for (const Harvest& harvest : harvests) {
      for (const Found& found : harvest.for_others) leaving[place_of(found).rank].push_back(found);
    }
    const std::vector<std::vector<Found>> arrived = cluster_.exchange(leaving);
    const std::size_t first = harvests.size();
    harvests.resize(first + ranks_);
    parallel_each(ranks_, [&](std::uint64_t rank) {
      for (const Found& found : arrived[rank]) keep(found, harvests[first + rank]);
    });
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
    current.shares = Shares(cluster_.gather(total));
    current.next_stages = stages_of_all(current.next_stages, cluster_);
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
    if (bytes + open_bytes + batch_bytes_ > budget_.memory)
      throw_too_many_keys(keys, budget_.memory, ranks_);
    budget_.check();
    budget_.report("finding positions", keys * ranks_, 0);
  }

  const G& game_;
  const Budget& budget_;
  Cluster& cluster_;
  int rank_;
  int ranks_;
  /// For the successors of one batch, with their vectors' spare room and their copies in the post.
  std::uint64_t batch_bytes_;
  Pace pace_;
  std::array<Shard, shard_count> shards_;
  std::uint64_t closed_keys_ = 0;
};

}  // namespace solve
