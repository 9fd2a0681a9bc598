// The result of `play`: a game, and the moves at which its value or its odds changed.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "solver/odds/odds_table.hpp"
#include "tools/play/playable.hpp"

namespace solve::tools {

/// A move that made its player's value worse.
struct TurningPoint {
  /// Counted from 1.
  std::size_t ply;
  Value from;
  Value to;
  /// The moves that kept the value.
  std::vector<std::string> better;
};

/// A choice that made its player's odds worse.
struct Mistake {
  /// Of the history, from 0.
  std::size_t step;
  std::string choice;
  std::string best;
  odds::Interval from;
  odds::Interval to;
};

struct Record {
  const Playable& game;
  History history;
  /// By seat: the computer player's name, or nothing for a person.
  std::array<std::optional<std::string>, 2> computers;
  std::uint64_t seed;
  /// Counted from 1: the plies at which a perfect player had to guess.
  std::vector<std::size_t> guesses{};
  /// The rest is for a finished game.
  std::vector<TurningPoint> turning_points{};
  /// In their place, where the game has odds and is solved. The costliest comes first.
  std::optional<std::vector<Mistake>> mistakes{};
  /// The first moves, which could not be judged.
  std::size_t unproved_plies = 0;
  bool complete = false;

  bool is_person(Seat seat) const { return !computers[static_cast<int>(seat)]; }
};

Json record_json(const Record& record);
/// Who won, and at which moves the result changed, or else how to take the game up again.
std::string record_text(const Record& record);

}  // namespace solve::tools
