// The siege's transposition table, shared by all threads. A way of a bucket holds a whole board:
//
//   pieces:  bits 63-60: log4 of the work    59-30: the enemy's    29-0: the mover's
//   marks:   bit 31: the winner    30: the mover    29-0: the pieces that have served
//   stocks:  a set of reserves; or bit 63, with one pair that no set can hold in bits 15-0
//
// Zeroed memory holds no reserves, and so is an empty table.
#pragma once

#include <algorithm>
#include <bit>

#include "games/coucou/engines/siege/ground.hpp"
#include "solver/search/buckets.hpp"

namespace solve::coucou::siege {

class Findings {
 public:
  struct Address {
    std::uint64_t pieces;
    std::uint32_t marks;
    /// The node's own pair.
    Stocks stocks;
    std::uint64_t hash;

    friend bool operator==(const Address&, const Address&) = default;
  };

  Findings(const Ground& ground, std::uint64_t memory) : ground_(ground), buckets_(memory) {}

  /// Also starts to fetch the entry.
  Address address(const Node& node) const {
    const auto [own, enemy, served] = ground_.key(node);
    Address address{std::uint64_t{enemy} << 30 | own,
                    served | static_cast<std::uint32_t>(node.mover) << 30, node.stocks(), 0};
    if (address.stocks == 0) {
      address.stocks = lone_pair | node.stand.own_reserve << 8 | node.stand.enemy_reserve;
    }
    address.hash = hash(address.pieces, address.marks, address.stocks);
    buckets_.prefetch(address.hash);
    return address;
  }

  std::optional<Finding> probe(const Address& address) const {
    Bucket& bucket = buckets_.of(address.hash);
    const std::uint32_t version = search::shared_read(bucket.version);
    for (std::size_t way = 0; way < Bucket::ways; ++way) {
      const std::uint32_t marks = search::shared_read(bucket.marks[way]);
      const Stocks stocks = search::shared_read(bucket.stocks[way]);
      if ((search::shared_read(bucket.pieces[way]) & board_bits) != address.pieces ||
          (marks & ~winner_bit) != address.marks || !can_merge(stocks, address.stocks) ||
          (stocks & address.stocks) == 0) {
        continue;
      }
      if (!search::is_unchanged(bucket.version, version)) break;
      return Finding{static_cast<Side>(marks >> 31), (stocks & lone_pair) != 0 ? 0 : stocks};
    }
    return std::nullopt;
  }

  /// A new board replaces the one that took the least work. Returns whether it is new.
  bool store(const Address& address, Finding finding, std::uint64_t work) {
    Bucket& bucket = buckets_.of(address.hash);
    const search::BucketLock lock(bucket.version);
    if (!lock) return false;
    const std::uint32_t marks = address.marks | static_cast<std::uint32_t>(finding.winner) << 31;
    Stocks stocks = address.stocks | ((address.stocks & lone_pair) != 0 ? 0 : finding.stocks);
    std::uint64_t pieces = address.pieces | std::min<std::uint64_t>(std::bit_width(work) / 2, 15)
                                                << 60;
    std::size_t choice = 0;
    bool is_new = true;
    for (std::size_t way = 0; way < Bucket::ways && is_new; ++way) {
      is_new = (bucket.pieces[way] & board_bits) != address.pieces || bucket.marks[way] != marks ||
               !can_merge(bucket.stocks[way], stocks);
      if (!is_new || bucket.pieces[way] < bucket.pieces[choice]) choice = way;
    }
    if (!is_new) {
      stocks |= bucket.stocks[choice];
      pieces = std::max(pieces, bucket.pieces[choice]);
    }
    search::shared_write(bucket.pieces[choice], pieces);
    search::shared_write(bucket.marks[choice], marks);
    search::shared_write(bucket.stocks[choice], stocks);
    return is_new;
  }

  bool should_grow(std::uint64_t keys) const { return buckets_.should_grow(keys); }
  void grow(const Budget& budget) { buckets_.grow(budget); }

 private:
  static constexpr Stocks lone_pair = Stocks{1} << 63;
  static constexpr std::uint64_t board_bits = low_bits<std::uint64_t>(60);
  static constexpr std::uint32_t winner_bit = 1U << 31;

  /// Both are sets, or they are the same lone pair.
  static bool can_merge(Stocks a, Stocks b) { return ((a | b) & lone_pair) == 0 || a == b; }

  static std::uint64_t hash(std::uint64_t pieces, std::uint32_t marks, Stocks stocks) {
    const std::uint64_t pair = (stocks & lone_pair) != 0 ? stocks << 32 : 0;
    return search::hash_key(std::array{pieces & board_bits, (marks & ~winner_bit) | pair});
  }

  struct alignas(64) Bucket {
    static constexpr std::size_t ways = 3;

    std::uint64_t hash_at(std::size_t way) const {
      return hash(pieces[way], marks[way], stocks[way]);
    }
    void copy_way(std::size_t way, Bucket& to) const {
      to.marks[way] = marks[way];
      to.pieces[way] = pieces[way];
      to.stocks[way] = stocks[way];
    }

    std::uint32_t version;
    std::array<std::uint32_t, ways> marks;
    std::array<std::uint64_t, ways> pieces;
    std::array<Stocks, ways> stocks;
  };

  const Ground& ground_;
  search::Buckets<Bucket> buckets_;
};

/// A move whose winner is not known yet.
struct OpenMove {
  Node node;
  /// Unused if the Endgame suits the node.
  Findings::Address address;
  /// About the logarithm of the work that it takes to win by this move.
  float penalty;
};

}  // namespace solve::coucou::siege
