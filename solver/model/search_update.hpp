// What searches of one game, in separate processes, tell each other between rounds.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace solve {

struct SearchUpdate {
  /// Each item holds one search's new table entries, in a form that only this program reads.
  std::vector<std::string> entries;
  /// The weights of the move-ordering networks, if there are any.
  std::vector<float> weights;
};

/// The lists that are not empty have one length.
inline std::vector<float> mean_weights(std::span<const std::vector<float>> lists) {
  std::vector<float> mean;
  float count = 0;
  for (const std::vector<float>& list : lists) {
    if (list.empty()) continue;
    mean.resize(list.size());
    const float share = 1 / ++count;
    for (std::size_t i = 0; i < list.size(); ++i) mean[i] += share * (list[i] - mean[i]);
  }
  return mean;
}

}  // namespace solve
