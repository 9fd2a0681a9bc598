// The transposition table: the bounds that the search has proved, looked up by node.
#pragma once

#include <utility>

#include "solver/search/hash_table.hpp"
#include "solver/search/tree.hpp"

namespace solve::search {

/// The part of `bounds` that also holds in any game whose first `plies` plies are the same.
constexpr Bounds within_plies(Bounds bounds, int plies) {
  const Score far = win_in(plies + 1);
  return {bounds.lower > far ? bounds.lower : std::min(bounds.lower, -far),
          bounds.upper < -far ? bounds.upper : std::max(bounds.upper, far)};
}

/// Where a tree relaxes its keys, the part of a bound that holds for the relaxed key is stored
/// under that key. The exact key gets an entry only if the bound says more.
template <Tree T>
class TranspositionTable {
  using TreeKey = decltype(std::declval<const T&>().key(std::declval<typename T::Node>()));
  using Entries = HashTable<(sizeof(TreeKey) + 7) / 8>;

 public:
  struct Address {
    TreeKey key;
    /// Of the relaxed key, if there is one.
    std::uint64_t hash;
  };

  TranspositionTable(const T& tree, std::uint64_t memory) : tree_(tree), entries_(memory) {}

  Entries& entries() { return entries_; }
  const Entries& entries() const { return entries_; }

  /// Also starts to fetch the entry.
  Address address(const typename T::Node& node) const {
    Address address{tree_.key(node), 0};
    if constexpr (RelaxesKeys<T>) {
      address.hash = Entries::hash(Entries::key_from(tree_.relaxed(address.key).key));
    } else {
      address.hash = Entries::hash(Entries::key_from(address.key));
    }
    entries_.prefetch(address.hash);
    return address;
  }

  /// May leave out what is not needed to settle `target`.
  Bounds probe(const Address& address, [[maybe_unused]] Score target) const {
    const auto key = Entries::key_from(address.key);
    if constexpr (RelaxesKeys<T>) {
      const auto relaxed = tree_.relaxed(address.key);
      const Bounds shared = entries_.probe(Entries::key_from(relaxed.key), address.hash);
      // No exact entry is stored without a relaxed one.
      if (shared == Bounds{-won, won} || same_bytes(relaxed.key, address.key)) return shared;
      Bounds bounds = within_plies(shared, relaxed.plies);
      if (!bounds.settle(target)) bounds.narrow(entries_.probe(key, Entries::hash(key)));
      return bounds;
    } else {
      return entries_.probe(key, address.hash);
    }
  }

  /// Returns how many keys are new to the table.
  int store(const Address& address, Bounds bounds, std::uint64_t work) {
    const auto key = Entries::key_from(address.key);
    if constexpr (RelaxesKeys<T>) {
      const auto relaxed = tree_.relaxed(address.key);
      const Bounds shared =
          same_bytes(relaxed.key, address.key) ? bounds : within_plies(bounds, relaxed.plies);
      const int added = entries_.store(Entries::key_from(relaxed.key), address.hash, shared, work);
      return shared == bounds ? added
                              : added + entries_.store(key, Entries::hash(key), bounds, work);
    } else {
      return entries_.store(key, address.hash, bounds, work);
    }
  }

 private:
  const T& tree_;
  Entries entries_;
};

}  // namespace solve::search
