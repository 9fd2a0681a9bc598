// A game that was played, as a result, and the words that end it.
#pragma once

#include <string>
#include <vector>

#include "tools/play/adviser.hpp"

namespace solve::tools {

/// The moves played from a root.
struct History {
  State root;
  std::vector<NamedMove> moves{};

  const State& after(std::size_t plies) const { return plies == 0 ? root : moves[plies - 1].next; }
  const State& now() const { return after(moves.size()); }
};

/// "first" for even plies from the root, and "second" for odd ones.
const char* seat_of(std::size_t ply);

/// Sets `sides`, `position`, `line`, `final`, `finished` and `winner`. A finished game also gets
/// `ending` if it has one, `turning_points` and `unproved_plies`, and is `complete` if the adviser
/// proved all.
void put_record(Json& result, const AnyGame& game, const History& history, Adviser& adviser);

/// Who won, and at which moves the result changed. It also reads the result's `players`.
std::string record_text(const Json& result);

}  // namespace solve::tools
