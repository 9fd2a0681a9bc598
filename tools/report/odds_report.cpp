// The report on a game with chance, or on a game for one.
#include "solver/base/memory.hpp"
#include "tools/odds/odds_format.hpp"
#include "tools/play/odds_computer.hpp"
#include "tools/play/odds_game.hpp"
#include "tools/report/match_json.hpp"
#include "tools/report/report_result.hpp"
#include "tools/views/balance_view.hpp"

namespace solve::tools {
namespace {

/// Under --time, the rest is for the games on the page, or else for a verdict on balance.
constexpr double share_for_odds = 0.6;
/// Without --time: as long as a search gets.
constexpr double seconds_for_odds = 60;
constexpr std::size_t most_sample_steps = 400;

/// Best play, with the dice of one seed. Each step has the odds of the player who is to move.
Json sample_game_json(const Playable& game, odds::OddsSolver& solver, Gallery& gallery) {
  History history = game.history_from(game.root());
  Random dice(1);
  Json steps = Json::array();
  for (;;) {
    Json& step = steps.emplace_back(match_step_json(game, history, history.steps.size(), gallery));
    const PlayState now = history.now();
    if (game.end(now)) {
      put_prospects(step, game, now, {});
      return steps;
    }
    const odds::PositionOdds position = solver.odds_of(now.position);
    if (!position.best) throw Budget::time_up();
    const auto [odds, best] = choice_odds(position, now);
    put_odds(step["odds"], odds[best], *game.traits());
    if (history.steps.size() == most_sample_steps) return steps;
    history.steps.push_back(play_choices(position.choices, now)[best].drawn_step(dice));
  }
}

/// A part that runs out of time or memory must not cost the reader the rest.
void add_part(Json& json, const char* key, const char* part, const std::function<Json()>& work) {
  try {
    json[key] = with_shortage_reported(work);
  } catch (const Stopped&) {
    json["left_out"][part] = "time";
    json["complete"] = false;
  } catch (const ResourceError&) {
    json["left_out"][part] = "size";
  }
}

/// All that follows from the odds. Their memory is free again when it returns.
Json solved_json(const Request& request, const OddsGame& game, Gallery& gallery) {
  const Arguments& arguments = request.arguments();
  const Budget& budget = request.budget();
  const bool is_demanded = arguments.has("save") || arguments.has("load");
  std::optional<OddsStudy> study;
  try {
    with_shortage_reported([&] {
      study.emplace(request.game(), request.rules(), arguments,
                    budget.deadline || is_demanded ? budget.share(share_for_odds)
                                                   : budget.within(seconds_for_odds));
    });
  } catch (const ResourceError&) {
    if (is_demanded || game.is_for_one()) throw;
    // With no time at all, a study has the moves and the widest bounds.
    Json json = odds_analysis_json({request.game(), request.rules(), arguments, budget.within(0)});
    json["verdict"] = "The game is too large to solve in this memory, so no odds are proved.";
    return json;
  }
  odds::OddsSolver& solver = study->solver();
  solver.renew(budget);
  Json json = odds_analysis_json(*study);
  if (!solver.is_complete() || game.end({game.root()})) return json;
  add_part(json, "sample_game", "sample game",
           [&] { return sample_game_json(game, solver, gallery); });
  add_part(json, "playable", "playable game", [&] {
    // A game that is left out must leave no spots behind.
    Gallery larger = gallery;
    Json playable = playable_json(game, solver, larger, budget.portion(0.25));
    gallery = std::move(larger);
    return playable;
  });
  return json;
}

}  // namespace

Json odds_report_json(const Request& request) {
  const OddsGame game(request.game(), request.rules(), request.arguments());
  Gallery gallery;
  Json json = solved_json(request, game, gallery);
  put_game(json, game);
  json["start"] = match_step_json(game, game.history_from(game.root()), 0, gallery);
  if (!json.contains("best") && !game.is_for_one() && !game.end({game.root()})) {
    const Budget& budget = request.budget();
    add_part(json, "balance", "balance", [&] {
      return balance_section_json(
          balance_result(
              game.game(), game.root(), {},
              budget.deadline ? budget.share(0.9) : budget.within(seconds_for_a_verdict)),
          gallery);
    });
  }
  json["gallery"] = gallery.json();
  return json;
}

}  // namespace solve::tools
