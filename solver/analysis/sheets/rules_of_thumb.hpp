// How often advice that a person can follow at the board keeps a win, in a game too large for a
// whole sheet.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "solver/analysis/playtests/estimate.hpp"
#include "solver/analysis/sheets/sheet.hpp"

namespace solve {

struct RuleOfThumb {
  std::string advice;
  /// Of the position that a move leaves. Whoever follows the rule picks any move with the most.
  std::function<int(const State& left)> merit;
};

struct MeasuredRule {
  std::string advice;
  Estimate keeps_the_win;
};

/// Plays seeded games from the last positions of a winning sheet, in which we make any winning move
/// and the opponent any move. Each gives one sample: one of our turns at which some move would lose
/// the win. The best rule comes first, and a move at random is among them. When the budget expires,
/// it has the games that were finished, or is empty if they are too few.
std::vector<MeasuredRule> measure_rules(const Lease& lease, const Sheet& sheet,
                                        std::vector<RuleOfThumb> rules, const Budget& budget);

}  // namespace solve
