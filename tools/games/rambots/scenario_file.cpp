#include "tools/games/rambots/scenario_file.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "games/rambots/notation.hpp"
#include "solver/error.hpp"
#include "solver/text.hpp"
#include "tools/format/json.hpp"

namespace solve::tools {
namespace {

using namespace rambots;

template <class Parser>
auto parsed(const Node& node, Parser parser) {
  const std::string& text = node.text();
  return at_place(node, [&] { return parser(text); });
}

/// A list of strings, or one string.
template <class Item>
std::vector<Item> read_list(const Node& node, std::vector<Item> (*parser)(std::string_view)) {
  if (node.is_null()) return {};
  std::vector<Item> all;
  for (const Node& part : node.is_array() || node.is_object() ? node.items() : std::vector{node}) {
    const std::vector<Item> some = parsed(part, parser);
    all.insert(all.end(), some.begin(), some.end());
  }
  return all;
}

std::vector<std::pair<Colour, Node>> by_colour(const Node& object) {
  std::vector<std::pair<Colour, Node>> members;
  for (const Node& member : object.members()) {
    const Colour colour = at_place(member, [&] { return parse_colour(member.key()); });
    if (std::ranges::count(members, colour, &std::pair<Colour, Node>::first) > 0) {
      member.fail("duplicate key: " + name_of(colour) + " is given twice");
    }
    members.emplace_back(colour, member);
  }
  // The order of a JSON object's keys must not decide whose value a result gives.
  std::ranges::sort(members, {}, &std::pair<Colour, Node>::first);
  return members;
}

void check_heading(const Node& root) {
  // First, so that another game's file is not blamed for its keys.
  if (const auto game = root.find("game"); game && lower_case(trimmed(game->text())) != "rambots") {
    game->fail("this is a file for " + in_quotes(game->text()) + ", not for rambots");
  }
  if (root.find("scenario")) {
    root.fail("this holds a scenario but is not one; to go on from a round, use resolve --next");
  }
  root.allow_keys({"$schema", "schema", "game", "name", "comment", "rules", "precedence", "beacons",
                   "bots", "programs"});
  if (const auto schema = root.find("schema"); schema && schema->integer() != 1) {
    schema->fail("this version reads scenarios of schema 1 only");
  }
}

Rules read_rules(const Node& root, Rules rules) {
  const auto written = root.find("rules");
  if (!written) return rules;
  written->allow_keys(rules.names());
  for (const Node& reading : written->members()) {
    if (reading.is_null()) continue;
    const Option& option = rules.option(reading.key());
    const std::string value =
        parsed(reading, [&](const auto& text) { return option.checked(text); });
    if (!rules.was_set(reading.key())) rules.set(reading.key(), value);
  }
  return rules;
}

std::string read_name(const Node& node) {
  // It is one line of a title, and Graphviz refuses a label of more than 16 KiB.
  constexpr int most_characters = 200;
  const auto characters =
      std::ranges::count_if(node.text(), [](char byte) { return (byte & 0xC0) != 0x80; });
  if (characters > most_characters) {
    node.fail(fmt::format("a name has at most {} characters; longer text can go under comment",
                          most_characters));
  }
  return node.text();
}

std::vector<Colour> parse_colours(std::string_view text) {
  std::vector<Colour> found;
  for (const std::string& word : list_words(text)) found.push_back(parse_colour(word));
  return found;
}

ByColour<Colour> read_precedence(const Node& node) {
  const std::vector<Colour> stack = read_list(node, parse_colours);
  for (const Colour colour : colours) {
    const auto times = std::ranges::count(stack, colour);
    if (times != 1) {
      node.fail(fmt::format("the precedence stack needs each colour once, but {} is {}",
                            name_of(colour), times == 0 ? "missing" : "repeated"));
    }
  }
  return {stack[0], stack[1], stack[2], stack[3]};
}

Pool read_pool(const Node& node) {
  Pool pool;
  for (const Piece piece : read_list(node, parse_pieces)) {
    if (pool.count(piece) == max_copies) {
      node.fail(fmt::format("a pool holds at most {} copies of {}", max_copies, name_of(piece)));
    }
    pool += Pool(piece);
  }
  return pool;
}

Goals read_goals(const Node& node) {
  const std::vector<Piece> goals = read_list(node, parse_pieces);
  if (goals.empty()) node.fail("no goals are left, so this robot has won and the game is over");
  if (goals.size() > max_goals) {
    node.fail(fmt::format("{} goals are more than the limit of {}", goals.size(), max_goals));
  }
  return {goals.begin(), goals.end()};
}

/// Puts things on the board, each on a cell of its own.
class Placer {
 public:
  void place(Thing thing, const Node& at, Heading posture) {
    const Cell cell = parsed(at, parse_cell);
    const auto [entry, is_free] = things_.try_emplace(cell, thing);
    if (!is_free) {
      at.fail(fmt::format("two things on one cell: {} already holds the {} {}", cell_name(cell),
                          name_of(colour_of(entry->second)),
                          is_robot(entry->second) ? "robot" : "beacon"));
    }
    board_.put(thing, cell);
    board_.pose(thing, posture);
  }

