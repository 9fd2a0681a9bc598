#include "tools/serve/served_game.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "solver/text.hpp"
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

const std::vector<PlayChoice>& ServedGame::choices() {
  if (!choices_) choices_ = game_->choices(history_.now());
  return *choices_;
}

void ServedGame::follow(const std::vector<std::string>& names) {
  std::vector<PlayStep>& taken = history_.steps;
  const auto changed = std::ranges::mismatch(taken, names, {}, &PlayStep::name).in1;
  if (changed != taken.end()) choices_.reset();
  taken.erase(changed, taken.end());
  steps_.resize(std::min(steps_.size(), taken.size() + 1));
  while (taken.size() < names.size()) {
    const auto step = step_named(choices(), names[taken.size()]);
    if (!step) return;
    taken.push_back(*step);
    choices_.reset();
  }
}

History ServedGame::unfinished_history(const std::vector<std::string>& names) {
  follow(names);
  if (const std::size_t legal = history_.steps.size(); legal < names.size()) {
    throw InputError(fmt::format("move {}, {}, is not legal", legal + 1, in_quotes(names[legal])));
  }
  if (choices().empty()) throw InputError("the game is over");
  return history_;
}

Json ServedGame::line_json(const std::vector<std::string>& names) {
  follow(names);
  while (steps_.size() <= history_.steps.size()) {
    steps_.push_back(match_step_json(*game_, history_, steps_.size(), gallery_));
  }
  Json json = about_;
  json["gallery"] = gallery_.json();
  json["steps"] = steps_;
  put_prospects(json["steps"].back(), *game_, history_.now(), choices());
  return json;
}

}  // namespace solve::tools
