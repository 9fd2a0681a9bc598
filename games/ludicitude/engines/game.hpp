#pragma once

#include "games/ludicitude/engines/ranking.hpp"
#include "games/ludicitude/ludicitude.hpp"

namespace solve::ludicitude {

/// The rules, with their dense ranking and its solver.
class TunedLudicitude : public Ludicitude {
 public:
  using Ludicitude::Ludicitude;

  double estimated_keys(const Position& position) const;
  SizeEstimate dense_estimate() const;
  Ranking ranking(const Budget& budget) const;
};

}  // namespace solve::ludicitude
