#include <fmt/format.h>

#include "solver/model/wording.hpp"
#include "solver/text.hpp"
#include "tools/input/question_flags.hpp"
#include "tools/odds/odds_study.hpp"
#include "tools/play/computer.hpp"
#include "tools/play/conversation.hpp"
#include "tools/play/owners.hpp"

namespace solve::tools {
namespace {

constexpr const char* commands_text =
    "Type a move, or: hint (every move with its value), moves, undo, board, rules, help, quit.\n";
/// The computer may be able to keep the turn for ever.
constexpr int most_steps_in_a_row = 10'000;

/// The conversation of one game.
class Session {
 public:
  explicit Session(Request& request)
      : request_(request),
        opponent_(Player::named(request.arguments().text("opponent").value_or("perfect"))),
        seat_(request.arguments().text("seat").value_or("first")),
        talk_(request),
        game_(
            Playable::open(request.game(), request.rules(), request.arguments(), request.budget())),
        computer_(game_->new_computer([&request] { return request.fresh_budget(); })),
        history_(game_->history_from(game_->root())) {
    const Arguments& arguments = request.arguments();
    for (const char* flag : {"seat", "opponent"}) {
      if (!game().is_for_one() || !arguments.has(flag)) continue;
      throw InputError(fmt::format("a game for one has no second seat, and so no --{}", flag));
    }
    for (const std::string flag : {"opponent", "seed"}) {
      if (seat_ != "both" || !arguments.has(flag) || (flag == "seed" && game().has_chance()))
        continue;
      throw InputError(
          fmt::format("--seat both is a game between two people, which has no --{}", flag));
    }
    // Otherwise nothing is solved unless the game needs it.
    if (arguments.has("save") || arguments.has("load")) computer_->has_table();
  }

  /// Until the game ends, the input ends, or the user leaves.
  void play() {
    greet();
    try {
      for (int in_a_row = 0; !game().end(history_.now()) && !was_interrupted();) {
        in_a_row = is_persons_turn() ? 0 : in_a_row + 1;
        if (in_a_row > most_steps_in_a_row) return;
        if (!is_persons_turn()) {
          move_for_the_computer();
        } else if (!take_a_turn()) {
          return;
        }
      }
      if (game().end(history_.now())) show_board();
    } catch (const Stopped&) {
      if (!was_interrupted()) throw;
      say("\n");
    }
  }

  void finish() {
    Record record{game(), history_, {}, talk_.seed(), guesses_};
    for (const Seat seat : {Seat::first, Seat::second}) {
      if (is_person(seat) || game().is_for_one()) continue;
      record.computers[static_cast<int>(seat)] = opponent_.name();
    }
    if (game().end(history_.now())) computer_->review(record);
    if (request_.wants_json()) say(record_text(record));
    request_.answer(record_json(record), [&] { return record_text(record); });
  }

 private:
  const Playable& game() const { return *game_; }
  bool is_person(Seat seat) const { return seat_ == "both" || seat_ == name_of(seat); }
  bool is_persons_turn() const { return is_person(history_.to_move()); }
  std::size_t ply() const { return history_.ply_after(history_.steps.size()); }

  void say(std::string_view text) { talk_.say(text); }

  void greet() {
    std::string sides = game().is_for_one() ? "You play alone" : "Two people play";
    const bool has_opponent = seat_ != "both" && !game().is_for_one();
    if (has_opponent) {
      const bool searches = opponent_.kind == Player::Kind::perfect && !computer_->has_table();
      sides = fmt::format("You play {}, against {}", seat_,
                          searches ? "a search, as there is no table" : opponent_.name());
    }
    if (has_opponent || game().has_chance()) sides += fmt::format(" (seed {})", talk_.seed());
    say(fmt::format("{}  {}\n{}.\n{}", emphasised(game().info().title), game().rules().as_flags(),
                    sides, commands_text));
  }

  void show_board() { say('\n' + indented(drawing_with_owners(game(), history_)) + '\n'); }

  void list_moves() {
    std::string names;
    for (const PlayChoice& choice : game().choices(history_.now())) names += choice.name + ' ';
    say(wrapped(names, 2));
  }

  std::string prompt() const {
    std::string mover = game().mover_name(history_.now().position);
    if (mover.empty())
      mover = seat_ == "both" ? fmt::format("{} player", name_of(history_.to_move())) : "you";
    return fmt::format("Move {}, {}> ", ply(), mover);
  }

  /// "6", with what follows from it where that leaves no choice.
  static std::string outcome_text(const PlayStep& step) {
    if (step.awaits_move) return step.outcome;
    return step.outcome + (step.forced.empty() ? ", which leaves no move" : ": " + step.forced);
  }

