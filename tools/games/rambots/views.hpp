// RAMbots' results as text, JSON, CSV and the rest. The parts that they share come first.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/format/csv.hpp"
#include "tools/games/rambots/results.hpp"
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

// best_view.cpp

/// As flags and results spell them, in the order of rambots::Against and rambots::Draw.
inline const std::vector<std::string> against_names = {"known", "worst", "average", "sampled"};
inline const std::vector<std::string> draw_names = {"planner", "uniform"};

Json best_json(const BestResult& result);
/// The programs alone, with no board.
std::string advice_text(const BestResult& result);
std::string best_text(const BestResult& result);
std::string best_csv(const BestResult& result);

// equilibrium_view.cpp

Json equilibrium_json(const EquilibriumResult& result);
std::string equilibrium_text(const EquilibriumResult& result);
/// The strategies, or the restricted game if the result shows that.
std::string equilibrium_csv(const EquilibriumResult& result);
/// The restricted game, for Gambit.
std::string equilibrium_nfg(const EquilibriumResult& result);

// playtest_view.cpp

Json robot_match_json(const RobotMatchResult& result);
std::string robot_match_text(const RobotMatchResult& result);
std::string robot_match_csv(const RobotMatchResult& result);

// report_view.cpp

/// What the page's scripts draw. Throws Stopped once the budget has expired.
Json round_report_json(const RoundReport& report, const Budget& budget);

// round_view.cpp

/// With `words`, each step also has its `reason` and each event its `text`, for a web page.
Json round_json(const RoundResult& round, bool with_words = false);
/// Each action with its reason, its events and the board after it.
std::string steps_text(const RoundResult& round);
std::string round_text(const RoundResult& round);
std::string round_csv(const RoundResult& round);

// tree_json.cpp and tree_view.cpp. A large tree takes long to write, so the functions that take a
// budget throw Stopped once it has expired.

/// Everything but the key `tree`.
Json tree_totals_json(const TreeResult& result);
/// One item of `tree`.
Json tree_node_json(const TreeResult& result, std::size_t id, const Budget& budget);
/// About how many pieces each node's JSON lists.
std::uint64_t pieces_in_play(const rambots::Scenario& scenario);

std::string tree_text(const TreeResult& result, const Budget& budget);
/// For Graphviz.
std::string tree_dot(const TreeResult& result, const Budget& budget);
/// The totals, by robot and goals reached.
std::string tree_csv(const TreeResult& result);

}  // namespace solve::tools
