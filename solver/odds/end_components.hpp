// Where play can go on for ever, each position's bound props up the next one's, and backing up
// never lowers them. Such a set of positions is an end component. Deflating lowers its bounds to
// its best exit, or to the payoff of endless play (Kelmendi, Krämer, Křetínský and Weininger 2018;
// Křetínský, Meggendorfer and Weininger 2023).
#pragma once

#include "solver/odds/part.hpp"

namespace solve::odds {

/// Each method throws Stopped, and leaves the bounds true.
class Deflater {
 public:
  Deflater(Part& part, const Budget& budget) : part_(part), budget_(budget) {}

  /// Whether any bound in that strongly connected component was lowered.
  bool deflate(std::uint32_t component);

 private:
  void find_candidates(std::uint32_t component);

  Part& part_;
  const Budget& budget_;
  std::optional<std::uint32_t> component_;
  /// Its nodes among which the players together could keep play for ever, by falling number. Most
  /// dice games have none.
  std::vector<Node> candidates_;
  std::vector<bool> is_candidate_;
};

}  // namespace solve::odds
