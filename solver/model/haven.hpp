// A haven is a set of positions in which we cannot lose, and which the opponent cannot make us
// leave: a game's shelter, less a list of traps. This file says what makes such a list right.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <boost/unordered/unordered_flat_set.hpp>

#include "solver/model/shelter.hpp"

namespace solve {

class Haven {
 public:
  /// With no traps yet.
  Haven(const AnyGame& game, std::shared_ptr<const Shelter> shelter)
      : game_(game), shelter_(std::move(shelter)) {}

  const Shelter& shelter() const { return *shelter_; }

  /// A trap is a stand-in that the haven leaves out.
  void add_trap(const AndOrNode& stand_in) { traps_.insert(stand_in); }
  bool is_trap(const AndOrNode& stand_in) const { return traps_.contains(stand_in); }
  std::size_t trap_count() const { return traps_.size(); }
  /// In a fixed order.
  std::vector<AndOrNode> traps() const;

  /// A finished game belongs to the haven unless we have lost it.
  bool contains(const AndOrNode& at) const;

  /// Plays one ply by the rules: whether one of our moves, or all of the opponent's, stay inside.
  bool survives_a_ply(const AndOrNode& at) const;

  /// Lists the stand-ins from which a move may lead to this stand-in. False if `visit` stops.
  bool each_before(const AndOrNode& stand_in, const Shelter::Visit& visit) const;

  /// Lists the stand-ins that may fail to survive a ply: those that the shelter calls exposed, and
  /// those one move before a trap. If all that are not traps survive, the haven is sound.
  void each_suspect(const Shelter::Visit& visit) const;

 private:
  const AnyGame& game_;
  std::shared_ptr<const Shelter> shelter_;
  boost::unordered_flat_set<AndOrNode, AndOrNode::Hash> traps_;
};

/// Proves that we cannot lose, by forcing our way into a haven. No answer depends on the threads,
/// the memory or earlier questions.
class HavenSearch {
 public:
  static constexpr int most_plies = 64;

  struct Holding {
    Successor move;
    /// The most plies until the haven is reached, this move included.
    int plies;
  };

  virtual ~HavenSearch() = default;

  virtual const Haven& haven() const = 0;
  virtual std::uint64_t nodes() const = 0;

  /// Whether we can force our way into the haven within `plies`, or nothing if the budget expires.
  virtual std::optional<bool> reaches(const AndOrNode& at, int plies, const Budget& budget) = 0;

  /// The fewest plies in which we can. Nothing if the budget expires, or past most_plies.
  std::optional<int> plies_needed(const AndOrNode& at, const Budget& budget);

  /// At our turn, a move that stays in the haven or else reaches it soonest. Nothing if the budget
  /// expires, or past `limit` plies.
  virtual std::optional<Holding> holding_move(const State& state, int limit,
                                              const Budget& budget) = 0;
};

}  // namespace solve
