#include "tools/odds/odds_format.hpp"

#include <fmt/format.h>

#include "solver/model/wording.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"

namespace solve::tools {
namespace {

using odds::Goal;
using odds::infinity;
using odds::Interval;

/// `outwards` is -1 for a lower bound, and 1 for an upper one.
std::string bound_text(double bound, Goal goal, int decimals, int outwards) {
  if (std::isinf(bound)) return bound < 0 ? "minus infinity" : "infinity";
  const double steps = std::pow(10, decimals);
  const double scale = goal == Goal::win ? 100 * steps : steps;
  double whole = std::round(bound * scale);
  // One fused operation has the sign of the true difference.
  if (std::fma(bound, scale, -whole) * outwards > 0) whole += outwards;
  return fmt::format("{:.{}f}{}", whole / steps + 0, decimals, goal == Goal::win ? "%" : "");
}

std::string range_text(Interval odds, Goal goal, int decimals) {
  return bound_text(odds.low, goal, decimals, -1) + " to " +
         bound_text(odds.high, goal, decimals, 1);
}

}  // namespace

std::string odds_text(Interval odds, const odds::GameTraits& game) {
  if (odds.low == infinity) return game.is_puzzle() ? "no solution" : "no sure win";
  const double scale = game.goal == Goal::win ? 100 : 1;
  const char* unit = game.goal == Goal::win ? "%" : "";
  if ((odds.high - odds.low) * scale > 1e-4) return range_text(odds, game.goal, 4);
  const double middle = (odds.low + odds.high) / 2 * scale;
  const bool is_whole = odds.low == odds.high && middle == std::trunc(middle);
  return fmt::format("{:.{}f}{}", middle, is_whole || !game.has_chance ? 0 : 4, unit);
}

std::string bounds_text(Interval odds, Goal goal) {
  return "from " + range_text(odds, goal, goal == Goal::win ? 8 : 9);
}

std::string odds_heading(const odds::GameTraits& game) {
  if (game.goal == Goal::win) return "winning chance";
  const std::string amount = game.goal == Goal::fewest_turns ? "turns" : "score";
  return game.has_chance ? "expected " + amount : amount;
}

Json interval_json(Interval odds) {
  const auto finite = [](double bound) { return std::isinf(bound) ? Json() : Json(bound); };
  Json json = {{"low", finite(odds.low)}, {"high", finite(odds.high)}};
  if (odds.low == infinity) json["infinite"] = true;
  return json;
}

void put_odds(Json& object, Interval odds, const odds::GameTraits& game,
              const std::optional<std::string>& exact) {
  if (game.is_puzzle()) {
    const bool is_won = odds.high != infinity;
    object["value"] = is_won ? "win" : odds.low == infinity ? "loss" : "unknown";
    object["distance"] = is_won && odds.low == odds.high ? Json(std::llround(odds.low)) : Json();
    return;
  }
  object["value"] = game.has_chance ? "chance" : "score";
  Json& bounds = object[odds::key_of(game.goal)] = interval_json(odds);
  if (exact) bounds["exact"] = *exact;
}

CsvRow odds_columns(Goal goal) {
  const std::string key = odds::key_of(goal);
  return {key + "_low", key + "_high"};
}

CsvRow interval_cells(Interval odds) {
  const auto cell = [](double bound) {
    return std::isinf(bound) ? CsvCell(bound < 0 ? "minus infinity" : "infinity") : CsvCell(bound);
  };
  return {cell(odds.low), cell(odds.high)};
}

Json odds_result(const odds::OddsSolver& solver, const odds::PositionOdds& position,
                 const std::optional<std::string>& exact) {
  const odds::ChanceGame& game = solver.game();
  Json json = new_result(game.info(), game.rules());
  put_engine(json, odds_engine, solver.is_complete());
  json["position"] = game.format(position.state);
  if (const std::string name = game.mover_name(position.state); !name.empty())
    json["to_move"] = name;
  put_odds(json, position.odds, game.traits(), exact);
  return json;
}

std::string position_heading(const odds::ChanceGame& game, const State& state) {
  return fmt::format("{}  {}\n\n{}", emphasised(title_of(game.info(), game.rules())),
                     game.format(state), indented(game.draw(state)));
}

std::string end_text(const odds::ChanceGame& game, const State& state, odds::GameEnd end) {
  const odds::GameTraits& traits = game.traits();
  if (traits.goal == Goal::highest_score || traits.goal == Goal::lowest_score) {
    return fmt::format("The score is {}", end.score);
  }
  if (end.result == Value::draw) return "It is a draw";
  if (traits.is_for_one) return end.result == Value::win ? "It is won" : "It is lost";
  const std::string name = game.mover_name(state);
  return (name.empty() ? "The player to move" : name) +
         (end.result == Value::win ? " has won" : " has lost");
}

}  // namespace solve::tools
