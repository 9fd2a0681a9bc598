#pragma once

#include <numeric>

namespace solve {

/// One end of an interval: the farthest number from `estimate` towards `limit` that `is_plausible`.
template <class Test>
double interval_end(double estimate, double limit, const Test& is_plausible) {
  constexpr int halvings = 50;
  for (int step = 0; step < halvings && estimate != limit; ++step) {
    const double middle = std::midpoint(estimate, limit);
    (is_plausible(middle) ? estimate : limit) = middle;
  }
  return limit;
}

}  // namespace solve
