#include <filesystem>

#include <fmt/format.h>

#include "games/rambots/notation.hpp"
#include "solver/model/wording.hpp"
#include "solver/text.hpp"
#include "tools/cli/formats.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/games/rambots/actions.hpp"
#include "tools/games/rambots/robot_game.hpp"
#include "tools/games/rambots/views.hpp"
#include "tools/input/question_flags.hpp"
#include "tools/play/conversation.hpp"

namespace solve::tools {
namespace {

using rambots::Colour;

constexpr const char* robot_commands =
    "Type a program such as g2N r1E, or: pass (no action), hint, undo, board, save FILE, rules, "
    "help, quit.";
constexpr int default_round_limit = 200;

void seat_the_players(const Arguments& arguments, const rambots::Setup& setup, GameSeats& seating) {
  const auto policy = chosen<rambots::Policy>(arguments, "policy", rambots::policy_names());
  for (const Colour robot : setup.robots()) {
    std::optional<rambots::Policy>& own = seating.policies[robot];
    if (own || arguments.has("people"))
      own = policy.value_or(own.value_or(rambots::Policy::planner));
  }
  for (const std::string& name : arguments.list("people")) {
    if (name != "none") seating.policies[named_robot(setup, name, "people")].reset();
  }
  if (policy && std::ranges::none_of(setup.robots(), [&](Colour robot) {
        return seating.policies[robot].has_value();
      })) {
    throw InputError("--policy has no effect, since people play every robot");
  }
}

class RobotSession {
 public:
  explicit RobotSession(Request& request) : request_(request), talk_(request), game_(opening()) {
    if (const auto path = request.arguments().text("save"))
      choose_file(*path, replace_choice(request.arguments()));
  }

