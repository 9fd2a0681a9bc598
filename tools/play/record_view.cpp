#include <algorithm>

#include <fmt/format.h>

#include "solver/text.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/play/record.hpp"
#include "tools/results/position_result.hpp"
#include "tools/views/answer_view.hpp"

namespace solve::tools {
namespace {

/// A random opponent changes the result all the time. The last changes are those that counted.
constexpr std::size_t most_shown_changes = 5;

bool is_between_people(const Record& record) {
  return record.is_person(Seat::first) && record.is_person(Seat::second);
}

std::string player_name(const Record& record, Seat seat) {
  if (!is_between_people(record)) return record.is_person(seat) ? "you" : "the computer";
  const auto names = side_names(record.game, record.history.root);
  return names[1].empty() ? fmt::format("the {} player", name_of(seat))
                          : names[static_cast<int>(seat)];
}

std::string change_text(const Record& record, TurningPoint change) {
  constexpr std::size_t most_better = 4;
  change.better.resize(std::min(change.better.size(), most_better));
  const std::string_view from = name_of(change.from);
  return wrapped(fmt::format("Move {}, {} by {}, turned a {} into a {}.{}", change.ply,
                             record.history.moves[change.ply - 1].name,
                             player_name(record, record.history.to_move_after(change.ply - 1)),
                             from, name_of(change.to),
                             change.better.empty()
                                 ? ""
                                 : fmt::format(" {} kept the {}.", listed(change.better), from)),
                 2);
}

std::string review_text(const Record& record) {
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

std::string ending_text(const Record& record) {
  const std::string ending = record.game.ending(record.history.now());
  const std::string why = ending.empty() ? "" : " (" + ending + ')';
  if (!record.winner()) return "Game over" + why + ": a draw.\n";
  const std::string winner = player_name(record, *record.winner());
  return fmt::format("Game over{}: {} {}.\n", why, winner, winner == "you" ? "win" : "wins");
}

std::string unfinished_text(const Record& record) {
  const bool persons_turn = record.is_person(record.history.to_move());
  return fmt::format(
      "The game is not over. To take it up again, play with:\n  --position \"{}\" --seat {}{}\n",
      record.game.format(record.history.now()),
      is_between_people(record) ? "both" : name_of(persons_turn ? Seat::first : Seat::second),
      changed_rule_flags(record.game.rules()));
}

}  // namespace

Json record_json(const Record& record) {
  const AnyGame& game = record.game;
  const History& history = record.history;
  Json json = new_result(game.info(), game.rules());
  put_engine(json, "play", record.complete);
  json["players"] = {{"first", record.computers[0].value_or("person")},
                     {"second", record.computers[1].value_or("person")}};
  json["seed"] = count_json(record.seed);
  put_sides(json, game, history.root);
  json["position"] = game.format(history.root);
  json["line"] = names_of(history.moves);
  json["guesses"] = record.guesses;
  json["final"] = game.format(history.now());
  const bool finished = game.result(history.now()).has_value();
  json["finished"] = finished;
  json["winner"] = record.winner() ? Json(name_of(*record.winner())) : Json();
  if (!finished) return json;
  if (const std::string why = game.ending(history.now()); !why.empty()) json["ending"] = why;
  Json& changes = json["turning_points"] = Json::array();
  for (const auto& [ply, from, to, better] : record.turning_points) {
    changes.push_back({{"ply", ply},
                       {"seat", name_of(history.to_move_after(ply - 1))},
                       {"move", history.moves[ply - 1].name},
                       {"from", name_of(from)},
                       {"to", name_of(to)},
                       {"better", better}});
  }
  json["unproved_plies"] = record.unproved_plies;
  return json;
}

std::string record_text(const Record& record) {
  if (!record.game.result(record.history.now())) return unfinished_text(record);
  if (record.history.moves.empty()) return emphasised(ending_text(record));
  return emphasised(ending_text(record)) + review_text(record) + "Moves:\n" +
         wrapped(spaced(names_of(record.history.moves)), 2);
}

}  // namespace solve::tools
