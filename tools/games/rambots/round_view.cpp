
#include <algorithm>

#include <fmt/format.h>

#include "games/rambots/notation.hpp"
#include "solver/text.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/games/rambots/views.hpp"

namespace solve::tools {
namespace {

using rambots::cell_name;
using rambots::Colour;
using rambots::Decider;
using rambots::Event;

struct EventWords {
  const char* name;
  const char* sentence;
};

/// By Event::Kind.
constexpr std::array<EventWords, 12> event_words = {
    {{"idle", "is upright, so it cannot reverse and does nothing"},
     {"turn", "turns to face {facing}"},
     {"move", "moves from {from} to {to}"},
     {"ram", "rams {thing} on {from}, which falls"},
     {"goal", "reaches its goal {piece}"},
     {"win", "wins the game"},
     {"push", "pushes {thing} from {from} to {to}"},
     {"blocked", "the edge stops {thing}"},
     {"beam", "fires a {colour} beam at {thing}"},
     {"pull", "pulls {thing} from {from} to {to}"},
     {"stand", "stands {thing} upright"},
     {"steal", "steals {piece} from {thing}"}}};

const char* decider_name(Decider decider) {
  constexpr std::array names = {"alone", "slot", "size", "piece-colour", "robot-colour"};
  return names[static_cast<int>(decider)];
}

const char* kind_name(rambots::Thing thing) {
  return rambots::is_robot(thing) ? "robot" : "beacon";
}

bool topples_a_robot(const Event& event) {
  return event.kind == Event::ram && rambots::is_robot(event.thing);
}

/// "moves from e1 to e3".
std::string event_text(const Event& event) {
  const std::string thing = event.thing == Event::nothing
                                ? "nothing"
                                : fmt::format("the {} {}", name_of(rambots::colour_of(event.thing)),
                                              kind_name(event.thing));
  const bool has_piece = !event.piece.is_hidden();
  const std::string text =
      fmt::format(fmt::runtime(event_words[event.kind].sentence), fmt::arg("thing", thing),
                  fmt::arg("piece", has_piece ? name_of(event.piece) : "nothing"),
                  fmt::arg("colour", has_piece ? name_of(event.piece.colour()) : ""),
                  fmt::arg("from", cell_name(event.from)), fmt::arg("to", cell_name(event.to)),
                  fmt::arg("facing", name_of(event.heading)));
  return text + (topples_a_robot(event) ? " facing " + name_of(event.heading) : "");
}

/// Why a step came when it did: "its piece is smaller than green's y3S".
std::string step_reason(const rambots::Step& step) {
  if (!step.rival) return "no other robot has an action left";
  const std::string rival = name_of(step.rival->robot) + "'s " + name_of(step.rival->action);
  if (step.decider == Decider::slot) return rival + " is in a later slot";
  if (step.decider == Decider::size) return "its piece is smaller than " + rival;
  if (step.decider == Decider::piece_colour) {
    return "same size as " + rival + ", but a higher colour of piece";
  }
  return "same piece as " + rival + ", but a higher colour of robot";
}

Json event_json(const Event& event) {
  Json json = {{"event", event_words[event.kind].name}};
  if (event.kind == Event::beam) {
    json["colour"] = name_of(event.piece.colour());
    json["thing"] = nullptr;
  }
  if (event.thing != Event::nothing) {
    json["thing"] = {{"kind", kind_name(event.thing)},
                     {"colour", name_of(rambots::colour_of(event.thing))}};
  }
  switch (event.kind) {
    case Event::move:
    case Event::push:
    case Event::pull:
      json["from"] = cell_name(event.from);
      json["to"] = cell_name(event.to);
      break;
    case Event::ram:
    case Event::beam:
    case Event::stand:
      if (event.thing != Event::nothing) json["at"] = cell_name(event.from);
      break;
    case Event::goal:
    case Event::steal:
      json["piece"] = event.piece.is_hidden() ? Json() : Json(name_of(event.piece));
      break;
    default:
      break;
  }
  if (event.kind == Event::turn || topples_a_robot(event)) json["facing"] = name_of(event.heading);
  return json;
}

Json step_json(const rambots::Setup& setup, const rambots::Step& step, bool with_words) {
  Json json = {{"robot", name_of(step.robot)},
               {"action", name_of(step.action)},
               {"decided_by", decider_name(step.decider)},
               {"rival", nullptr}};
  if (step.rival) {
    json["rival"] = {{"robot", name_of(step.rival->robot)},
                     {"action", name_of(step.rival->action)}};
  }
  if (with_words) json["reason"] = step_reason(step);
  for (const Event& event : step.events) {
    Json told = event_json(event);
    if (with_words) told["text"] = event_text(event);
    json["events"].push_back(std::move(told));
  }
  json["state"] = state_json(setup, step.after);
  return json;
}

/// The board on the left, and what happened on the right.
std::string step_body(const rambots::Setup& setup, const rambots::Step& step) {
  constexpr int board_width = 30;
  std::vector<std::string> board = split(board_text(setup, step.after.board), '\n');
  board.resize(std::max(board.size() - 1, step.events.size()));
  std::string text;
  for (std::size_t line = 0; line < board.size(); ++line) {
    text += line < step.events.size()
                ? fmt::format("{:{}}{}\n", board[line], board_width, event_text(step.events[line]))
                : board[line] + '\n';
  }
  return indented(text);
}

}  // namespace

Json round_json(const RoundResult& round, bool with_words) {
  const rambots::Setup& setup = round.file.scenario.setup;
  Json json = scenario_result(round.file);
  put_engine(json, "resolver");
  Json order = Json::array();
  Json steps = Json::array();
  for (const rambots::Step& step : round.steps) {
    order.push_back(Json::array({name_of(step.robot), name_of(step.action)}));
    steps.push_back(step_json(setup, step, with_words));
  }
  json["order"] = std::move(order);
  json["winner"] = winner_json(setup, round.end().reached);
  for (const Colour robot : setup.robots()) {
    json["payoffs"][name_of(robot)] = setup.payoff(robot, round.end().reached);
  }
  json["final"] = state_json(setup, round.end());
  json["steps"] = std::move(steps);
  return json;
}

std::string steps_text(const RoundResult& round) {
  std::string text;
  int number = 0;
  for (const rambots::Step& step : round.steps) {
    const std::string title =
        fmt::format("{}. {} runs {}", ++number, name_of(step.robot), name_of(step.action));
    text += fmt::format("{}: {}\n{}\n", emphasised(title), step_reason(step),
                        step_body(round.file.scenario.setup, step));
  }
  return text;
}

std::string round_text(const RoundResult& round) {
  const rambots::Setup& setup = round.file.scenario.setup;
  const auto winner = setup.winner(round.end().reached);
  return fmt::format(
      "{}\n{}{} Payoffs: {}.\n{}\n{}", scenario_text(round.file),
      round.steps.empty()
          ? "No robot has a program. Write some under \"programs\", or give --program.\n\n"
          : steps_text(round),
      emphasised(winner ? "The game is over: " + name_of(*winner) + " wins."
                        : "The round is over, and the game goes on."),
      payoffs_text(setup, round.end().reached), robots_text(setup, round.end()),
      rules_text(round.file.rules));
}

std::string round_csv(const RoundResult& round) {
  std::string csv =
      csv_row({"step", "robot", "action", "decided_by", "at", "facing", "events", "rules"});
  int number = 0;
  for (const rambots::Step& step : round.steps) {
    std::vector<std::string> events(step.events.size());
    std::ranges::transform(step.events, events.begin(), event_text);
    const rambots::Board board = step.after.board;
    csv += csv_row({++number, name_of(step.robot), name_of(step.action), decider_name(step.decider),
                    cell_name(board.cell(step.robot)), name_of(board.facing(step.robot)),
                    fmt::to_string(fmt::join(events, "; ")), readings_cell(round.file.rules)});
  }
  return csv;
}

}  // namespace solve::tools
