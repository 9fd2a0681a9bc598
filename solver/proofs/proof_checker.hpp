#pragma once

#include "solver/proofs/proof_file.hpp"

namespace solve {

struct CheckedHaven {
  std::uint64_t traps = 0;
  /// The positions from which the checker played a ply.
  std::uint64_t positions = 0;
  /// Whether those include all that play reaches in the haven. If not, the check rests on the
  /// game's list of the positions where its shelter could fail.
  bool is_closed = true;
};

/// What a proof file was found to prove.
struct CheckedProof {
  /// For the player to move at the root.
  Value value = Value::draw;
  /// A win or a loss takes at most so many plies.
  std::optional<int> within_plies{};
  std::uint64_t lemmas = 0;
  /// The positions that its steps claim, up to symmetry.
  std::uint64_t positions = 0;
  std::optional<CheckedHaven> haven{};
  /// Whether it rests on the game's DrawFacts as well as on its rules.
  bool uses_facts = false;
};

/// Replays the rest of the file by the rules of `game`. Throws BadProof at the first fault, and
/// ResourceError past the budget.
CheckedProof check_proof(const AnyGame& game, ProofReader& reader, const Budget& budget);
/// The same for a part of a proof: what its lemmas show of its root, whatever its header claims.
Verdict check_lemmas(const AnyGame& game, ProofReader& reader, const Budget& budget);

}  // namespace solve
