#include "solver/matrix/double_oracle.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "solver/error.hpp"

namespace solve::matrix {
namespace {

constexpr std::array<Side, 2> sides = {row_side, column_side};

Side other(Side side) { return side == row_side ? column_side : row_side; }

class Search {
 public:
  explicit Search(const ImplicitGame& game) : game_(game) {
    for (const Side side : sides) add(side, game.first[side]);
  }

  /// One solve of the restricted game, and both sides' responses. False if nothing is left to try.
  bool iterate(const Budget& budget) {
    const MatrixSolution solution = restricted_.solve();
    std::array<std::vector<Strategy>, 2> gains;
    for (const Side side : sides) {
      const Mixture mixture = Mixture::near(found_.strategies[side], solution.probabilities[side]);
      const std::vector<Response> responses =
          game_.respond(other(side), mixture, known_total(other(side), mixture), budget);
      const int sign = side == row_side ? -1 : 1;
      keep_if_better(side, {mixture, responses[0].strategy,
                            Fraction(sign * responses[0].total, mixture.total)});
      for (const Response& response : responses) {
        const double gain = Fraction(response.total, mixture.total).real() - sign * solution.value;
        if (gain > gap_tolerance / 4) gains[other(side)].push_back(response.strategy);
      }
    }
    ++found_.iterations;
    budget.report(fmt::format("gap {:.6f}, iteration", found_.gap()), found_.iterations, 0);
    if (found_.is_complete()) return false;
    bool grew = false;
    for (const Side side : sides) {
      for (const Strategy strategy : gains[side]) grew = add(side, strategy) || grew;
    }
    return grew;
  }

  Equilibrium result() {
    found_.payoffs = restricted_.payoffs();
    return found_;
  }

 private:
  /// The best total that the restricted game offers against a mixture.
  std::int64_t known_total(Side responder, const Mixture& mixture) const {
    const std::vector<Strategy>& mixed = found_.strategies[other(responder)];
    const Payoffs& payoffs = restricted_.payoffs();
    std::vector<std::int64_t> totals(found_.strategies[responder].size());
    for (std::size_t i = 0; i < mixture.strategies.size(); ++i) {
      const auto theirs = std::ranges::find(mixed, mixture.strategies[i]) - mixed.begin();
      for (std::size_t own = 0; own < totals.size(); ++own) {
        totals[own] += mixture.weights[i] *
                       (responder == row_side ? payoffs[own][theirs] : -payoffs[theirs][own]);
      }
    }
    return std::ranges::max(totals);
  }

  bool add(Side side, Strategy strategy) {
    std::vector<Strategy>& own = found_.strategies[side];
    if (std::ranges::find(own, strategy) != own.end()) return false;
    own.push_back(strategy);
    std::vector<int> payoffs;
    for (const Strategy theirs : found_.strategies[other(side)]) {
      payoffs.push_back(side == row_side ? game_.payoff(strategy, theirs)
                                         : game_.payoff(theirs, strategy));
    }
    restricted_.add(side, payoffs);
    return true;
  }

  void keep_if_better(Side side, Guarantee guarantee) {
    Guarantee& best = found_.guarantees[side];
    const bool better =
        side == row_side ? guarantee.bound > best.bound : guarantee.bound < best.bound;
    if (found_.iterations == 0 || better) best = std::move(guarantee);
  }

  const ImplicitGame& game_;
  MatrixGame restricted_;
  Equilibrium found_;
};

}  // namespace

Equilibrium double_oracle(const ImplicitGame& game, const Budget& budget) {
  Search search(game);
  Budget untimed = budget;
  untimed.deadline.reset();
  bool goes_on = search.iterate(untimed);
  try {
    while (goes_on && !budget.expired()) goes_on = search.iterate(budget);
  } catch (const ResourceError&) {
    // Ignored: the bounds so far are still an answer.
  }
  return search.result();
}

}  // namespace solve::matrix
