// The linear program has a variable for the value v and one for each row's probability x:
//
//   maximise v,  with  sum of x = 1  and, for each column,  x . column - v >= 0.
//
// The duals of those constraints are the column player's probabilities.
#include "solver/matrix/matrix_game.hpp"

#include <stdexcept>

#include <ClpSimplex.hpp>

namespace solve::matrix {
namespace {

constexpr double tolerance = 1e-10;

/// A row or column of the linear program, whose index 0 is v or the sum of x.
struct SparseLine {
  std::vector<int> indices;
  std::vector<double> elements;

  SparseLine(double first, const std::vector<int>& payoffs) : indices{0}, elements{first} {
    for (std::size_t i = 0; i < payoffs.size(); ++i) {
      if (payoffs[i] == 0) continue;
      indices.push_back(static_cast<int>(i) + 1);
      elements.push_back(payoffs[i]);
    }
  }

  int size() const { return static_cast<int>(indices.size()); }
};

}  // namespace

MatrixGame::MatrixGame(const Payoffs& payoffs) : program_(std::make_unique<ClpSimplex>()) {
  program_->setLogLevel(0);
  program_->setPrimalTolerance(tolerance);
  program_->setDualTolerance(tolerance);
  // Payoffs are small whole numbers already.
  program_->scaling(0);
  // Clp minimises, so v costs -1.
  program_->addColumn(0, nullptr, nullptr, -COIN_DBL_MAX, COIN_DBL_MAX, -1);
  program_->addRow(0, nullptr, nullptr, 1, 1);
  if (payoffs.empty()) return;
  for (std::size_t i = 0; i < payoffs[0].size(); ++i) add(column_side, {});
  for (const auto& row : payoffs) add(row_side, row);
}

MatrixGame::~MatrixGame() = default;

void MatrixGame::add(Side side, const std::vector<int>& payoffs) {
  if (payoffs.size() != (side == row_side ? columns_ : payoffs_.size())) {
    throw std::invalid_argument("a strategy needs one payoff for each of the other side's");
  }
  const SparseLine line(side == row_side ? 1 : -1, payoffs);
  if (side == row_side) {
    program_->addColumn(line.size(), line.indices.data(), line.elements.data());
    payoffs_.push_back(payoffs);
  } else {
    program_->addRow(line.size(), line.indices.data(), line.elements.data(), 0);
    for (std::size_t row = 0; row < payoffs.size(); ++row) payoffs_[row].push_back(payoffs[row]);
    ++columns_;
  }
}

MatrixSolution MatrixGame::solve() {
  program_->primal();
  if (!program_->isProvenOptimal()) {
    program_->allSlackBasis(true);
    program_->dual();
  }
  if (!program_->isProvenOptimal()) throw std::runtime_error("Clp could not solve a matrix game");
  // Clp leaves variables a little off their bounds. Setting them there makes the rest accurate.
  program_->checkSolution(2);
  const double* variables = program_->primalColumnSolution();
  const double* duals = program_->dualRowSolution();
  return {variables[0],
          {std::vector(variables + 1, variables + 1 + payoffs_.size()),
           std::vector(duals + 1, duals + 1 + columns_)}};
}

}  // namespace solve::matrix
