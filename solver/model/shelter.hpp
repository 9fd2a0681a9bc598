// The optional hook for draws by endless play. A game gives it as `shelter()`, which returns a
// std::shared_ptr<const Shelter>, or null under rules that allow none.
//
// A shelter is a family of positions in which we expect to hold out for ever. It may be wrong about
// some of them: the engine finds those traps, and the rest is a haven (haven.hpp). What the game
// does promise is where to look for traps, so that a vast shelter need not be visited in full.
// `selftest` holds those promises against a full table.
#pragma once

#include <functional>
#include <string>

#include <boost/container/small_vector.hpp>

#include "solver/model/and_or_node.hpp"

namespace solve {

class Shelter {
 public:
  using StandIns = boost::container::small_vector<State, 2>;
  /// Returns false to end the listing.
  using Visit = std::function<bool(const AndOrNode&)>;

  virtual ~Shelter() = default;

  /// How a side holds out, as a sentence for the user.
  virtual std::string description() const = 0;

  /// Nothing for a position outside the shelter, and else a stand-in for each way in which it is
  /// inside. A stand-in is a real position without the details that do not bear on holding out: our
  /// moves there are legal here, the opponent's moves here are legal there, and the same move leads
  /// to the same stand-in. A small shelter may give each position as its own stand-in.
  virtual StandIns stand_ins(const AndOrNode& at) const = 0;

  /// Lists at least every stand-in that is lost at once, or where the opponent can leave the
  /// shelter, or where we have no move that stays in it.
  virtual void each_exposed(const Visit& visit) const = 0;

  /// Lists at least one position for each stand-in from which a move leads to this stand-in.
  virtual void each_before(const AndOrNode& stand_in, const Visit& visit) const = 0;

  /// Optional advice: replaces `out` with our moves that may lead into the shelter within `plies`,
  /// the likeliest first, and returns true. Leaving a move out can only lose a proof. More plies
  /// never give fewer moves, and a mirror image of the position gives the images of the moves.
  virtual bool approaches(const State& /*state*/, int /*plies*/,
                          std::vector<Successor>& /*out*/) const {
    return false;
  }
};

}  // namespace solve
