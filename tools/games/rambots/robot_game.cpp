#include "tools/games/rambots/robot_game.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "games/rambots/notation.hpp"
#include "solver/text.hpp"
#include "tools/format/json.hpp"
#include "tools/games/rambots/views.hpp"

namespace solve::tools {
namespace {

constexpr const char* person_name = "person";

Json seats_json(const RobotGame& game) {
  Json seats;
  for (const rambots::Colour robot : game.start.scenario.setup.robots()) {
    const auto& policy = game.seating.policies[robot];
    seats[name_of(robot)] = policy ? name_of(*policy) : person_name;
  }
  return seats;
}

}  // namespace

ScenarioFile RobotGame::now() const {
  const rambots::Scenario& last = rounds.empty() ? start.scenario : rounds.back().file.scenario;
  return {next_scenario(last.setup, rounds.empty() ? last.start : rounds.back().end()), start.rules,
          start.name};
}

std::optional<rambots::Colour> RobotGame::winner() const {
  if (rounds.empty()) return std::nullopt;
  return rounds.back().file.scenario.setup.winner(rounds.back().end().reached);
}

std::vector<rambots::Colour> RobotGame::people() const {
  std::vector<rambots::Colour> robots;
  for (const rambots::Colour robot : start.scenario.setup.robots()) {
    if (!seating.policies[robot]) robots.push_back(robot);
  }
  return robots;
}

Json saved_game_json(const RobotGame& game) {
  Json json = scenario_json(game.now());
  json["comment"]["saved_game"] = {{"rounds", game.round_number() - 1},
                                   {"seed", count_json(game.seating.seed)},
                                   {"seats", seats_json(game)}};
  return json;
}

std::optional<GameSeats> saved_seats(const Node& root, const rambots::Setup& setup) {
  const std::optional<Node> comment = root.find("comment");
  const std::optional<Node> saved =
      comment && comment->is_object() ? comment->find("saved_game") : std::nullopt;
  if (!saved) return std::nullopt;
  GameSeats seating{
      .seed = static_cast<std::uint64_t>(saved->at("seed").integer(0)),
      .rounds_before = static_cast<int>(saved->at("rounds").integer(0, 1'000'000'000))};
  const std::vector<std::string> names = rambots::policy_names();
  for (const rambots::Colour robot : setup.robots()) {
    const Node seat = saved->at("seats").at(name_of(robot));
    const std::string name = lower_case(trimmed(seat.text()));
    if (name == person_name) continue;
    const auto policy = std::ranges::find(names, name);
    if (policy == names.end()) seat.fail(unknown_name("policy", seat.text(), names));
    seating.policies[robot] = static_cast<rambots::Policy>(policy - names.begin());
  }
  return seating;
}

Json robot_game_json(const RobotGame& game) {
  Json json = scenario_result(game.start);
  put_engine(json, "play", game.winner().has_value());
  json["seats"] = seats_json(game);
  json["seed"] = count_json(game.seating.seed);
  json["rounds"] = Json::array();
  for (const RoundResult& round : game.rounds) {
    const rambots::Scenario& played = round.file.scenario;
    json["rounds"].push_back({{"programs", programs_json(played.setup, played.programs)},
                              {"final", state_json(played.setup, round.end())}});
  }
  json["finished"] = game.winner().has_value();
  json["winner"] = game.winner() ? Json(name_of(*game.winner())) : Json();
  return json;
}

std::string robot_game_text(const RobotGame& game) {
  const std::string rounds = counted(game.round_number() - 1, "round");
  if (const auto winner = game.winner()) {
    return fmt::format("Game over: {} wins, after {}.\n", name_of(*winner), rounds);
  }
  return fmt::format("The game is not over, after {}.\n", rounds);
}

}  // namespace solve::tools