  void move_for_the_computer() {
    // By the step, so that the same move after an undo gets the same reply.
    Random random(talk_.seed(), history_.steps.size());
    const auto [choice, is_guess] = computer_->reply(opponent_, history_, random);
    if (was_interrupted()) return;
    const std::size_t number = ply();
    const PlayStep& step = make(choice);
    if (is_guess && std::ranges::count(guesses_, number) == 0) guesses_.push_back(number);
    std::string told = "plays " + choice + (is_guess ? " (a guess)" : "");
    if (!step.outcome.empty()) {
      told = (step.name == step.outcome ? "" : told + ", and ") + "throws " + outcome_text(step);
    }
    say(fmt::format("Move {}, the computer {}.\n", number, told));
  }

  const PlayStep& make(const std::string& name) {
    const std::vector<PlayChoice> choices = game().choices(history_.now());
    // By the step too, so that an undo gives no second throw.
    Random dice(~talk_.seed(), history_.steps.size());
    return history_.steps.emplace_back(
        std::ranges::find(choices, name, &PlayChoice::name)->drawn_step(dice));
  }

  /// Reads lines until one changes the position. False if the person has left.
  bool take_a_turn() {
    if (!history_.now().thrown) show_board();
    if (const auto name = only_throw()) {
      say(fmt::format("Press Enter to {}.\n", *name == "throw" ? "throw" : "play " + *name));
    } else if (game().has_chance()) {
      list_moves();
    }
    for (const std::size_t count = history_.steps.size(); count == history_.steps.size();) {
      const std::optional<std::string> line = talk_.ask(prompt());
      if (!line || !obey(*line)) return false;
    }
    return true;
  }

  /// The name of a throw that is the only choice.
  std::optional<std::string> only_throw() const {
    if (!game().has_chance()) return std::nullopt;
    const std::vector<PlayChoice> choices = game().choices(history_.now());
    if (choices.size() > 1 || !choices.front().is_throw()) return std::nullopt;
    return choices.front().name;
  }

  bool obey(const std::string& line) {
    const std::string word = lower_case(trimmed(line));
    if (word.empty() && !only_throw()) return true;
    try {
      const PlayStep& step =
          make(word.empty() ? only_throw().value() : game().typed_choice(history_.now(), line));
      if (!step.outcome.empty()) say(fmt::format("You throw {}.\n", outcome_text(step)));
    } catch (const InputError& error) {
      if (word == "quit" || word == "exit" || word == "q") return false;
      if (!run_command(word)) say(wrapped(error.what()));
    }
    return true;
  }

  bool run_command(const std::string& word) {
    if (word == "hint") {
      hint();
    } else if (word == "moves") {
      list_moves();
    } else if (word == "undo") {
      undo();
    } else if (word == "board") {
      show_board();
      say("Position: " + game().format(history_.now().position) + '\n');
    } else if (word == "rules") {
      say(paragraphs(worded(game().info().rules_text, game().rules())));
    } else if (word == "help" || word == "?") {
      say(commands_text);
    } else {
      return false;
    }
    return true;
  }

  void hint() {
    const auto [moves, rows, guess] = computer_->hints(history_);
    say(text_table(rows));
    if (guess) {
      say(wrapped(fmt::format(
          "A guess, not a proof: play {}. The strong player expects about {:.0f}% of the points "
          "from it.",
          guess->move, 100 * guess->points)));
    }
  }

  /// Back to the last turn of a person.
  void undo() {
    for (std::size_t count = history_.steps.size(); count-- > 0;) {
      if (!is_person(history_.to_move_after(count))) continue;
      say("Took back " + history_.steps[count].name + ".\n");
      history_.steps.resize(count);
      std::erase_if(guesses_, [&](std::size_t guessed) { return guessed >= ply(); });
      return;
    }
    say("There is no move of yours to take back.\n");
  }

  Request& request_;
  Player opponent_;
  std::string seat_;
  Conversation talk_;
  std::unique_ptr<Playable> game_;
  std::unique_ptr<Computer> computer_;
  History history_;
  std::vector<std::size_t> guesses_;
};

Exit play(Request& request) {
  Session session(request);
  session.play();
  session.finish();
  return Exit::answered;
}

Flags play_flags() {
  return {{"seat",
           "SEAT",
           "whether you move first (the default) or second, or two people play both seats",
           {"first", "second", "both"}},
          {"opponent", "PLAYER",
           "random, search:DEPTH, mcts:PLAYOUTS, strong:EFFORT, perfect:SLIP or perfect (the "
           "default), which searches where there is no table, and says when it has to guess"},
          {"seed", "N", "one seed gives one game (default: 1 from a pipe, else a new one)"}};
}

Flags solving_flags(const GameEntry& game) {
  if (!is_two_player(game)) return odds_flags();
  return Flags{depth_flag(SearchTime::for_a_move)} + position_flags() + table_flags();
}

}  // namespace

Action play_action() {
  return {.name = "play",
          .summary = "play in the terminal, against the computer or another person",
          .order = 30,
          .examples = {"solve GAME play", "solve GAME play --seat second --opponent perfect:0.2",
                       "solve GAME play --seat both"},
          .flags = play_flags(),
          .applies = is_playable,
          .game_flags = solving_flags,
          .run = play};
}

}  // namespace solve::tools
