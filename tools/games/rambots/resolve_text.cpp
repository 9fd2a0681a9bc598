#include <map>

#include <fmt/format.h>

#include "solver/text.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/games/rambots/resolve.hpp"
#include "tools/games/rambots/views.hpp"

namespace solve::tools {
namespace {

std::string word(const Json& object, const char* key) {
  const auto found = object.find(key);
  return found != object.end() && found->is_string() ? found->get<std::string>() : "";
}

std::string thing_text(const Json& event) {
  const Json thing = event.value("thing", Json());
  return thing.is_null() ? "nothing"
                         : fmt::format("the {} {}", word(thing, "colour"), word(thing, "kind"));
}

/// The board on the left, and what happened on the right.
std::string step_body(const Json& step) {
  constexpr int board_width = 30;
  std::vector<std::string> board = split(board_text(step.at("state")), '\n');
  const Json& events = step.at("events");
  board.resize(std::max(board.size() - 1, events.size()));
  std::string text;
  for (std::size_t line = 0; line < board.size(); ++line) {
    text += line < events.size()
                ? fmt::format("{:{}}{}\n", board[line], board_width, event_text(events[line]))
                : board[line] + '\n';
  }
  return indented(text);
}

std::string ending_text(const Json& result) {
  std::vector<std::string> payoffs;
  for (const auto& [robot, payoff] : result.at("payoffs").items()) {
    payoffs.push_back(fmt::format("{} {}{}", robot, payoff > 0 ? "+" : "", payoff.get<int>()));
  }
  const std::string winner = word(result, "winner");
  return fmt::format("{} Payoffs: {}.\n",
                     emphasised(winner.empty() ? "The round is over, and the game goes on."
                                               : "The game is over: " + winner + " wins."),
                     fmt::join(payoffs, ", "));
}

}  // namespace

std::string step_reason(const Json& step) {
  const std::string decider = word(step, "decided_by");
  if (decider == "alone") return "no other robot has an action left";
  const Json& next = step.at("rival");
  const std::string rival = word(next, "robot") + "'s " + word(next, "action");
  if (decider == "slot") return rival + " is in a later slot";
  if (decider == "size") return "its piece is smaller than " + rival;
  if (decider == "piece-colour") return "same size as " + rival + ", but a higher colour of piece";
  return "same piece as " + rival + ", but a higher colour of robot";
}

std::string event_text(const Json& event) {
  static const std::map<std::string, std::string> forms = {
      {"idle", "is upright, so it cannot reverse and does nothing"},
      {"turn", "turns to face {facing}"},
      {"move", "moves from {from} to {to}"},
      {"ram", "rams {thing} on {at}, which falls"},
      {"goal", "reaches its goal {piece}"},
      {"win", "wins the game"},
      {"push", "pushes {thing} from {from} to {to}"},
      {"blocked", "the edge stops {thing}"},
      {"beam", "fires a {colour} beam at {thing}"},
      {"pull", "pulls {thing} from {from} to {to}"},
      {"stand", "stands {thing} upright"},
      {"steal", "steals {piece} from {thing}"}};
  const std::string kind = word(event, "event");
  const std::string piece = word(event, "piece");
  std::string text = fmt::format(
      fmt::runtime(forms.at(kind)), fmt::arg("thing", thing_text(event)),
      fmt::arg("piece", piece.empty() ? "nothing" : piece), fmt::arg("from", word(event, "from")),
      fmt::arg("to", word(event, "to")), fmt::arg("at", word(event, "at")),
      fmt::arg("facing", word(event, "facing")), fmt::arg("colour", word(event, "colour")));
  if (kind == "ram" && event.contains("facing")) text += " facing " + word(event, "facing");
  return text;
}

std::string resolve_text(const Json& result) {
  std::string text = scenario_text(result.at("scenario")) + '\n';
  int number = 0;
  for (const Json& step : result.at("steps")) {
    const std::string title =
        fmt::format("{}. {} runs {}", ++number, word(step, "robot"), word(step, "action"));
    text += fmt::format("{}: {}\n{}\n", emphasised(title), step_reason(step), step_body(step));
  }
  if (number == 0) {
    text += "No robot has a program. Write some under \"programs\", or give --program.\n\n";
  }
  return text + ending_text(result) + robots_text(result.at("final")) + '\n' + rules_text(result);
}

}  // namespace solve::tools
