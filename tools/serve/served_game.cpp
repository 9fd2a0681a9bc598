#include "tools/serve/served_game.hpp"

#include <algorithm>

#include "tools/report/page.hpp"
#include "tools/views/answer_view.hpp"

namespace solve::tools {

ServedGame::ServedGame(GameEntry entry, const Rules& rules)
    : entry_(std::move(entry)),
      game_(entry_.make(rules)),
      about_(new_result(game_->info(), rules)),
      history_{game_->start()} {
  put_about(about_, game_->info(), rules);
  put_picture_notes(about_, game_->picture(history_.root));
  put_sides(about_, *game_, history_.root);
  about_["at_start"] = true;
}

void ServedGame::add_step() {
  const std::size_t ply = steps_.size();
  Json step = {{"to_move", name_of(history_.to_move_after(ply))},
               {"picture", gallery_.add({.picture = picture_of(*game_, history_.after(ply)),
                                         .description = "The board"})}};
  if (ply > 0) step["move"] = history_.moves[ply - 1].name;
  steps_.push_back(std::move(step));
}

void ServedGame::follow(const std::vector<std::string>& names) {
  std::vector<NamedMove>& moves = history_.moves;
  moves.erase(std::ranges::mismatch(moves, names, {}, &NamedMove::name).in1, moves.end());
  steps_.resize(std::min(steps_.size(), moves.size() + 1));
  while (moves.size() < names.size()) {
    const std::vector<NamedMove> legal = named_moves(*game_, history_.now());
    const auto move = std::ranges::find(legal, names[moves.size()], &NamedMove::name);
    if (move == legal.end()) return;
    moves.push_back(*move);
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
  while (steps_.size() <= history_.moves.size()) add_step();
  Json json = about_;
  json["gallery"] = gallery_.json();
  json["steps"] = steps_;
  Json& last = json["steps"].back();
  last["position"] = game_->format(history_.now());
  if (const auto result = game_->result(history_.now())) {
    last["result"] = name_of(*result);
    last["ending"] = game_->ending(history_.now());
  } else {
    last["moves"] = names_of(named_moves(*game_, history_.now()));
  }
  return json;
}

}  // namespace solve::tools
