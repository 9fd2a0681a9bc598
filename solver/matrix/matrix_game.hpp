// A zero-sum game in normal form, solved as a linear program by Clp.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

class ClpSimplex;

namespace solve::matrix {

/// The row player receives the payoff, and the column player pays it.
enum Side { row_side, column_side };
inline constexpr std::array<Side, 2> sides = {row_side, column_side};

constexpr Side other(Side side) { return side == row_side ? column_side : row_side; }
/// Turns the row player's payoff into this side's own, and back.
constexpr int sign_of(Side side) { return side == row_side ? 1 : -1; }

/// By row, then by column.
using Payoffs = std::vector<std::vector<double>>;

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
  void add(Side side, const std::vector<double>& payoffs);
  const Payoffs& payoffs() const { return payoffs_; }

  /// In floating point, so not yet a proof. Each side needs a strategy.
  MatrixSolution solve();

 private:
  std::optional<MatrixSolution> saddle_point() const;
  void start_program();

  Payoffs payoffs_;
  std::size_t columns_ = 0;
  /// Made only once the game has no saddle point, since many small games have one.
  std::unique_ptr<ClpSimplex> program_;
};

}  // namespace solve::matrix
