#pragma once

#include <cmath>

#include "tests/coucou/second_prover/rules.hpp"

namespace second_prover {

// Orders moves and does nothing else, so a bad guess costs only time.
class Guesser {
 public:
  explicit Guesser(const Game& game) : game_(game), weights_(1 << 18) {}

  // Low for a position that is good to hand over: likely lost, fuller, and with few replies.
  float rank(const Position& p, int plies) {
    const auto ignore = [](const Position&) {};
    const float replies = game_.for_each_child(p, ignore);
    const float follow_ups = game_.for_each_child(end_turn(p), ignore);
    return log_odds(p, plies) + 6 * std::log(1 + replies) - 2 * std::log(1 + follow_ups) +
           2 * game_.count_empty(p) +
           0.5F * std::popcount(p.mine & game_.free_pieces(p.mine | p.theirs));
  }

  // One step of logistic regression on a position that has just been solved.
  void learn(const Position& p, int plies, bool mover_succeeds) {
    const float error = float(mover_succeeds) - 1 / (1 + std::exp(-log_odds(p, plies)));
    for_each_weight(p, plies, [&](float& weight) { weight += 0.04F * error; });
  }

 private:
  float log_odds(const Position& p, int plies) {
    float sum = 0;
    for_each_weight(p, plies, [&](float weight) { sum += weight; });
    return sum;
  }

  void for_each_weight(const Position& p, int plies, auto visit) {
    const Cells filled = p.mine | p.theirs, free = game_.free_pieces(filled);
    std::uint64_t feature = (game_.count_empty(p) * 2 + p.attacking) * 64;
    const auto use = [&](std::uint64_t first, std::uint64_t second) {
      visit(weights_[mix(mix(++feature << 32 | first) + second) >> 46]);
    };
    for (Cells cells = game_.upper; cells; cells &= cells - 1) {
      const Cells area = game_.below(lowest(cells));
      use(p.mine & area, std::uint64_t{free & ~p.served & area} << 32 | (p.theirs & area));
    }
    for (const Cells part : {free & game_.upper, free & ~game_.upper}) {
      use(std::popcount(p.mine & part), std::popcount(p.theirs & part));
    }
    for (const Cells part : {Cells{0}, p.mine, p.theirs}) use(filled, free & part);
    use(p.my_reserve, p.their_reserve);
    use(plies, 0);
  }

  const Game& game_;
  std::vector<float> weights_;
};

}  // namespace second_prover
