// A few preferences that a person can follow, and what following them is worth.
#pragma once

#include "solver/odds/odds_solver.hpp"

namespace solve::odds {

/// One line of a rule. Of the moves that earlier lines have left, it keeps those that have most, or
/// least, of something. A throw is kept by a line about what a move leaves, since that is not
/// known.
struct Preference {
  enum class Of : std::uint8_t {
    /// Whether it is a throw.
    throwing,
    /// The number of a throw's outcomes.
    outcomes,
    moving_again,
    /// A feature of the position after the move.
    feature,
    /// Its place in the order of the rules.
    order,
  };
  /// On a feature of the position before the move.
  struct Condition {
    std::size_t feature;
    bool is_at_least;
    int bound;
  };

  Of of = Of::order;
  std::size_t feature = 0;
  bool wants_most = false;
  std::optional<Condition> condition{};
  /// The name of a move that it picked.
  std::string example{};
};

/// Of the moves that all its lines leave, the first is made.
using RuleOfThumb = std::vector<Preference>;

/// A choice, or a move after a throw, as a rule sees it.
struct Alternative {
  /// 0 unless it is a throw.
  int outcomes = 0;
  bool moves_again = false;
  /// As users see it. Nothing for a throw.
  State next{};
};

/// Leaves in `kept` the places of the alternatives that the line keeps, whatever its condition.
void apply_preference(const Preference& line, const std::vector<Feature>& features,
                      std::span<const Alternative> alternatives, std::vector<std::uint32_t>& kept);
/// `shown` is the position as users see it.
bool condition_holds(const Preference& line, const std::vector<Feature>& features,
                     const State& shown);
/// Applies each of the lines whose condition holds.
void apply_rule(std::span<const Preference> rule, const std::vector<Feature>& features,
                const State& shown, std::span<const Alternative> alternatives,
                std::vector<std::uint32_t>& kept);

/// Of a plain move, or of one move after a throw.
Alternative alternative_of(const ChanceGame& game, const Branch& branch);

/// The odds of a player who follows the rule from the root, against an opponent who knows that and
/// replies best. Nothing in a game for a score, if the rule may never end it. Throws Stopped, or
/// ResourceError.
std::optional<Interval> odds_of_rule(const ChanceGame& game, const State& root, bool moves_first,
                                     const RuleOfThumb& rule, double precision,
                                     const Budget& budget);

/// The other player's.
Interval other_chance(Interval chance);

}  // namespace solve::odds
