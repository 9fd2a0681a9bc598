#include "tools/serve/served_game.hpp"

#include <algorithm>

#include "tools/report/match_json.hpp"

namespace solve::tools {

ServedGame::ServedGame(GameEntry entry, const Rules& rules, const Arguments& arguments,
                       const Budget& budget)
    : entry_(std::move(entry)),
      game_(Playable::open(entry_, rules, arguments, budget)),
      about_(new_result(game_->info(), game_->rules())),
      history_(game_->history_from(game_->root())) {
  put_game(about_, *game_);
}

void ServedGame::follow(const std::vector<std::string>& names) {
  std::vector<PlayStep>& taken = history_.steps;
  taken.erase(std::ranges::mismatch(taken, names, {}, &PlayStep::name).in1, taken.end());
  steps_.resize(std::min(steps_.size(), taken.size() + 1));
  while (taken.size() < names.size()) {
    const auto step = step_named(game_->choices(history_.now()), names[taken.size()]);
    if (!step) return;
    taken.push_back(*step);
  }
}

History ServedGame::history(const std::vector<std::string>& names) {
  const std::scoped_lock lock(mutex_);
  follow(names);
  return history_;
}

Json ServedGame::line_json(const std::vector<std::string>& names) {
  const std::scoped_lock lock(mutex_);
  follow(names);
  while (steps_.size() <= history_.steps.size()) {
    steps_.push_back(match_step_json(*game_, history_, steps_.size(), gallery_));
  }
  Json json = about_;
  json["gallery"] = gallery_.json();
  json["steps"] = steps_;
  put_prospects(json["steps"].back(), *game_, history_.now());
  return json;
}

}  // namespace solve::tools
