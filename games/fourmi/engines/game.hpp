#pragma once

#include "games/fourmi/engines/ranking.hpp"
#include "games/fourmi/fourmi.hpp"

namespace solve::fourmi {

/// The rules, with their dense ranking and its solver.
template <class Bits>
class TunedFourmi : public Fourmi<Bits> {
 public:
  class TypedRanking : public Ranking {
   public:
    using Ranking::Ranking;
    std::optional<Bits> position_at(Slot slot) const {
      return static_cast<Bits>(Ranking::position_at(slot));
    }
  };

  using Fourmi<Bits>::Fourmi;

  SizeEstimate dense_estimate() const { return Ranking::estimate(this->readings()); }
  TypedRanking ranking(const Budget& budget) const { return {this->readings(), budget}; }
};

}  // namespace solve::fourmi
