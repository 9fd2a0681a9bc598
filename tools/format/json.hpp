// The parts that all results share.
#pragma once

#include <cstdint>
#include <string>

#include <nlohmann/json.hpp>

#include "solver/analysis/playtests/estimate.hpp"
#include "solver/bits.hpp"
#include "solver/outcome.hpp"
#include "solver/rules.hpp"
#include "tools/format/json_fwd.hpp"

namespace solve::tools {

/// `schema`, `game` and `rules`, with which every result opens.
Json new_result(const GameInfo& game, const Rules& rules);
/// For a result that is about no one game.
Json new_result();

/// Sets `engine` and `complete`.
void put_engine(Json& result, std::string_view engine, bool complete = true);
/// The engine of a result for which nothing is worked out, such as a list of the games.
inline constexpr std::string_view no_engine = "none";

Json option_value_json(const Option& option, const std::string& text);
Json rules_json(const Rules& rules);
/// Each option with its values, its default, its help, and what its chosen value means.
Json options_json(const Rules& rules);

/// A number up to 2^53, and a decimal string above, where readers of JSON would round it.
Json count_json(Uint128 count);

/// Sets `value` and `distance` and, for an unknown value, what is proved.
void put_verdict(Json& object, const Verdict& verdict);

/// `estimate`, `low`, `high`, `confidence` and `samples`.
Json estimate_json(const Estimate& estimate);

/// On one line. Bytes that are not UTF-8 become U+FFFD.
std::string compact_json(const Json& json);

/// Indented, with small parts kept on one line, and a final newline.
std::string readable_json(const Json& json);

}  // namespace solve::tools
