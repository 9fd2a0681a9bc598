// The forms of an action-resolution tree. A large one takes long to write, so those that have the
// nodes throw Stopped once the budget has expired.
#pragma once

#include <string>

#include "tools/games/rambots/results.hpp"

namespace solve::tools {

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
