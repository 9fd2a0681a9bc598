#pragma once

#include "solver/any_game.hpp"
#include "solver/cluster/cluster.hpp"
#include "solver/store/journal.hpp"
#include "solver/store/rounds.hpp"

namespace solve {

/// A solve whose finished tiers go to the journal, and come back from it when they are needed.
/// Memory holds only what later tiers will read, and as much of that as fits.
struct JournaledSolve {
  const AnyGame& game;
  const Space& space;
  const Plan& plan;
  Compression compression;
  /// The same on every rank.
  Capacity capacity;
  /// By tier: finished by an earlier run.
  std::vector<bool> finished;
  /// Only rank 0 has it. The other ranks send it their tiers, and ask it for those they lack.
  Journal* journal;
  /// Null for one process.
  Cluster* cluster;

  void run(const Budget& budget) const;
};

}  // namespace solve
