// `explain`: a rule of thumb, and what it loses against best play.
#include <fmt/format.h>

#include "solver/odds/rule_fitting.hpp"
#include "solver/text.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/odds/odds_actions.hpp"
#include "tools/odds/odds_format.hpp"
#include "tools/odds/odds_study.hpp"

namespace solve::tools {
namespace {

using odds::Preference;

constexpr std::int64_t usual_rule_lines = 4;
constexpr std::string_view no_choice_text =
    "No choice came up in the games that were played to find a rule. If one does, make the first "
    "move in the list that `play` shows.";

std::string preferred_text(const Preference& line, const std::vector<odds::Feature>& features) {
  const bool most = line.wants_most;
  switch (line.of) {
    case Preference::Of::throwing:
      return most ? "a throw" : "a move with no throw";
    case Preference::Of::outcomes:
      return fmt::format("the throw with the {} outcomes", most ? "most" : "fewest");
    case Preference::Of::moving_again:
      return most ? "a move after which you move again" : "a move that ends your turn";
    case Preference::Of::order:
      return fmt::format("the {} move in the list", most ? "last" : "first");
    case Preference::Of::feature:
      break;
  }
  const odds::Feature& feature = features[line.feature];
  if (feature.is_flag)
    return fmt::format("a move that leaves {}{}", most ? "" : "no ", feature.name);
  return fmt::format("the move that leaves {} {}", feature.name, most ? "highest" : "lowest");
}

std::string preference_text(const Preference& line, const std::vector<odds::Feature>& features) {
  const auto& condition = line.condition;
  const std::string opening =
      condition ? fmt::format("If {} is {} or {}, prefer", features[condition->feature].name,
                              condition->bound, condition->is_at_least ? "more" : "less")
                : "Prefer";
  const bool has_example = !line.example.empty() && line.of != Preference::Of::order;
  return fmt::format("{} {}{}.", opening, preferred_text(line, features),
                     has_example ? ", such as " + line.example : "");
}

Json preference_json(const Preference& line, const std::vector<odds::Feature>& features) {
  constexpr std::array names = {"throwing", "outcomes", "moving_again", "feature", "order"};
  Json json = {{"text", preference_text(line, features)},
               {"prefer", line.wants_most ? "most" : "least"},
               {"of", names.at(static_cast<std::size_t>(line.of))}};
  if (line.of == Preference::Of::feature) json["feature"] = features[line.feature].name;
  if (const auto& condition = line.condition) {
    json["if"] = {{"feature", features[condition->feature].name},
                  {condition->is_at_least ? "at_least" : "at_most", condition->bound}};
  }
  return json;
}

std::string rule_text(const odds::RuleOfThumb& rule, const std::vector<odds::Feature>& features) {
  if (rule.empty()) return wrapped("Always make the first move in the list that `play` shows.", 2);
  std::string text;
  for (std::size_t i = 0; i < rule.size(); ++i) {
    text +=
        fmt::format("{:3}. {}", i + 1, wrapped(preference_text(rule[i], features), 5).substr(5));
  }
  return text + '\n' +
         wrapped(
             "Each line chooses among the moves that the lines before it leave. If several are "
             "left, make the first in the list that `play` shows.");
}

std::string worth_text(const odds::GameTraits& game, std::optional<odds::Interval> own,
                       odds::Interval best) {
  if (!own || own->low == odds::infinity) {
    return wrapped(
        fmt::format("This rule may never {} the game, so best play cannot be put into so "
                    "few lines; `table --strategy` lists it.",
                    own ? "win" : "end"));
  }
  const odds::Interval cost = odds::mistake_cost(*own, best, game.goal);
  return text_table({{"", odds_heading(game)},
                     {"best play", odds_text(best, game)},
                     {"this rule", odds_text(*own, game)},
                     {"its cost", odds_text(cost, game)}}) +
         '\n' +
         wrapped(game.is_for_one ? "The figures are proved."
                                 : "The figures are proved, against an opponent who knows how you "
                                   "play and makes the best replies.");
}

Exit explain_odds(Request& request) {
  const OddsQuestion question(request.game(), request.rules(), request.arguments());
  const odds::ChanceGame& game = *question.game;
  const odds::GameTraits& traits = game.traits();
  const bool moves_first = request.arguments().text("seat") != "second";
  const std::size_t most_lines =
      request.arguments().integer("lines", 1, 20).value_or(usual_rule_lines);
  if (traits.is_for_one && !moves_first) throw InputError("a game for one has no second seat");
  if (!traits.has_chance) {
    throw InputError(
        "without chance, a game for one needs no rule of thumb: leave out `explain` "
        "to get the best moves from start to end");
  }
  if (odds::named_choices(game, question.root).empty()) {
    throw InputError("the game is over in this position, so there is nothing to explain");
  }

  // The first table is dropped before the second is made.
  std::optional<odds::OddsSolver> solver(std::in_place, game, question.root, question.settings,
                                         request.budget());
  if (!solver->is_complete()) throw was_interrupted() ? Budget::interruption() : Budget::time_up();
  const odds::PositionOdds root = solver->odds_of(question.root);
  if (root.odds.low == odds::infinity) {
    throw InputError("no way to play is sure to win, so there is no best play to explain");
  }
  Json json = odds_result(*solver, root);
  const auto fitted =
      odds::fit_rule(*solver, root.state, moves_first, most_lines, request.budget());
  const odds::RuleOfThumb rule = fitted.value_or(odds::RuleOfThumb());
  solver.reset();
  const odds::Interval best = moves_first ? root.odds : odds::other_chance(root.odds);
  const std::optional<odds::Interval> own = odds::odds_of_rule(
      game, root.state, moves_first, rule, question.settings.precision, request.budget());

  const std::vector<odds::Feature> features = game.features();
  json.update({{"seat", moves_first ? "first" : "second"}, {"rule", Json::array()}});
  for (const Preference& line : rule) json["rule"].push_back(preference_json(line, features));
  json["with_best_play"] = interval_json(best);
  json["with_rule"] = own ? interval_json(*own) : Json();
  json["cost"] = own ? interval_json(odds::mistake_cost(*own, best, traits.goal)) : Json();
  request.answer(std::move(json), [&] {
    const std::string name = game.mover_name(root.state);
    const std::string mover = name.empty() ? "the player to move" : name;
    return fmt::format(
        "{}\nA rule of thumb{}:\n\n{}\n{}{}", position_heading(game, root.state),
        traits.is_for_one ? "" : (moves_first ? " for " : " for the opponent of ") + mover,
        fitted ? rule_text(rule, features) : wrapped(no_choice_text, 2),
        worth_text(traits, own, best), rules_text(game.rules()));
  });
  return Exit::answered;
}

}  // namespace

Action odds_explain_action() {
  return {.name = "explain",
          .summary = "a rule of thumb, and what it loses against best play",
          .order = 22,
          .examples = {"solve GAME explain", "solve GAME explain --lines 1"},
          .flags = Flags{{"lines", "N",
                          with_default("the most lines that the rule may have", usual_rule_lines)},
                         {"seat",
                          "SEAT",
                          "whose rule: that of the player to move (first), or the other's",
                          {"first", "second"}}} +
                   odds_flags(),
          .run = explain_odds};
}

}  // namespace solve::tools
