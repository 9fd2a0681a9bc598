// The linear program has a variable for the value v and one for each row's probability x:
//
//   maximise v,  with  sum of x = 1  and, for each column,  x . column - v >= 0.
//
// The duals of those constraints are the column player's probabilities.
#include "solver/matrix/matrix_game.hpp"

#include <algorithm>
#include <stdexcept>

#include <ClpSimplex.hpp>

namespace solve::matrix {
namespace {

constexpr double tolerance = 1e-10;

/// A row or column of the linear program, whose index 0 is v or the sum of x.
struct SparseLine {
  Side side;
  std::vector<int> indices;
  std::vector<double> elements;

  SparseLine(Side owner, const std::vector<double>& payoffs)
      : side(owner), indices{0}, elements(1, sign_of(owner)) {
    for (std::size_t i = 0; i < payoffs.size(); ++i) {
      if (payoffs[i] == 0) continue;
      indices.push_back(static_cast<int>(i) + 1);
      elements.push_back(payoffs[i]);
    }
  }

  /// A row of the game is a variable of the linear program, and a column is a constraint.
  void add_to(ClpSimplex& program) const {
    const auto size = static_cast<int>(indices.size());
    if (side == row_side) return program.addColumn(size, indices.data(), elements.data());
    program.addRow(size, indices.data(), elements.data(), 0);
  }
};

}  // namespace

MatrixGame::MatrixGame(const Payoffs& payoffs)
    : payoffs_(payoffs), columns_(payoffs.empty() ? 0 : payoffs[0].size()) {}

MatrixGame::~MatrixGame() = default;

void MatrixGame::start_program() {
  program_ = std::make_unique<ClpSimplex>();
  program_->setLogLevel(0);
  program_->setPrimalTolerance(tolerance);
  program_->setDualTolerance(tolerance);
  // Payoffs are of one small size already.
  program_->scaling(0);
  // Clp minimises, so v costs -1.
  program_->addColumn(0, nullptr, nullptr, -COIN_DBL_MAX, COIN_DBL_MAX, -1);
  program_->addRow(0, nullptr, nullptr, 1, 1);
  for (std::size_t i = 0; i < columns_; ++i) SparseLine(column_side, {}).add_to(*program_);
  for (const auto& row : payoffs_) SparseLine(row_side, row).add_to(*program_);
}

void MatrixGame::add(Side side, const std::vector<double>& payoffs) {
  if (payoffs.size() != (side == row_side ? columns_ : payoffs_.size())) {
    throw std::invalid_argument("a strategy needs one payoff for each of the other side's");
  }
  if (program_) SparseLine(side, payoffs).add_to(*program_);
  if (side == row_side) return payoffs_.push_back(payoffs);
  for (std::size_t row = 0; row < payoffs.size(); ++row) payoffs_[row].push_back(payoffs[row]);
  ++columns_;
}

std::optional<MatrixSolution> MatrixGame::saddle_point() const {
  for (std::size_t row = 0; row < payoffs_.size(); ++row) {
    const double least = std::ranges::min(payoffs_[row]);
    for (std::size_t column = 0; column < columns_; ++column) {
      const auto pays_more = [&](const std::vector<double>& line) { return line[column] > least; };
      if (std::ranges::any_of(payoffs_, pays_more)) continue;
      MatrixSolution pure{least, {std::vector(payoffs_.size(), 0.0), std::vector(columns_, 0.0)}};
      pure.probabilities[row_side][row] = pure.probabilities[column_side][column] = 1;
      return pure;
    }
  }
  return std::nullopt;
}

MatrixSolution MatrixGame::solve() {
  if (!program_) {
    if (const auto pure = saddle_point()) return *pure;
    start_program();
  }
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
