#pragma once

#include <algorithm>
#include <vector>

#include "solver/conformance/suite.hpp"

namespace solve::tools {

struct SelftestResult {
  const AnyGame& game;
  std::vector<ConformanceCheck> checks;

  bool passed() const {
    return std::ranges::count(checks, ConformanceCheck::Status::failed,
                              &ConformanceCheck::status) == 0;
  }
};

}  // namespace solve::tools
