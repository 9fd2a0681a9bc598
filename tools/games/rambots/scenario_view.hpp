// The pieces that the views of RAMbots' results share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/format/csv.hpp"
#include "tools/games/rambots/scenario_file.hpp"

namespace solve::tools {

/// The opening of a result, with its `scenario`.
Json scenario_result(const ScenarioFile& file);
/// A colour's name, or null.
Json winner_json(const rambots::Setup& setup, const rambots::Reached& reached);
/// The `rules` column of a CSV file.
CsvCell readings_cell(const Rules& rules);

/// "g2N r1S", or "(nothing)".
std::string program_text(const rambots::Program& program);
/// With its commas.
std::string big_count_text(Uint128 count);
/// "12.5%". It never rounds to none or to all.
std::string share_text(Uint128 part, Uint128 whole);
/// "red +1, green -1".
std::string payoffs_text(const rambots::Setup& setup, const rambots::Reached& reached);
/// Users' text on one line: each unprintable character becomes a space.
std::string one_line(std::string_view text);

std::string board_text(const rambots::Setup& setup, rambots::Board board);
/// A table of the robots with their goals and pools, and their programs if there are any.
std::string robots_text(const rambots::Setup& setup, const rambots::State& state,
                        const rambots::Programs& programs = {});
/// A scenario's name, board, key, precedence stack and robots.
std::string scenario_text(const ScenarioFile& file);

}  // namespace solve::tools
