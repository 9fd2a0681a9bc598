#pragma once

#include <algorithm>
#include <optional>

#include "tests/coucou/second_prover/rules.hpp"

namespace second_prover {

// As a number of plies: no limit at all.
inline constexpr int unlimited = 126;

// What is known of positions. A full bucket forgets the entry that was the least work.
class Table {
 public:
  struct Entry {
    std::uint64_t mine : 30 = 0, theirs : 30 = 0, attacking : 1 = 0;
    std::uint64_t served : 30 = 0, my_reserve : 6 = 0, their_reserve : 6 = 0;
    std::uint64_t wins_within : 7 = unlimited + 1, needs_at_least : 7 = 0;
    std::uint64_t work : 6 = 0;  // The bit width of a node count; 0 in an unused entry.

    bool holds(const Position& p) const {
      return mine == p.mine && theirs == p.theirs && served == p.served &&
             my_reserve == p.my_reserve && their_reserve == p.their_reserve &&
             attacking == p.attacking;
    }
  };

  explicit Table(std::size_t mib) : buckets_((mib << 20) / sizeof(Bucket)) {}

  void prefetch(const Position& p) const { __builtin_prefetch(&buckets_[index_of(p)]); }

  std::optional<bool> find(const Position& p, int plies) const {
    for (const Entry& entry : buckets_[index_of(p)].entries) {
      if (entry.holds(p) && plies >= entry.wins_within) return true;
      if (entry.holds(p) && plies < entry.needs_at_least) return false;
    }
    return std::nullopt;
  }

  void store(const Position& p, int plies, bool wins, std::uint64_t nodes) {
    auto& entries = buckets_[index_of(p)].entries;
    auto entry = std::ranges::find_if(entries, [&](const Entry& e) { return e.holds(p); });
    if (entry == entries.end()) {
      entry = std::ranges::min_element(entries, {}, [](const Entry& e) { return int(e.work); });
      *entry = {
          p.mine, p.theirs, p.attacking, p.served, Cells(p.my_reserve), Cells(p.their_reserve)};
    }
    if (wins) entry->wins_within = plies;
    if (!wins) entry->needs_at_least = plies + 1;
    entry->work = std::max<int>(entry->work, std::bit_width(nodes));
  }

 private:
  struct alignas(64) Bucket {
    std::array<Entry, 4> entries;
  };

  std::size_t index_of(const Position& p) const {
    const std::uint64_t cells = mix(std::uint64_t{p.mine} << 32 | p.theirs);
    const int rest = p.my_reserve << 7 | p.their_reserve << 1 | p.attacking;
    return (mix(cells + (std::uint64_t{p.served} << 13 | rest)) >> 32) * buckets_.size() >> 32;
  }

  std::vector<Bucket> buckets_;
};

}  // namespace second_prover
