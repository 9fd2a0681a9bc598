#include <algorithm>

#include <fmt/format.h>

#include "solver/text.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/odds/odds_format.hpp"
#include "tools/play/record.hpp"
#include "tools/views/answer_view.hpp"

namespace solve::tools {
namespace {

/// A random opponent changes the result all the time. The last changes are those that counted.
constexpr std::size_t most_shown_changes = 5;

bool is_between_people(const Record& record) {
  return !record.game.is_for_one() && record.is_person(Seat::first) &&
         record.is_person(Seat::second);
}

/// Nothing for a draw, or for a game for one that is not won.
std::optional<Seat> winner_of(const Record& record, const PlayEnd& end) {
  if (end.result == Value::win) return record.history.to_move();
  if (end.result == Value::draw || record.game.is_for_one()) return std::nullopt;
  return other_seat(record.history.to_move());
}

std::string player_name(const Record& record, Seat seat) {
  if (!is_between_people(record)) return record.is_person(seat) ? "you" : "the computer";
  const auto names = record.game.side_names();
  return names[1].empty() ? fmt::format("the {} player", name_of(seat))
                          : names[static_cast<int>(seat)];
}

std::string change_text(const Record& record, TurningPoint change) {
  constexpr std::size_t most_better = 4;
  change.better.resize(std::min(change.better.size(), most_better));
  const std::string_view from = name_of(change.from);
  return wrapped(fmt::format("Move {}, {} by {}, turned a {} into a {}.{}", change.ply,
                             record.history.steps[change.ply - 1].name,
                             player_name(record, record.history.to_move_after(change.ply - 1)),
                             from, name_of(change.to),
                             change.better.empty()
                                 ? ""
                                 : fmt::format(" {} kept the {}.", listed(change.better), from)),
                 2);
}

std::string mistakes_text(const Record& record) {
  if (!record.mistakes) return "The game is not solved, so its moves were not judged.\n";
  const std::vector<Mistake>& mistakes = *record.mistakes;
  if (mistakes.empty()) return "No move was a mistake.\n";
  const odds::GameTraits& traits = *record.game.traits();
  const std::size_t shown = std::min(mistakes.size(), most_shown_changes);
  std::string text = fmt::format(
      "{}{}:\n", mistakes.size() == 1 ? "One mistake" : counted(mistakes.size(), "mistake"),
      shown < mistakes.size() ? fmt::format("; the {} worst were", shown) : "");
  for (const auto& [step, choice, best, from, to] : std::span(mistakes).first(shown)) {
    text += wrapped(
        fmt::format("Move {}, {} by {}, took the {} from {} to {}. {} was best.",
                    record.history.ply_after(step), choice,
                    player_name(record, record.history.to_move_after(step)), odds_heading(traits),
                    odds_text(from, traits), odds_text(to, traits), best),
        2);
  }
  return text;
}

std::string review_text(const Record& record) {
  if (record.game.traits() != nullptr) return mistakes_text(record);
  const std::vector<TurningPoint>& changes = record.turning_points;
  const std::size_t unproved = record.unproved_plies;
  std::string text;
  if (changes.empty() && unproved == 0) {
    return "The result never changed: best play from the start ends the same way.\n";
  }
  if (!changes.empty()) {
    const std::size_t shown = std::min(changes.size(), most_shown_changes);
    text = fmt::format("The result changed {}{}:\n",
                       changes.size() == 1 ? "once" : counted(changes.size(), "time"),
                       shown < changes.size() ? fmt::format("; the last {} were", shown) : "");
    for (std::size_t i = changes.size() - shown; i < changes.size(); ++i) {
      text += change_text(record, changes[i]);
    }
  }
  if (unproved == 0) return text;
  return text +
         wrapped(fmt::format(
             "{}The search could not judge move {} or those before it, so the result may "
             "have changed there.",
             changes.empty() ? fmt::format("The result was settled after move {}. ", unproved) : "",
             unproved));
}

std::string outcome_text(const Record& record, const PlayEnd& end) {
  const std::vector<PlayStep>& steps = record.history.steps;
  if (end.score) return fmt::format("your score is {}", *end.score);
  if (record.game.is_for_one() && end.result == Value::loss) return "you lose";
  const std::optional<Seat> seat = winner_of(record, end);
  if (!seat) return "a draw";
  if (record.game.is_for_one() && !steps.empty()) {
    const auto before_the_last = std::span(steps).first(steps.size() - 1);
    return "you win, in " +
           counted(1 + std::ranges::count(before_the_last, Turn::passes, &PlayStep::turn), "turn");
  }
  const std::string winner = player_name(record, *seat);
  return winner + (winner == "you" ? " win" : " wins");
}

std::string ending_text(const Record& record, const PlayEnd& end) {
  return fmt::format("Game over{}: {}.\n", end.reason.empty() ? "" : " (" + end.reason + ')',
                     outcome_text(record, end));
}

std::string unfinished_text(const Record& record) {
  const bool persons_turn = record.is_person(record.history.to_move());
  return fmt::format(
      "The game is not over. To take it up again, play with:\n  --position \"{}\" --seat {}{}\n",
      record.game.format(record.history.now().position),
      is_between_people(record) ? "both" : name_of(persons_turn ? Seat::first : Seat::second),
      changed_rule_flags(record.game.rules()));
}

void put_review(Json& json, const Record& record) {
  const History& history = record.history;
  json["unproved_plies"] = record.unproved_plies;
  if (record.game.traits() == nullptr) json["turning_points"] = Json::array();
  for (const auto& [ply, from, to, better] : record.turning_points) {
    json["turning_points"].push_back({{"ply", ply},
                                      {"seat", name_of(history.to_move_after(ply - 1))},
                                      {"move", history.steps[ply - 1].name},
                                      {"from", name_of(from)},
                                      {"to", name_of(to)},
                                      {"better", better}});
  }
  if (!record.mistakes) return;
  json["mistakes"] = Json::array();
  for (const auto& [step, choice, best, from, to] : *record.mistakes) {
    json["mistakes"].push_back({{"ply", history.ply_after(step)},
                                {"seat", name_of(history.to_move_after(step))},
                                {"move", choice},
                                {"from", interval_json(from)},
                                {"to", interval_json(to)},
                                {"best", best}});
  }
}

}  // namespace

Json record_json(const Record& record) {
  const Playable& game = record.game;
  const History& history = record.history;
  Json json = new_result(game.info(), game.rules());
  put_engine(json, "play", record.complete);
  json["players"] = {{"first", record.computers[0].value_or("person")}};
  if (!game.is_for_one()) json["players"]["second"] = record.computers[1].value_or("person");
  json["seed"] = count_json(record.seed);
  put_sides(json, game);
  json["position"] = game.format(history.root.position);
  json["line"] = history.line();
  json["guesses"] = record.guesses;
  json["final"] = game.format(history.now().position);
  const std::optional<PlayEnd> end = game.end(history.now());
  const std::optional<Seat> winner = end ? winner_of(record, *end) : std::nullopt;
  json["finished"] = end.has_value();
  json["winner"] = winner ? Json(name_of(*winner)) : Json();
  if (!end) return json;
  if (!end->reason.empty()) json["ending"] = end->reason;
  if (end->score) json["score"] = *end->score;
  put_review(json, record);
  return json;
}

std::string record_text(const Record& record) {
  const std::optional<PlayEnd> end = record.game.end(record.history.now());
  if (!end) return unfinished_text(record);
  std::string ending = emphasised(ending_text(record, *end));
  if (record.history.steps.empty()) return ending;
  return ending + review_text(record) + "Moves:\n" + wrapped(spaced(record.history.line()), 2);
}

}  // namespace solve::tools
