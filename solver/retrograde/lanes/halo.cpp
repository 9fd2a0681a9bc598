#include "solver/retrograde/lanes/halo.hpp"

#include <algorithm>

#include <boost/unordered/unordered_flat_set.hpp>

#include "solver/base/parallel.hpp"
#include "solver/retrograde/shares.hpp"

namespace solve::lanes {
namespace {

constexpr std::uint64_t nodes_a_step = 1 << 15;

/// In rising order.
std::vector<std::uint32_t> targets_outside(SlotRange own, std::span<const Link> links) {
  boost::unordered_flat_set<std::uint32_t> found;
  for (const Link& link : links) {
    if (!own.contains(link.target)) found.insert(link.target);
  }
  std::vector<std::uint32_t> targets(found.begin(), found.end());
  std::ranges::sort(targets);
  return targets;
}

}  // namespace

Halo::Halo(Graph& graph, Exchange& exchange)
    : exchange_(exchange),
      first_copy_{graph.groups()},
      groups_a_step_(nodes_a_step / graph.group_size() / exchange.size() + 1) {
  if (exchange.size() == 1) return;
  const Shares shares(exchange.all_gather(graph.groups()));
  const SlotRange own = shares.of(exchange.rank());
  const std::vector<std::uint32_t> copied = targets_outside(own, graph.links);
  parallel_ranges(graph.links.size(), 1 << 14, [&](std::uint64_t begin, std::uint64_t end) {
    for (Link& link : std::span(graph.links).subspan(begin, end - begin)) {
      link.target =
          own.contains(link.target)
              ? link.target - own.first
              : own.size() + (std::ranges::lower_bound(copied, link.target) - copied.begin());
    }
  });

  std::vector<std::vector<std::uint32_t>> wanted(exchange.size());
  for (const std::uint32_t group : copied) {
    const int holder = shares.holder(group);
    wanted[holder].push_back(group - shares.of(holder).first);
  }
  for (const std::vector<std::uint32_t>& groups : wanted) {
    first_copy_.push_back(first_copy_.back() + groups.size());
    most_lent_ = std::max<std::uint64_t>(most_lent_, groups.size());
  }
  most_lent_ = exchange.all_max(most_lent_);
  lent_ = exchange.all_to_all(wanted);
}

// A group travels as its mark, then its data if it is marked.
bool Halo::refresh(std::span<std::uint8_t> changed, std::span<std::uint8_t> data) const {
  const std::uint64_t group_bytes = data.size() / std::max<std::uint64_t>(groups(), 1);
  std::vector<std::vector<std::uint8_t>> leaving(exchange_.size());
  for (std::uint64_t first = 0; first < most_lent_; first += groups_a_step_) {
    parallel_each(exchange_.size(), [&](std::uint64_t rank) {
      std::vector<std::uint8_t>& message = leaving[rank];
      message.clear();
      for (std::uint64_t i = first; i < std::min(lent_[rank].size(), first + groups_a_step_); ++i) {
        const std::uint32_t group = lent_[rank][i];
        const auto own = data.subspan(group * group_bytes, changed[group] != 0 ? group_bytes : 0);
        message.push_back(changed[group]);
        message.insert(message.end(), own.begin(), own.end());
      }
    });
    const std::vector<std::vector<std::uint8_t>> arrived = exchange_.all_to_all(leaving);
    parallel_each(exchange_.size(), [&](std::uint64_t rank) {
      std::uint64_t copy = first_copy_[rank] + first;
      for (auto next = arrived[rank].begin(); next != arrived[rank].end(); ++copy) {
        changed[copy] = *next++;
        if (changed[copy] == 0) continue;
        std::copy_n(next, group_bytes, &data[copy * group_bytes]);
        next += static_cast<std::ptrdiff_t>(group_bytes);
      }
    });
  }
  return exchange_.all_max(std::ranges::find(changed, 1) != changed.end() ? 1 : 0) != 0;
}

}  // namespace solve::lanes
