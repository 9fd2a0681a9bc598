#include "solver/retrograde/hashed/discovery.hpp"

#include <fmt/format.h>

#include "solver/text.hpp"

namespace solve {

void throw_too_many_keys(std::uint64_t keys, std::uint64_t memory, int ranks) {
  throw ResourceError(fmt::format(
      "a full solve needs more than the {} of memory allowed: {} positions were found{}, with more "
      "to come; raise --memory, or choose smaller rules",
      in_bytes(static_cast<double>(memory)), grouped(keys), ranks > 1 ? " on one rank" : ""));
}

std::set<int> stages_of_all(const std::set<int>& own, Cluster& cluster) {
  const std::vector<int> list(own.begin(), own.end());
  std::set<int> all;
  for (const auto& stages : cluster.exchange(std::vector<std::vector<int>>(cluster.size(), list))) {
    all.insert(stages.begin(), stages.end());
  }
  return all;
}

}  // namespace solve
