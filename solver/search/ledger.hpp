// What is known of a tree's nodes: the table, addressed by node.
#pragma once

#include <utility>

#include "solver/search/table.hpp"
#include "solver/search/tree.hpp"

namespace solve::search {

/// What bounds prove about any game that goes the same way for so many plies.
constexpr Bounds within_plies(Bounds bounds, int plies) {
  const Score far = win_in(plies + 1);
  return {bounds.lower > far ? bounds.lower : std::min(bounds.lower, -far),
          bounds.upper < -far ? bounds.upper : std::max(bounds.upper, far)};
}

/// Where a tree relaxes its keys, a proof is filed under the relaxed key as far as it carries over,
/// and under the exact key only if that is not all of it.
template <Tree T>
class Ledger {
  using TreeKey = decltype(std::declval<const T&>().key(std::declval<typename T::Node>()));
  using Store = Table<(sizeof(TreeKey) + 7) / 8>;

 public:
  struct Address {
    TreeKey key;
    /// Of the relaxed key, if there is one.
    std::uint64_t hash;
  };

  Ledger(const T& tree, std::uint64_t memory) : tree_(tree), table_(memory) {}

  Store& table() { return table_; }
  const Store& table() const { return table_; }

  /// Also starts to fetch the entry.
  Address address(const typename T::Node& node) const {
    Address address{tree_.key(node), 0};
    if constexpr (RelaxesKeys<T>) {
      address.hash = Store::hash(Store::key_from(tree_.relaxed(address.key).key));
    } else {
      address.hash = Store::hash(Store::key_from(address.key));
    }
    table_.prefetch(address.hash);
    return address;
  }

  /// May leave out what is not needed to settle `target`.
  Bounds probe(const Address& address, [[maybe_unused]] Score target) const {
    const auto key = Store::key_from(address.key);
    if constexpr (RelaxesKeys<T>) {
      const auto relaxed = tree_.relaxed(address.key);
      const Bounds shared = table_.probe(Store::key_from(relaxed.key), address.hash);
      // No exact entry is stored without a relaxed one.
      if (shared == Bounds{-won, won} || same_bytes(relaxed.key, address.key)) return shared;
      Bounds bounds = within_plies(shared, relaxed.plies);
      if (!bounds.settle(target)) bounds.narrow(table_.probe(key, Store::hash(key)));
      return bounds;
    } else {
      return table_.probe(key, address.hash);
    }
  }

  /// Returns how many keys are new to the table.
  int store(const Address& address, Bounds bounds, std::uint64_t work) {
    const auto key = Store::key_from(address.key);
    if constexpr (RelaxesKeys<T>) {
      const auto relaxed = tree_.relaxed(address.key);
      const Bounds shared =
          same_bytes(relaxed.key, address.key) ? bounds : within_plies(bounds, relaxed.plies);
      const int added = table_.store(Store::key_from(relaxed.key), address.hash, shared, work);
      return shared == bounds ? added : added + table_.store(key, Store::hash(key), bounds, work);
    } else {
      return table_.store(key, address.hash, bounds, work);
    }
  }

 private:
  const T& tree_;
  Store table_;
};

}  // namespace solve::search
