// Intervals that may be read at any time, and as often as one likes.
#pragma once

#include "solver/analysis/playtests/estimate.hpp"

namespace solve {

/// The mean of numbers that can only lie from `least` to `most`. As the sample grows, the chance
/// that the interval ever misses the true mean is at most `error`. So the sample may be stopped
/// because of what it shows. It is about half as wide again as an interval for a fixed sample.
Estimate running_estimate(const Histogram& sample, double least, double most,
                          double error = 1 - confidence_level);

}  // namespace solve
