#pragma once

#include <memory>

#include "games/coucou/coucou.hpp"
#include "solver/model/oracle.hpp"
#include "solver/search/weak/weak_solver.hpp"

namespace solve::coucou {

/// Null if the rules do not suit WeakTree, or `memory` is too small.
std::unique_ptr<search::WeakSolver> make_weak_solver(const Coucou& game, std::uint64_t memory);

/// The rules, with a search that is tuned for them.
class TunedCoucou : public Coucou {
 public:
  using Coucou::Coucou;

  std::unique_ptr<Oracle> searcher(std::uint64_t memory) const;
};

}  // namespace solve::coucou
