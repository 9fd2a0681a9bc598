#include "tools/results/position_result.hpp"

#include "tools/views/json.hpp"

namespace solve::tools {

Scoring score_position(Study& study, const State& state, Wanted wanted) {
  Oracle& oracle = study.oracle(state);
  // A table answers everything at once, so no limit need apply.
  if (study.last_table() != nullptr) return score(study.game(), oracle, state, {}, wanted, {});
  return score(study.game(), oracle, state, study.question(), wanted, study.search_budget());
}

Json position_result(Study& study, const State& state, Wanted wanted) {
  const AnyGame& game = study.game();
  const Scoring scoring = score_position(study, state, wanted);
  Json result = study.new_result();
  result["complete"] = scoring.complete;
  result["position"] = game.format(state);
  if (const std::string mover = game.mover_name(state); !mover.empty()) result["to_move"] = mover;
  put_verdict(result, scoring.verdict);
  if (wanted.line) {
    result["line"] = Json::array();
    for (const NamedMove& move : scoring.line) result["line"].push_back(move.name);
  }
  if (wanted.moves) {
    result["moves"] = Json::array();
    for (const auto& [move, verdict] : scoring.moves) {
      Json& scored = result["moves"].emplace_back(
          Json{{"move", move.name}, {"position", game.format(move.next)}});
      put_verdict(scored, verdict);
    }
  }
  return result;
}

std::array<std::string, 2> side_names(const AnyGame& game, const State& state) {
  const std::string mover = game.mover_name(state);
  // The sides alternate, so the start and a move from it show both, even when this game is over.
  const std::string first = game.mover_name(game.start());
  if (mover != first) return {mover, first};
  std::vector<Successor> openings;
  game.successors(game.start(), openings);
  return {mover, openings.empty() ? "" : game.mover_name(openings.front().next)};
}

void put_sides(Json& object, const AnyGame& game, const State& state) {
  const auto [first, second] = side_names(game, state);
  if (!first.empty() && !second.empty()) object["sides"] = {{"first", first}, {"second", second}};
}

void put_best_moves(Json& object, const AnyGame& game, const Table& table, const State& state) {
  const Outcome outcome = table.probe(state);
  Json best = Json::array();
  Json winning = Json::array();
  for (const NamedMove& move : named_moves(game, state)) {
    const Outcome own = table.probe(move.next).for_mover();
    if (own == outcome) best.push_back(move.name);
    if (own.is_win()) winning.push_back(move.name);
  }
  object["best"] = std::move(best);
  object["winning"] = std::move(winning);
}

}  // namespace solve::tools
