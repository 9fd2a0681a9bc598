#include "solver/matrix/double_oracle.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "solver/base/memory.hpp"
#include "solver/error.hpp"

namespace solve::matrix {
namespace {

class DoubleOracle {
 public:
  DoubleOracle(const ImplicitGame& game, std::optional<Cutoff> cutoff)
      : game_(game), cutoff_(std::move(cutoff)) {
    for (const Side side : sides) {
      found_.guarantees[side] = {Mixture::near({game.first[side]}, {1}), std::nullopt,
                                 -sign_of(side) * game.payoff_limit};
      pending_[side] = {game.first[side]};
    }
  }

  /// Grows and solves the restricted game, and finds both sides' responses. False when finished.
  bool iterate(const Budget& budget) {
    bool grew = false;
    for (const Side side : sides) {
      for (const PureStrategy strategy : std::exchange(pending_[side], {})) {
        grew = add(side, strategy, budget) || grew;
      }
    }
    if (!grew) return false;
    const MatrixSolution solution = restricted_.solve();
    const Side leader = cutoff_ ? cutoff_->side : column_side;
    for (const Side side : {leader, other(leader)}) {
      respond(side, solution, budget);
      if (cutoff_ && found_.most(cutoff_->side) <= cutoff_->payoff) return false;
    }
    ++found_.iterations;
    return !found_.is_complete();
  }

  Equilibrium& found() { return found_; }

 private:
  void respond(Side side, const MatrixSolution& solution, const Budget& budget) {
    const std::vector<double>& probabilities = solution.probabilities[other(side)];
    Mixture mixture = Mixture::near(found_.strategies[other(side)], probabilities);
    const Responses responses =
        game_.respond(side, mixture, best_known(side, probabilities), budget);
    for (const Response& response : responses.best) {
      if (response.payoff - sign_of(side) * solution.value > gap_tolerance / 4) {
        pending_[side].push_back(response.strategy);
      }
    }
    Guarantee& guarantee = found_.guarantees[other(side)];
    if (!guarantee.best_response || responses.most < found_.most(side)) {
      guarantee = {std::move(mixture), responses.best[0].strategy, sign_of(side) * responses.most};
    }
  }

  /// A side's best strategy in the restricted game against the other's probabilities.
  PureStrategy best_known(Side side, const std::vector<double>& probabilities) const {
    const Payoffs& payoffs = restricted_.payoffs();
    std::vector<double> means(found_.strategies[side].size());
    for (std::size_t own = 0; own < means.size(); ++own) {
      for (std::size_t i = 0; i < probabilities.size(); ++i) {
        means[own] += probabilities[i] * (side == row_side ? payoffs[own][i] : -payoffs[i][own]);
      }
    }
    return found_.strategies[side][std::ranges::max_element(means) - means.begin()];
  }

  bool add(Side side, PureStrategy strategy, const Budget& budget) {
    std::vector<PureStrategy>& own = found_.strategies[side];
    if (std::ranges::find(own, strategy) != own.end()) return false;
    std::vector<Rational> exact;
    std::vector<double> rounded;
    for (const PureStrategy theirs : found_.strategies[other(side)]) {
      exact.push_back(side == row_side ? game_.payoff(strategy, theirs, budget)
                                       : game_.payoff(theirs, strategy, budget));
      rounded.push_back(real(exact.back()));
    }
    own.push_back(strategy);
    restricted_.add(side, rounded);
    if (side == row_side) {
      found_.payoffs.push_back(std::move(exact));
    } else {
      for (std::size_t row = 0; row < exact.size(); ++row)
        found_.payoffs[row].push_back(exact[row]);
    }
    return true;
  }

  const ImplicitGame& game_;
  std::optional<Cutoff> cutoff_;
  /// By side, the responses that beat the restricted game's last solution.
  std::array<std::vector<PureStrategy>, 2> pending_;
  MatrixGame restricted_;
  Equilibrium found_;
};

}  // namespace

Rational Equilibrium::most(Side side) const {
  return sign_of(side) * guarantees[other(side)].bound;
}

double Equilibrium::gap() const { return real(most(row_side) + most(column_side)); }

Equilibrium double_oracle(const ImplicitGame& game, const Budget& budget) {
  DoubleOracle search(game, std::nullopt);
  Budget lenient = budget;
  if (lenient.deadline) *lenient.deadline += std::chrono::milliseconds(500);
  try {
    with_shortage_reported([&] {
      for (bool goes_on = search.iterate(lenient); goes_on && !budget.expired();) {
        const Equilibrium& found = search.found();
        budget.report(fmt::format("gap {:.6f}, iteration", found.gap()), found.iterations, 0);
        goes_on = search.iterate(budget);
      }
    });
  } catch (const ResourceError&) {
    // Ignored: the bounds so far are still an answer.
  }
  return std::move(search.found());
}

Equilibrium solve_subgame(const ImplicitGame& game, const std::optional<Cutoff>& cutoff,
                          const Budget& budget) {
  DoubleOracle search(game, cutoff);
  while (search.iterate(budget)) budget.check();
  return std::move(search.found());
}

}  // namespace solve::matrix