  void place_beacons(const Node& node) {
    const auto beacons = by_colour(node);
    for (const auto& [colour, one] : beacons) {
      one.allow_keys({"at", "upright"});
      place(beacon(colour), one.at("at"), one.at("upright").boolean() ? upright : north);
    }
    for (const Colour colour : colours) {
      if (std::ranges::count(beacons, colour, &std::pair<Colour, Node>::first) == 0) {
        node.fail("the " + name_of(colour) + " beacon is missing");
      }
    }
  }

  Board board() const { return board_; }

 private:
  std::map<Cell, Thing> things_;
  Board board_;
};

void read_programs(const Node& node, Scenario& scenario) {
  for (const auto& member : by_colour(node)) {
    const Colour robot = member.first;
    const Node& program = member.second;
    if (!scenario.setup.has_robot(robot)) {
      program.fail("there is no " + name_of(robot) + " robot under bots");
    }
    const auto actions = read_list(program, parse_actions);
    scenario.programs[robot] =
        at_place(program, [&] { return checked_program(actions, scenario.start.pools[robot]); });
  }
}

}  // namespace

Program checked_program(const std::vector<rambots::Action>& actions, Pool pool) {
  if (actions.size() > max_actions) {
    throw InputError(fmt::format("a program has at most {} actions, and this one has {}",
                                 max_actions, actions.size()));
  }
  Program program;
  for (const rambots::Action action : actions) {
    program.push(action);
    const Piece piece = action.piece;
    if (piece.is_hidden() || program.pieces().count(piece) <= pool.count(piece)) continue;
    throw InputError(fmt::format(
        "{} is {}, which holds {}", name_of(piece),
        pool.count(piece) == 0 ? "not in the pool" : "programmed more often than it is in the pool",
        pool == Pool() ? "nothing" : listed(names_of(pool), "and")));
  }
  if (program.length > pool.size()) {
    throw InputError(fmt::format("the pool has only {} for {}", counted(pool.size(), "piece"),
                                 counted(program.length, "action")));
  }
  return program;
}

ScenarioFile read_scenario(const Node& root, const Rules& overrides) {
  check_heading(root);
  const Rules rules = read_rules(root, overrides);
  const ByColour<Colour> precedence = read_precedence(root.at("precedence"));
  Placer placer;
  placer.place_beacons(root.at("beacons"));

  Robots robots;
  ByColour<Goals> goals;
  rambots::State start;
  for (const auto& [robot, bot] : by_colour(root.at("bots"))) {
    bot.allow_keys({"at", "facing", "goals", "pool"});
    placer.place(robot, bot.at("at"), parsed(bot.at("facing"), parse_facing));
    goals[robot] = read_goals(bot.at("goals"));
    start.pools[robot] = read_pool(bot.at("pool"));
    robots.push_back(robot);
  }
  if (robots.size() < 2) root.at("bots").fail("the game needs two to four robots");
  start.board = placer.board();

  ScenarioFile file{{Setup(Readings::of(rules), precedence, robots, goals), start}, rules};
  if (const auto programs = root.find("programs")) read_programs(*programs, file.scenario);
  if (const auto name = root.find("name")) file.name = read_name(*name);
  return file;
}

Json state_json(const Setup& setup, const rambots::State& state) {
  Json json;
  for (const Colour robot : setup.robots()) {
    Json& bot = json["bots"][name_of(robot)];
    bot["at"] = cell_name(state.board.cell(robot));
    bot["facing"] = name_of(state.board.facing(robot));
    bot["goals"] = names_of_goals_left(setup, state, robot);
    bot["pool"] = names_of(state.pools[robot]);
  }
  for (const Colour colour : colours) {
    Json& one = json["beacons"][name_of(colour)];
    one["at"] = cell_name(state.board.cell(beacon(colour)));
    one["upright"] = state.board.is_upright(beacon(colour));
  }
  return json;
}

Json programs_json(const Setup& setup, const Programs& programs) {
  Json json;
  for (const Colour robot : setup.robots()) json[name_of(robot)] = names_of(programs[robot]);
  return json;
}

Json scenario_json(const ScenarioFile& file) {
  const Setup& setup = file.scenario.setup;
  Json json = new_result(info(), file.rules);
  if (!file.name.empty()) json["name"] = file.name;
  for (const Colour colour : setup.precedence()) json["precedence"].push_back(name_of(colour));
  json.update(state_json(setup, file.scenario.start));
  json["programs"] = programs_json(setup, file.scenario.programs);
  return json;
}

}  // namespace solve::tools
