// A round about to be played: what stays fixed (Setup), what changes (State), and the programs.
#pragma once

#include <optional>

#include <boost/container/static_vector.hpp>

#include "games/rambots/board.hpp"
#include "games/rambots/readings.hpp"

namespace solve {
class Random;
}

namespace solve::rambots {

/// With these limits, no round overfills a Pool: it adds at most one piece an action and one a
/// goal.
inline constexpr int max_copies = 15;
inline constexpr int max_goals = 10;
static_assert(max_copies + max_actions + max_goals <= Pool::capacity);

inline constexpr int win_payoff = 5;

/// A list that never allocates or throws. Whoever fills it keeps within its capacity.
template <class Item, std::size_t capacity>
using ShortList = boost::container::static_vector<
    Item, capacity,
    boost::container::static_vector_options_t<boost::container::throw_on_overflow<false>>>;

/// The top one first.
using Goals = ShortList<Piece, max_goals>;
using Robots = ShortList<Colour, 4>;
/// How many of its goals each robot has reached.
using Reached = ByColour<std::uint8_t>;

/// The lowest acts first.
///
///   bit  8..6                         5..4  3..2                  1..0
///        slot in program (lockstep)   size  place of the piece's  place of the robot's colour
using Priority = unsigned;

class Setup {
 public:
  /// `precedence` has each colour once, the top first. To play, each robot needs a goal.
  Setup(Readings readings, ByColour<Colour> precedence, Robots robots, ByColour<Goals> goals);

  const Readings& readings() const { return readings_; }
  const ByColour<Colour>& precedence() const { return precedence_; }
  /// In the order in which results list them.
  const Robots& robots() const { return robots_; }
  bool has_robot(Colour robot) const { return (things_ >> robot & 1) != 0; }
  const Goals& goals(Colour robot) const { return goals_[robot]; }

  Field field(Board board) const { return {board, things_}; }

  Priority priority(Colour robot, Piece piece, int slot) const {
    return slot * slot_weight_ + piece_priorities_[piece.index] + places_[robot];
  }
  Colour robot_of(Priority priority) const { return precedence_[priority & 3]; }
  Piece piece_of(Priority priority) const { return pieces_by_priority_[priority >> 2 & 15]; }

  /// Every kind of piece, in the order in which a red beam prefers them.
  const std::array<Piece, piece_kinds>& loot_order() const { return loot_order_; }
  /// What a red beam takes from this pool.
  std::optional<Piece> loot(Pool pool) const {
    for (const Piece piece : loot_order_) {
      if (pool.count(piece) > 0) return piece;
    }
    return std::nullopt;
  }

  /// The pieces of `count` goals, from the one at `first` on.
  Pool prizes(Colour robot, int first, int count) const {
    Pool pieces;
    for (int i = first; i < first + count; ++i) pieces += Pool(goals_[robot][i]);
    return pieces;
  }

  std::optional<Colour> winner(const Reached& reached) const;
  int payoff(Colour robot, const Reached& reached) const;
  /// No payoff is above this, or below its negative.
  int payoff_limit() const;

 private:
  Readings readings_;
  ByColour<Colour> precedence_;
  Robots robots_;
  ByColour<Goals> goals_;
  /// Each colour's place in the precedence stack, 0 for the top.
  ByColour<std::uint8_t> places_{};
  std::array<std::uint8_t, piece_kinds> piece_priorities_{};
  std::array<Piece, 16> pieces_by_priority_{};
  std::array<Piece, piece_kinds> loot_order_{};
  unsigned slot_weight_;
  unsigned things_ = 0xF0;
};

struct State {
  Board board{};
  /// All that each player owns, programmed or not.
  ByColour<Pool> pools{};
  Reached reached{};

  friend bool operator==(const State&, const State&) = default;
};

struct Scenario {
  Setup setup;
  State start;
  /// Each can be filled from its robot's pool.
  Programs programs{};
};

/// Over many rounds, one pool may gather every copy of a piece. Throws InputError if a Pool could
/// not hold them.
void require_room_in_pools(const Scenario& scenario);

/// The robots of two to four players, clockwise: each player's left neighbour is the next.
Robots seats(int players);

/// The start of a game, with a random precedence stack and goals.
Scenario starting_scenario(int players, Readings readings, Random& random);

/// The round after the one that ended in `end`, with empty programs. After a win it can be
/// written down, but not played.
Scenario next_scenario(const Setup& setup, const State& end);

}  // namespace solve::rambots
