// What a proof says, apart from how it is stored. docs/proofs.md explains it.
#pragma once

#include <cstdint>
#include <optional>

#include "solver/model/haven.hpp"

namespace solve {

/// We reach the goal from this node. A proof is a list of lemmas, each followed by its steps.
struct Lemma {
  AndOrNode root;
  Goal goal = Goal::win;
  /// For a win, the most plies that it takes.
  int plies = 0;
  /// Only to hold: the steps rely on the game's DrawFacts too.
  bool uses_facts = false;

  friend bool operator==(const Lemma&, const Lemma&) = default;
};

/// Why we reach the goal from one position. Steps come in depth-first order.
struct ProofStep {
  enum class Kind : std::uint8_t {
    /// The game is over, with a result that meets the goal. With facts, it is any sure hold.
    finished,
    in_haven,
    /// An earlier step claimed this position, or a mirror image.
    claimed,
    /// We play the move with this `number`, counted from 0 in the order that the rules list them.
    move,
    /// The opponent has `number` moves, whose steps follow.
    replies
  };

  Kind kind = Kind::finished;
  std::uint32_t number = 0;
  /// Only with a move or replies. Lets later steps cite this position: for a win, as won within so
  /// many plies.
  std::optional<int> claim{};
};

/// Takes a proof as it is made.
class ProofSink {
 public:
  virtual ~ProofSink() = default;

  /// Before a lemma whose steps lead into the haven that has these traps.
  virtual void add_haven(const std::vector<AndOrNode>& traps) = 0;
  virtual void begin(const Lemma& lemma) = 0;
  /// When resuming, the next step of the unfinished run. The caller adds it without searching.
  virtual std::optional<ProofStep> earlier_step() { return std::nullopt; }
  virtual void add(const ProofStep& step) = 0;
};

}  // namespace solve
