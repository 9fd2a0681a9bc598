#include "tools/report/match_json.hpp"

#include "tools/format/json.hpp"
#include "tools/odds/odds_format.hpp"
#include "tools/report/page.hpp"

namespace solve::tools {

void put_game(Json& result, const Playable& game) {
  put_about(result, game.info(), game.rules());
  put_picture_notes(result, game.picture(game.root()));
  put_sides(result, game);
  result["at_start"] = game.root() == game.start();
  if (const odds::GameTraits* traits = game.traits()) {
    result["about"]["odds"] = {{"key", odds::key_of(traits->goal)},
                               {"heading", odds_heading(*traits)},
                               {"for_one", traits->is_for_one},
                               {"has_chance", traits->has_chance}};
  }
}

Json step_json(const PlayStep& step) {
  Json json = {{"move", step.name}};
  if (step.turn == Turn::stays) json["stays"] = true;
  if (!step.outcome.empty()) json["outcome"] = step.outcome;
  if (!step.forced.empty()) json["forced"] = step.forced;
  if (step.awaits_move) json["awaits_move"] = true;
  return json;
}

Json match_step_json(const Playable& game, const History& history, std::size_t count,
                     Gallery& gallery) {
  const State& position = history.after(count).position;
  Json json = count == 0 ? Json::object() : step_json(history.steps[count - 1]);
  json["to_move"] = name_of(history.to_move_after(count));
  json["position"] = game.format(position);
  json["picture"] =
      gallery.add({.picture = picture_of(game, position), .description = "The board"});
  return json;
}

void put_prospects(Json& step, const Playable& game, const PlayState& state,
                   std::span<const PlayChoice> choices) {
  if (const auto end = choices.empty() ? game.end(state) : std::nullopt) {
    step["result"] = name_of(end->result);
    step["ending"] = end->reason;
    if (end->score) step["score"] = *end->score;
    return;
  }
  for (const PlayChoice& choice : choices) {
    step["moves"].push_back(choice.name);
    if (!choice.is_throw()) continue;
    for (const PlayStep& outcome : choice.steps) {
      step["throws"].push_back(
          {{"choice", choice.name}, {"move", outcome.name}, {"weight", outcome.weight}});
    }
  }
}

}  // namespace solve::tools
