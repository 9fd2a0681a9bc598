#pragma once

#include "games/quixo/engines/ranking.hpp"
#include "games/quixo/quixo.hpp"

namespace solve::quixo {

/// The rules, with their dense ranking and its solver.
class TunedQuixo : public Quixo {
 public:
  using Quixo::Quixo;

  double estimated_keys(const Position& position) const;
  SizeEstimate dense_estimate() const;
  Ranking ranking(const Budget& /*budget*/) const { return Ranking(*this); }
};

}  // namespace solve::quixo
