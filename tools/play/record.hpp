// The result of `play`: a game, and the moves at which its value changed.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "solver/analysis/players/perfect_player.hpp"
#include "tools/format/json_fwd.hpp"

namespace solve::tools {

/// The moves played from a root.
struct History {
  State root;
  std::vector<NamedMove> moves{};

  const State& after(std::size_t plies) const { return plies == 0 ? root : moves[plies - 1].next; }
  const State& now() const { return after(moves.size()); }
  Seat to_move_after(std::size_t plies) const;
  Seat to_move() const { return to_move_after(moves.size()); }
};

/// A move that made its player's value worse.
struct TurningPoint {
  /// Counted from 1.
  std::size_t ply;
  Value from;
  Value to;
  /// The moves that kept the value.
  std::vector<std::string> better;
};

struct Record {
  const AnyGame& game;
  History history;
  /// By seat: the computer player's name, or nothing for a person.
  std::array<std::optional<std::string>, 2> computers;
  std::uint64_t seed;
  /// Counted from 1: the plies at which a perfect player had to guess.
  std::vector<std::size_t> guesses{};
  /// The rest is for a finished game.
  std::vector<TurningPoint> turning_points{};
  /// The first moves, which the search could not judge.
  std::size_t unproved_plies = 0;
  bool complete = false;

  bool is_person(Seat seat) const { return !computers[static_cast<int>(seat)]; }
  /// Nothing for a draw, or a game that is not over.
  std::optional<Seat> winner() const;
};

/// Fills in what a finished game has.
void review(Record& record, PerfectPlayer& perfect);

Json record_json(const Record& record);
/// Who won, and at which moves the result changed, or else how to take the game up again.
std::string record_text(const Record& record);

}  // namespace solve::tools
