#include "solver/cluster/cluster.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "solver/parallel.hpp"
#include "solver/retrograde/space.hpp"

namespace solve {
namespace {

/// Largest first, each to the process with the least so far. An item's bytes stand for its work.
std::vector<std::vector<std::uint64_t>> deal_items(const SharedWork& work, int ranks) {
  std::vector<std::uint64_t> sizes(work.items);
  parallel_each(work.items, [&](std::uint64_t item) {
    work.written(item, [&](std::span<std::uint8_t> bytes) { sizes[item] += bytes.size(); });
  });
  std::vector<std::uint64_t> order(work.items);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](std::uint64_t item) { return sizes[item]; });
  std::vector<std::vector<std::uint64_t>> items(ranks);
  std::vector<std::uint64_t> loads(ranks);
  for (const std::uint64_t item : order) {
    const auto rank = std::ranges::min_element(loads) - loads.begin();
    items[rank].push_back(item);
    loads[rank] += sizes[item];
  }
  return items;
}

}  // namespace

std::string Cluster::broadcast(int from, std::string message) {
  if (rank() != from) return receive(from);
  for (int to = 0; to < size(); ++to) {
    if (to != from) send(to, message);
  }
  return message;
}

void TierWork::share(const SharedWork& work) const {
  if (cluster == nullptr) return parallel_each(work.items, work.run);
  const auto items = deal_items(work, cluster->size());
  const std::vector<std::uint64_t>& own = items[cluster->rank()];
  parallel_each(own.size(), [&](std::uint64_t i) { work.run(own[i]); });
  std::string written;
  for (const std::uint64_t item : own) {
    work.written(item, [&](std::span<std::uint8_t> bytes) {
      written.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    });
  }
  for (int from = 0; from < cluster->size(); ++from) {
    if (from == cluster->rank()) {
      cluster->broadcast(from, std::exchange(written, {}));
      continue;
    }
    const std::string message = cluster->broadcast(from, {});
    std::size_t read = 0;
    for (const std::uint64_t item : items[from]) {
      work.written(item, [&](std::span<std::uint8_t> bytes) {
        read += message.copy(reinterpret_cast<char*>(bytes.data()), bytes.size(), read);
      });
    }
  }
}

}  // namespace solve
