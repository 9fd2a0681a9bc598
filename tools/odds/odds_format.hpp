// Odds as text, JSON and CSV. A printed bound is rounded outwards, so it is still a bound.
#pragma once

#include "solver/odds/odds_solver.hpp"
#include "tools/format/csv.hpp"
#include "tools/format/json_fwd.hpp"

namespace solve::tools {

inline constexpr std::string_view odds_engine = "odds";

/// "53.0593%" or "39.2251" where the bounds are that close, and otherwise "48.12% to 57.30%".
std::string odds_text(odds::Interval odds, const odds::GameTraits& game);
/// "from 53.05927252% to 53.05927254%".
std::string bounds_text(odds::Interval odds, odds::Goal goal);
/// The heading of a column of odds, such as "winning chance".
std::string odds_heading(const odds::GameTraits& game);

/// `low` and `high`.
Json interval_json(odds::Interval odds);
/// Sets `value`, and the key of the game's goal. For a puzzle, `distance` takes that key's place.
void put_odds(Json& object, odds::Interval odds, const odds::GameTraits& game,
              const std::optional<std::string>& exact = {});

/// The names of two columns, such as chance_low and chance_high, and their cells.
CsvRow odds_columns(odds::Goal goal);
CsvRow interval_cells(odds::Interval odds);

/// The result's opening keys, and those about its position.
Json odds_result(const odds::OddsSolver& solver, const odds::PositionOdds& position,
                 const std::optional<std::string>& exact = {});

/// The game's title, the position's text and its drawing.
std::string position_heading(const odds::ChanceGame& game, const State& state);
/// "First wins", or "The score is 12", for the end of the game in that position.
std::string end_text(const odds::ChanceGame& game, const State& state, odds::GameEnd end);

}  // namespace solve::tools
