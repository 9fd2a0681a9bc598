#include <fmt/format.h>

#include "solver/model/wording.hpp"
#include "solver/text.hpp"
#include "tools/cli/study.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/play/conversation.hpp"
#include "tools/play/record.hpp"
#include "tools/views/answer_view.hpp"

namespace solve::tools {
namespace {

constexpr const char* commands_text =
    "Type a move, or: hint (every move with its value), moves, undo, board, rules, help, quit.\n";

/// The conversation of one game.
class Session {
 public:
  explicit Session(Request& request)
      : request_(request),
        opponent_(Player::named(request.arguments().text("opponent").value_or("perfect"))),
        seat_(request.arguments().text("seat").value_or("first")),
        talk_(request),
        study_(request, {SearchTime::for_a_move}),
        perfect_(study_.solver(), study_.root(), study_.question().depth,
                 [&request] { return request.fresh_budget(); }),
        history_{study_.root()} {
    for (const char* flag : {"opponent", "seed"}) {
      if (seat_ != "both" || !request.arguments().has(flag)) continue;
      throw InputError(
          fmt::format("--seat both is a game between two people, which has no --{}", flag));
    }
    // Otherwise nothing is solved unless the game needs it.
    if (request.arguments().has("save")) perfect_.has_table();
  }

  /// Until the game ends, the input ends, or the user leaves.
  void play() {
    greet();
    try {
      while (!game().result(history_.now()) && !was_interrupted()) {
        if (!is_persons_turn()) {
          move_for_the_computer();
        } else if (!take_a_turn()) {
          return;
        }
      }
      if (game().result(history_.now())) show_board();
    } catch (const Stopped&) {
      if (!was_interrupted()) throw;
      say("\n");
    }
  }

  void finish() {
    Record record{game(), history_, {}, talk_.seed(), guesses_};
    for (const Seat seat : {Seat::first, Seat::second}) {
      if (!is_person(seat)) record.computers[static_cast<int>(seat)] = opponent_.name();
    }
    review(record, perfect_);
    if (request_.wants_json()) say(record_text(record));
    request_.answer(record_json(record), [&] { return record_text(record); });
  }

 private:
  const AnyGame& game() const { return study_.game(); }
  bool is_person(Seat seat) const { return seat_ == "both" || seat_ == name_of(seat); }
  bool is_persons_turn() const { return is_person(history_.to_move()); }

  void say(std::string_view text) { talk_.say(text); }

  void greet() {
    std::string sides = "Two people play.";
    if (seat_ != "both") {
      const bool searches = opponent_.kind == Player::Kind::perfect && !perfect_.has_table();
      sides =
          fmt::format("You play {}, against {} (seed {}).", seat_,
                      searches ? "a search, as there is no table" : opponent_.name(), talk_.seed());
    }
    say(fmt::format("{}  {}\n{}\n{}", emphasised(game().info().title), game().rules().as_flags(),
                    sides, commands_text));
  }

  void show_board() {
    const State& now = history_.now();
    const std::string drawing = game().draw(now);
    say('\n' + indented(drawing.empty() ? game().format(now) : drawing) + '\n');
  }

  std::string prompt() const {
    std::string mover = game().mover_name(history_.now());
    const std::size_t ply = history_.moves.size();
    if (mover.empty())
      mover = seat_ == "both" ? fmt::format("{} player", name_of(history_.to_move())) : "you";
    return fmt::format("Move {}, {}> ", ply + 1, mover);
  }

  void move_for_the_computer() {
    // By the ply, so that the same move after an undo gets the same reply.
    Random random(talk_.seed(), history_.moves.size());
    const auto [move, is_guess] = perfect_.choose(opponent_, history_.now(), random);
    if (was_interrupted()) return;
    make(move);
    if (is_guess) guesses_.push_back(history_.moves.size());
    say(fmt::format("Move {}, the computer plays {}{}.\n", history_.moves.size(), move.name,
                    is_guess ? " (a guess)" : ""));
  }

  void make(const NamedMove& move) {
    perfect_.follow(history_.now(), move);
    history_.moves.push_back(move);
  }

  /// Reads lines until one changes the position. False if the person has left.
  bool take_a_turn() {
    show_board();
    for (const std::size_t plies = history_.moves.size(); plies == history_.moves.size();) {
      const std::optional<std::string> line = talk_.ask(prompt());
      if (!line || !obey(*line)) return false;
    }
    return true;
  }

  bool obey(const std::string& line) {
    const std::string word = lower_case(trimmed(line));
    if (word.empty()) return true;
    try {
      make(typed_move(game(), history_.now(), line));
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
      std::string names;
      for (const NamedMove& move : named_moves(game(), history_.now())) names += move.name + ' ';
      say(wrapped(names, 2));
    } else if (word == "undo") {
      undo();
    } else if (word == "board") {
      show_board();
      say("Position: " + game().format(history_.now()) + '\n');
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
    std::vector<Row> rows = {{"move", "for its player"}};
    const std::vector<ScoredMove> moves = perfect_.hint(history_.now());
    for (const auto& [move, verdict] : moves) rows.push_back({move.name, verdict_text(verdict)});
    say(text_table(rows));
    if (const auto guess = perfect_.guess(history_.now(), moves)) {
      say(wrapped(fmt::format(
          "A guess, not a proof: play {}. The strong player expects about {:.0f}% of the points "
          "from it.",
          guess->move, 100 * guess->points)));
    }
  }

  /// Back to the last turn of a person.
  void undo() {
    for (std::size_t plies = history_.moves.size(); plies-- > 0;) {
      if (!is_person(history_.to_move_after(plies))) continue;
      say("Took back " + history_.moves[plies].name + ".\n");
      history_.moves.resize(plies);
      std::erase_if(guesses_, [&](std::size_t ply) { return ply > plies; });
      return;
    }
    say("There is no move of yours to take back.\n");
  }

  Request& request_;
  Player opponent_;
  std::string seat_;
  Conversation talk_;
  Study study_;
  PerfectPlayer perfect_;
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
          {"seed", "N", "one seed gives one game (default: 1 from a pipe, else a new one)"},
          depth_flag(SearchTime::for_a_move)};
}

}  // namespace

Action play_action() {
  return {.name = "play",
          .summary = "play in the terminal, against the computer or another person",
          .order = 30,
          .examples = {"solve GAME play", "solve GAME play --seat second --opponent perfect:0.2",
                       "solve GAME play --seat both"},
          .flags = play_flags() + position_flags() + table_flags(),
          .applies = is_two_player,
          .run = play};
}

}  // namespace solve::tools
