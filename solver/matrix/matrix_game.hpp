// A zero-sum game in normal form, solved as a linear program by Clp.
#pragma once

#include <array>
#include <memory>
#include <vector>

class ClpSimplex;

namespace solve::matrix {

/// The row player receives the payoff, and the column player pays it.
enum Side { row_side, column_side };

/// By row, then by column.
using Payoffs = std::vector<std::vector<int>>;

struct MatrixSolution {
  double value;
  /// By side, the probability of each strategy.
  std::array<std::vector<double>, 2> probabilities;
};

/// It may grow between solves, and each solve starts from the last one's basis.
class MatrixGame {
 public:
  explicit MatrixGame(const Payoffs& payoffs = {});
  ~MatrixGame();

  /// A new row or column, with its payoff against each strategy that the other side has.
  void add(Side side, const std::vector<int>& payoffs);
  const Payoffs& payoffs() const { return payoffs_; }

  /// In floating point, so not yet a proof. Each side needs a strategy.
  MatrixSolution solve();

 private:
  Payoffs payoffs_;
  std::size_t columns_ = 0;
  std::unique_ptr<ClpSimplex> program_;
};

}  // namespace solve::matrix
