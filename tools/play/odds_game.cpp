#include "tools/play/odds_game.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "solver/text.hpp"
#include "tools/play/odds_computer.hpp"

namespace solve::tools {
namespace {

PlayStep step_of_throw(const odds::NamedOutcome& outcome, const PlayState& fallen) {
  const odds::NamedBranch& first = outcome.moves.front();
  PlayStep step{first.notation, fallen, Turn::stays, outcome.weight, outcome.name};
  if (outcome.moves.size() > 1) {
    step.name.resize(step.name.size() - first.name.size() - 1);
    step.awaits_move = true;
  } else if (!first.end) {
    step.next = {first.next};
    step.turn = first.turn;
    step.forced = first.name;
  }
  return step;
}

}  // namespace

std::vector<PlayChoice> play_choices(const std::vector<odds::NamedChoice>& all,
                                     const PlayState& state) {
  std::vector<PlayChoice> choices;
  const auto add_move = [&](const odds::NamedBranch& move) {
    if (!move.end) choices.push_back({move.name, {{move.name, {move.next}, move.turn}}});
  };
  if (state.thrown) {
    std::ranges::for_each(all[state.thrown->choice].outcomes[state.thrown->outcome].moves,
                          add_move);
    return choices;
  }
  for (std::size_t index = 0; index < all.size(); ++index) {
    const std::vector<odds::NamedOutcome>& outcomes = all[index].outcomes;
    if (!all[index].is_throw()) {
      add_move(outcomes.front().moves.front());
      continue;
    }
    std::vector<PlayStep>& steps = choices.emplace_back(PlayChoice{all[index].name, {}}).steps;
    for (const odds::NamedOutcome& outcome : outcomes) {
      steps.push_back(step_of_throw(outcome, {state.position, {{index, steps.size()}}}));
    }
  }
  return choices;
}

std::array<std::string, 2> OddsGame::side_names() const {
  constexpr int longest_first_turn = 1000;
  const std::string mover = mover_name(root());
  // The first turn of the game shows both names, even when the root has no move.
  State seen = start();
  std::vector<odds::Branch> branches;
  for (int ply = 0; ply < longest_first_turn && !mover.empty() && !is_for_one(); ++ply) {
    if (mover_name(seen) != mover) return {mover, mover_name(seen)};
    game().expand(seen, branches);
    std::erase_if(branches, [](const odds::Branch& branch) { return branch.end.has_value(); });
    if (branches.empty()) break;
    seen = std::ranges::min(branches, {}, &odds::Branch::turn).next;
  }
  return {mover, ""};
}

std::optional<PlayEnd> OddsGame::end(const PlayState& state) const {
  std::vector<odds::Branch> branches;
  std::optional<odds::GameEnd> end = game().expand(state.position, branches);
  std::string reason = end ? game().ending(state.position) : "the throw leaves no move";
  if (state.thrown) {
    const std::vector<odds::NamedChoice> all = odds::named_choices(game(), state.position);
    end = all[state.thrown->choice].outcomes[state.thrown->outcome].moves.front().end;
  }
  if (!end) return std::nullopt;
  const odds::Goal goal = traits()->goal;
  const bool has_score = goal == odds::Goal::highest_score || goal == odds::Goal::lowest_score;
  return PlayEnd{end->result, std::move(reason),
                 has_score ? std::optional(end->score) : std::nullopt};
}

std::vector<PlayChoice> OddsGame::choices(const PlayState& state) const {
  return play_choices(odds::named_choices(game(), state.position), state);
}

std::string OddsGame::typed_choice(const PlayState& state, std::string_view typed) const {
  std::vector<std::string> names;
  for (const PlayChoice& choice : choices(state)) {
    if (odds::is_typed_as(game(), choice.name, typed)) return choice.name;
    names.push_back(choice.name);
  }
  throw InputError(fmt::format("{} is not a legal move; the legal moves are: {}", in_quotes(typed),
                               fmt::join(names, " ")));
}

std::vector<PlayStep> OddsGame::typed_steps(const State& from, std::string_view typed) const {
  std::string words(typed);
  std::ranges::replace(words, ',', ' ');
  History history = history_from(from);
  for (const std::string& word : words_of(words)) {
    const State position = history.now().position;
    std::vector<odds::NamedChoice> all;
    if (!history.now().thrown) all = odds::named_choices(game(), position);
    odds::NamedBranch move;
    try {
      move = odds::typed_branch(game(), all, word);
    } catch (const InputError& error) {
      throw InputError(fmt::format("move {}, in '{}': {}", history.line().size() + 1,
                                   format(position), error.what()));
    }
    const auto take = [&](const std::string& name) {
      const auto step = step_named(play_choices(all, history.now()), name);
      if (step) history.steps.push_back(*step);
      return step.has_value();
    };
    if (take(move.notation)) continue;
    take(move.notation.substr(0, move.notation.size() - move.name.size() - 1));
    take(move.name);
  }
  return history.steps;
}

std::unique_ptr<Computer> OddsGame::new_computer(std::function<Budget()> fresh_budget) const {
  return std::make_unique<OddsComputer>(question_, has_time_limit_, std::move(fresh_budget));
}

}  // namespace solve::tools
