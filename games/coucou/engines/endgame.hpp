// Settles a nearly full pyramid with no table and no network, which would cost more than they save.
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "games/coucou/engines/weak_tree.hpp"
#include "solver/base/cpu.hpp"

namespace solve::coucou {

class Endgame {
  using Node = WeakTree::Node;
  using Result = WeakTree::Result;

 public:
  explicit Endgame(const WeakTree& tree) : tree_(tree), records_(1 << record_bits) {}

  /// Many spare pieces would allow long fights, which need the table.
  static bool suits(const Node& node) {
    return node.empty <= most_cells && node.spare() <= ReserveSets::most_spare;
  }

  /// For a node that has no static result.
  Result settle(const Node& node) { return settle(node, 0); }
  std::uint64_t nodes() const { return nodes_; }

 private:
  static constexpr int most_cells = 8;
  static constexpr int record_bits = 19;
  /// More than a position has moves.
  static constexpr std::size_t most_moves = 512;

  struct Try {
    Node node;
    std::uint32_t record;
  };

  /// Its moves go in tries_, from `first` on.
  [[gnu::noinline]] Result settle(Node node, std::size_t first) {
    ++nodes_;
    if (tries_.size() < first + most_moves) tries_.resize(first + 2 * most_moves);
    return on_best_cpu_path([&](auto /*path*/) { return try_moves(node, first); });
  }

  Result try_moves(const Node& node, std::size_t first) {
    std::size_t end = first;
    tree_.expand(node, [&](const Node& child) {
      tries_[end++] = {child, record_of(child)};
      return false;
    });
    search::MoveTally tally(tree_, node);
    for (std::size_t next = first; next < end && !tally.succeeds(); ++next) {
      std::swap(tries_[next], tries_[best_try(next, end)]);
      const auto [child, record] = tries_[next];
      const std::uint64_t before = nodes_;
      const std::optional<Result> known = tree_.static_result(child);
      const bool wins = tally.add(child, known ? *known : settle(child, end));
      const int merit =
          wins ? 2000 - 100 * static_cast<int>(std::bit_width(nodes_ - before)) : -2000;
      records_[record] =
          static_cast<std::int16_t>(records_[record] + (merit - records_[record]) / 4);
    }
    return tally.result();
  }

  /// Boards with the same outline and the same free pieces mostly have the same winner.
  std::uint32_t record_of(const Node& node) const {
    const WeakTree::Bits filled = node.stand.filled();
    const std::uint64_t own_free = node.stand.own & tree_.mechanics().boards().free(filled);
    return (own_free << 32 | filled) * 0x9E3779B97F4A7C15U >> (64 - record_bits);
  }

  std::size_t best_try(std::size_t begin, std::size_t end) const {
    std::int64_t best = INT64_MIN;
    for (std::size_t index = begin; index < end; ++index) {
      // Other things equal, leave the opponent an even number of cells.
      const int priority = records_[tries_[index].record] - 8 * (tries_[index].node.empty % 2);
      best = std::max(best, priority * (std::int64_t{1} << 32) + static_cast<std::int64_t>(index));
    }
    return static_cast<std::uint32_t>(best);
  }

  const WeakTree& tree_;
  /// A history heuristic: how well the moves into similar boards have done of late.
  std::vector<std::int16_t> records_;
  std::vector<Try> tries_;
  std::uint64_t nodes_ = 0;
};

}  // namespace solve::coucou