  /// Until a robot wins, the input ends, or the user leaves.
  void play() {
    const auto limit =
        request_.arguments().integer("max-rounds", 1, 10'000).value_or(default_round_limit);
    talk_.say(fmt::format("{}  seed {}\n{}", emphasised("RAMbots"), game_.seating.seed,
                          game_.people().empty() ? "" : wrapped(robot_commands)));
    save();
    try {
      while (!game_.winner() && std::ssize(game_.rounds) < limit && play_a_round()) save();
    } catch (const Stopped&) {
      talk_.say("\n");
    }
  }

  void finish() {
    const auto text = [&] {
      const bool can_go_on = saved_path_ && !game_.winner();
      return robot_game_text(game_) +
             (can_go_on ? fmt::format("To take it up again: rambots play {0} --save {0}\n",
                                      printable(*saved_path_))
                        : "");
    };
    if (request_.wants_json()) talk_.say(text());
    request_.answer(robot_game_json(game_), text);
  }

 private:
  enum class Reply : std::uint8_t { program, undo, quit };

  RobotGame opening() {
    const Arguments& arguments = request_.arguments();
    const std::optional<std::string> path = arguments.text("scenario");
    if (path == "-")
      throw InputError("standard input is for the programs; put the scenario in a file");
    if (path && arguments.has("players"))
      throw InputError("--players: the scenario fixes the robots");
    const std::optional<Document> document =
        path ? std::optional(Document::read(*path)) : std::nullopt;
    Random random(talk_.seed());
    RobotGame game{
        document ? read_scenario(*document, request_.rules())
                 : ScenarioFile{starting_scenario(players_of(arguments),
                                                  rambots::Readings::of(request_.rules()), random),
                                request_.rules()},
        {.seed = talk_.seed()}};
    require_room_in_pools(game.start.scenario);
    const rambots::Setup& setup = game.start.scenario.setup;
    if (const auto saved = document ? saved_seats(*document, setup) : std::nullopt) {
      game.seating = *saved;
      if (arguments.has("seed")) game.seating.seed = talk_.seed();
      resumed_path_ = path;
    } else {
      for (const Colour robot : setup.robots())
        game.seating.policies[robot] = rambots::Policy::planner;
      game.seating.policies[setup.robots().front()].reset();
    }
    seat_the_players(arguments, setup, game.seating);
    return game;
  }

  /// Only this game's own file is replaced without being asked.
  void choose_file(const std::string& path, Replace replace) {
    if (path == "-" || format_named_by(path).value_or(".json") != ".json") {
      throw InputError("a saved game is a JSON file, such as game.json");
    }
    std::error_code unknown;
    const auto is = [&](const std::optional<std::string>& own) {
      return own && std::filesystem::equivalent(*own, path, unknown);
    };
    if (!is(resumed_path_) && !is(saved_path_)) require_replaceable(path, replace);
    write_saved_game(path);
    saved_path_ = path;
  }

  void write_saved_game(const std::string& path) const {
    Output file(path);
    file.write(readable_json(saved_game_json(game_)));
    file.commit();
  }
  void save() const {
    if (saved_path_ && !was_interrupted()) write_saved_game(*saved_path_);
  }

  /// False if the user has left.
  bool play_a_round() {
    // With no person to wait for, --time is for the whole game.
    (game_.people().empty() ? request_.budget() : Budget()).check();
    ScenarioFile round = game_.now();
    rambots::Scenario& scenario = round.scenario;
    show_board();
    // The computer chooses before any person has typed, so it cannot see their programs.
    Random random(game_.seating.seed, game_.round_number());
    scenario.programs = computer_programs(scenario.setup, scenario.start, game_.seating.policies,
                                          rambots::default_greedy_tries, random);
    for (const Colour robot : game_.people()) {
      const Reply reply = ask_for_program(robot, scenario.programs[robot]);
      if (reply == Reply::quit) return false;
      if (reply == Reply::undo) {
        take_back(robot == game_.people().front());
        return true;
      }
    }
    std::vector<Row> programs;
    for (const Colour robot : scenario.setup.robots())
      programs.push_back({name_of(robot), program_text(scenario.programs[robot])});
    talk_.say("\nThe programs:\n" + text_table(programs) +
              steps_text(game_.rounds.emplace_back(resolved_round(round))));
    return true;
  }

  void take_back(bool whole_round) {
    if (!whole_round) return talk_.say("This round's programs are taken back.\n");
    if (game_.rounds.empty()) return talk_.say("There is no round to take back.\n");
    game_.rounds.pop_back();
    talk_.say(fmt::format("Took back round {}.\n", game_.round_number()));
  }

  void show_board() {
    talk_.say(fmt::format("\n{}\n\n{}\n", emphasised(fmt::format("Round {}", game_.round_number())),
                          scenario_text(game_.now())));
  }

  Reply ask_for_program(Colour robot, rambots::Program& program) {
    const std::string prompt = fmt::format("Round {}, {}> ", game_.round_number(), name_of(robot));
    while (const auto line = talk_.ask(prompt, game_.people().size() > 1)) {
      const std::string word = lower_case(trimmed(*line));
      if (word == "quit" || word == "exit" || word == "q") break;
      if (word == "undo") return Reply::undo;
      if (word == "pass") return Reply::program;
      try {
        if (word.empty() || run_command(word, trimmed(*line), robot)) continue;
        program = checked_program(rambots::parse_known_actions(*line),
                                  game_.now().scenario.start.pools[robot]);
        return Reply::program;
      } catch (const InputError& error) {
        talk_.say(wrapped(error.what()));
      } catch (const ResourceError& shortage) {
        if (was_interrupted()) throw;
        talk_.say(wrapped(shortage.what()));
      }
    }
    return Reply::quit;
  }

  bool run_command(const std::string& word, std::string_view line, Colour robot) {
    constexpr std::string_view save_word = "save";
    if (word == "hint") {
      hint(robot);
    } else if (word == "board") {
      show_board();
    } else if (word == "rules") {
      talk_.say(paragraphs(worded(rambots::info().rules_text, game_.start.rules)));
    } else if (word == "help" || word == "?") {
      talk_.say(wrapped(robot_commands));
    } else if (words_of(word).front() == save_word) {
      const std::string path(trimmed(line.substr(save_word.size())));
      if (path.empty()) throw InputError("name the file, as in: save game.json");
      choose_file(path, Replace::only_the_same);
      talk_.say("Saved. Each further round is saved there too.\n");
    } else {
      return false;
    }
    return true;
  }

  /// From the board alone: it knows nobody's program.
  void hint(Colour robot) {
    constexpr double hint_seconds = 5;
    const rambots::Scenario scenario = game_.now().scenario;
    const Budget budget = request_.fresh_budget();
    const rambots::SampledAnswer advice = sample_programs(
        scenario, {robot, rambots::open_choices(scenario.start), rambots::Against::sampled, 3},
        {.samples = 200, .seed = game_.seating.seed},
        budget.deadline ? budget : budget.within(hint_seconds));
    std::vector<Row> rows = {
        {"program", "mean payoff this round (an estimate, with its 95% interval)"}};
    for (const auto& [program, payoff] : advice.leaders)
      rows.push_back({program_text(program), estimate_text(payoff, false)});
    talk_.say(text_table(rows));
  }

  Request& request_;
  Conversation talk_;
  std::optional<std::string> resumed_path_;
  std::optional<std::string> saved_path_;
  RobotGame game_;
};

Exit play_robots(Request& request) {
  RobotSession session(request);
  session.play();
  session.finish();
  return Exit::answered;
}

}  // namespace

Action rambots_play_action() {
  return {
      .name = "play",
      .summary = "Play a whole game in the terminal, against the computer or other people",
      .order = 16,
      .examples = {"solve rambots play",
                   "solve rambots play --players 4 --people red,green --save game.json",
                   "solve rambots play game.json"},
      .flags = {players_flag(),
                {"people", "COLOURS", "the robots that people play, or none (default: the first)"},
                {"policy", "NAME", "how the computer programs (default: planner)",
                 rambots::policy_names()},
                {"seed", "N", "one seed gives one game (default: 1 from a pipe, else a new one)"},
                {"max-rounds", "N",
                 with_default("stop after this many rounds", default_round_limit)},
                {.name = "save",
                 .value = "FILE",
                 .help = "save the game there after each round",
                 .writes = true,
                 .may_update = "scenario"},
                replace_flag({"save"})},
      .operand = Flag{"scenario", "FILE", "a scenario or a saved game; its programs are not used"},
      .applies = is_any_game,
      .run = play_robots,
      .operand_is_optional = true};
}

}  // namespace solve::tools
