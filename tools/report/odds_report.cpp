// The report on a game with chance, or on a game for one.
#include "solver/base/memory.hpp"
#include "tools/odds/odds_format.hpp"
#include "tools/play/odds_computer.hpp"
#include "tools/play/odds_game.hpp"
#include "tools/report/match_json.hpp"
#include "tools/report/report_result.hpp"

namespace solve::tools {
namespace {

/// Under --time, the rest is for the sample game and the game to play.
constexpr double share_for_odds = 0.75;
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
      put_prospects(step, game, now);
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

}  // namespace

Json odds_report_json(const Request& request) {
  const Arguments& arguments = request.arguments();
  const Budget& budget = request.budget();
  const bool is_demanded = arguments.has("save") || arguments.has("load");
  const OddsStudy study(request.game(), request.rules(), arguments,
                        budget.deadline || is_demanded ? budget.share(share_for_odds)
                                                       : budget.within(seconds_for_odds));
  const OddsGame game(request.game(), request.rules(), arguments);
  Json json = odds_analysis_json(study);
  put_game(json, game);
  Gallery gallery;
  json["start"] = match_step_json(game, game.history_from(game.root()), 0, gallery);
  json["left_out"] = Json::object();
  const auto add = [&](const char* key, const char* part, const std::function<Json()>& work) {
    if (!study.solver().is_complete() || game.end({game.root()})) return;
    try {
      json[key] = with_shortage_reported(work);
    } catch (const Stopped&) {
      json["left_out"][part] = "time";
      json["complete"] = false;
    } catch (const ResourceError&) {
      json["left_out"][part] = "size";
    }
  };
  add("sample_game", "sample game",
      [&] { return sample_game_json(game, study.solver(), gallery); });
  add("playable", "playable game", [&] {
    // A game that is left out must leave no spots behind.
    Gallery larger = gallery;
    Json playable = playable_json(game, study.solver(), larger, budget.portion(0.25));
    gallery = std::move(larger);
    return playable;
  });
  json["gallery"] = gallery.json();
  return json;
}

}  // namespace solve::tools
