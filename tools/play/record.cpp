#include "tools/play/record.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "solver/text.hpp"
#include "tools/results/position_result.hpp"
#include "tools/views/json.hpp"
#include "tools/views/text_view.hpp"

namespace solve::tools {
namespace {

/// A random opponent changes the result all the time. The last changes are those that counted.
constexpr std::size_t most_shown_changes = 5;

// From the end, where proofs are quick and help the next one, back to the first that fails.
void put_turning_points(Json& result, const AnyGame& game, const History& history,
                        Adviser& adviser) {
  // A solve, if there is to be one, comes before the clock starts.
  const Budget budget = adviser.has_table() ? Budget() : adviser.thinking_budget();
  const auto value_of = [&](const State& state) { return adviser.verdict(state, budget).value(); };
  Json changes = Json::array();
  std::size_t ply = history.moves.size();
  Value after = game.result(history.now()).value();
  for (; ply > 0; --ply) {
    const State& state = history.after(ply - 1);
    const std::optional<Value> before = value_of(state);
    if (!before) break;
    if (*before != opposite(after)) {
      Json better = Json::array();
      for (const NamedMove& move : named_moves(game, state)) {
        if (value_of(move.next) == opposite(*before)) better.push_back(move.name);
      }
      changes.insert(changes.begin(), Json{{"ply", ply},
                                           {"seat", seat_of(ply - 1)},
                                           {"move", history.moves[ply - 1].name},
                                           {"from", name_of(*before)},
                                           {"to", name_of(opposite(after))},
                                           {"better", better}});
    }
    after = *before;
  }
  result["turning_points"] = std::move(changes);
  result["unproved_plies"] = ply;
}

std::string player_name(const Json& result, const Json& seat) {
  const Json& players = result["players"];
  const std::string key = scalar_text(seat);
  if (players["first"] != players["second"])
    return players[key] == "person" ? "you" : "the computer";
  return result.contains("sides") ? scalar_text(result["sides"][key]) : "the " + key + " player";
}

std::string change_text(const Json& result, const Json& change) {
  constexpr std::size_t most_better = 4;
  auto better = change["better"].get<std::vector<std::string>>();
  better.resize(std::min(better.size(), most_better));
  const std::string from = scalar_text(change["from"]);
  return wrapped(
      fmt::format("Move {}, {} by {}, turned a {} into a {}.{}", scalar_text(change["ply"]),
                  scalar_text(change["move"]), player_name(result, change["seat"]), from,
                  scalar_text(change["to"]),
                  better.empty() ? "" : fmt::format(" {} kept the {}.", listed(better), from)),
      2);
}

std::string review_text(const Json& result) {
  const Json& changes = result["turning_points"];
  const auto unproved = result["unproved_plies"].get<std::size_t>();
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
      text += change_text(result, changes[i]);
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

std::string ending_text(const Json& result) {
  const std::string why =
      result.contains("ending") ? " (" + scalar_text(result["ending"]) + ')' : "";
  if (result["winner"].is_null()) return "Game over" + why + ": a draw.\n";
  const std::string winner = player_name(result, result["winner"]);
  return fmt::format("Game over{}: {} {}.\n", why, winner, winner == "you" ? "win" : "wins");
}

std::string unfinished_text(const Json& result) {
  const Json& players = result["players"];
  const bool persons_turn = players[seat_of(result["line"].size())] == "person";
  return fmt::format(
      "The game is not over. To take it up again, play with:\n  --position \"{}\" --seat {}\n",
      scalar_text(result["final"]),
      players["first"] == players["second"] ? "both" : seat_of(persons_turn ? 0 : 1));
}

}  // namespace

const char* seat_of(std::size_t ply) { return ply % 2 == 0 ? "first" : "second"; }

void put_record(Json& result, const AnyGame& game, const History& history, Adviser& adviser) {
  put_sides(result, game, history.root);
  result["position"] = game.format(history.root);
  result["line"] = Json::array();
  for (const NamedMove& move : history.moves) result["line"].push_back(move.name);
  result["final"] = game.format(history.now());
  const std::optional<Value> value = game.result(history.now());
  result["finished"] = value.has_value();
  result["winner"] = nullptr;
  if (!value) return;
  if (value != Value::draw) {
    result["winner"] = seat_of(history.moves.size() + (value == Value::loss ? 1 : 0));
  }
  if (const std::string why = game.ending(history.now()); !why.empty()) result["ending"] = why;
  put_turning_points(result, game, history, adviser);
  result["complete"] = adviser.proved_all();
}

std::string record_text(const Json& result) {
  const auto line = result["line"].get<std::vector<std::string>>();
  const std::string moves = fmt::to_string(fmt::join(line, " "));
  if (result["finished"] == false) return unfinished_text(result);
  if (line.empty()) return emphasised(ending_text(result));
  return emphasised(ending_text(result)) + review_text(result) + "Moves:\n" + wrapped(moves, 2);
}

}  // namespace solve::tools
