// Where play can go on for ever, each position's bound props up the next one's, and backing up
// never lowers them. Such a set of positions is an end component. Deflating lowers its bounds to
// its best exit, or to the payoff of endless play (Kelmendi, Krämer, Křetínský and Weininger 2018;
// Křetínský, Meggendorfer and Weininger 2023).
#pragma once

#include "solver/odds/odds_table.hpp"

namespace solve::odds {

/// Each method throws Stopped, and leaves the bounds true.
class Deflater {
 public:
  Deflater(OddsTable& table, const Budget& budget) : table_(table), budget_(budget) {}

  /// Whether any bound in that strongly connected component was lowered.
  bool deflate(std::uint32_t component);

 private:
  void find_candidates(std::uint32_t component);

  OddsTable& table_;
  const Budget& budget_;
  std::optional<std::uint32_t> component_;
  /// Its nodes among which the players together could keep play for ever, by falling number. Most
  /// dice games have none.
  std::vector<Node> candidates_;
  std::vector<bool> is_candidate_;
};

}  // namespace solve::odds
