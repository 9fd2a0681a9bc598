#include "solver/odds/choices.hpp"

#include <fmt/format.h>

#include "solver/text.hpp"

namespace solve::odds {

bool NamedChoice::has_later_choice() const {
  return std::ranges::any_of(outcomes,
                             [](const NamedOutcome& outcome) { return outcome.moves.size() > 1; });
}

std::uint64_t NamedChoice::total_weight() const {
  std::uint64_t total = 0;
  for (const NamedOutcome& outcome : outcomes) total += outcome.weight;
  return total;
}

std::vector<NamedChoice> named_choices(const ChanceGame& game, const State& state, Names wanted) {
  std::vector<Branch> branches;
  if (game.expand(state, branches)) return {};
  const std::vector<BranchName> names =
      wanted == Names::given ? game.names(state) : std::vector<BranchName>(branches.size());
  const Interval widest = widest_interval(game.traits().goal);
  std::vector<NamedChoice> choices;
  for (std::size_t i = 0; i < branches.size(); ++i) {
    const auto& [choice, outcome, move] = names.at(i);
    if (branches[i].starts_choice)
      choices.push_back({choice.empty() ? "throw" : choice, {}, widest});
    std::vector<NamedOutcome>& outcomes = choices.back().outcomes;
    if (branches[i].weight != 0) outcomes.push_back({outcome, branches[i].weight, {}, widest});
    const bool is_forced =
        branches[i].weight != 0 && (i + 1 == branches.size() || branches[i + 1].weight != 0);
    std::vector<std::string> parts = {choice, outcome, is_forced ? "" : move};
    std::erase(parts, "");
    outcomes.back().moves.push_back({branches[i], outcome.empty() ? choice : move,
                                     fmt::to_string(fmt::join(parts, ":")), widest});
  }
  return choices;
}

bool is_typed_as(const ChanceGame& game, std::string_view name, std::string_view typed) {
  const std::string text = lower_case(without_spaces(typed));
  const std::size_t move = text.rfind(':') + 1;
  return lower_case(name) == text ||
         lower_case(name) == text.substr(0, move) + game.respell_move(text.substr(move));
}

const NamedBranch& typed_branch(const ChanceGame& game, const std::vector<NamedChoice>& choices,
                                std::string_view typed) {
  constexpr std::size_t most_listed = 200;
  if (choices.empty()) {
    throw InputError(fmt::format("{} comes after the end of the game", in_quotes(typed)));
  }
  std::vector<std::string> legal;
  for (const NamedChoice& choice : choices) {
    for (const NamedOutcome& outcome : choice.outcomes) {
      const bool is_forced = choice.is_throw() && outcome.moves.size() == 1;
      for (const NamedBranch& move : outcome.moves) {
        if (is_typed_as(game, move.notation, typed) ||
            (is_forced && is_typed_as(game, move.notation + ':' + move.name, typed))) {
          return move;
        }
        if (legal.size() < most_listed) legal.push_back(move.notation);
      }
    }
  }
  throw InputError(fmt::format(
      "{} is not a legal move; the legal moves{} are: {}", in_quotes(typed),
      game.traits().has_chance ? ", each with what is thrown," : "", fmt::join(legal, " ")));
}

State play_branches(const ChanceGame& game, State state, std::string_view typed) {
  std::string spaced(typed);
  std::ranges::replace(spaced, ',', ' ');
  int number = 0;
  for (const std::string& word : words_of(spaced)) {
    ++number;
    const std::vector<NamedChoice> choices = named_choices(game, state);
    try {
      const NamedBranch& branch = typed_branch(game, choices, word);
      if (branch.end) throw InputError(in_quotes(word) + " ends the game, and leaves no position");
      state = branch.next;
    } catch (const InputError& error) {
      throw InputError(
          fmt::format("move {}, in '{}': {}", number, game.format(state), error.what()));
    }
  }
  return state;
}

}  // namespace solve::odds
