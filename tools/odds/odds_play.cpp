// `play`: a game in the terminal, in which the program throws the dice.
#include <fmt/format.h>

#include "solver/base/random.hpp"
#include "solver/model/wording.hpp"
#include "solver/text.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/odds/odds_actions.hpp"
#include "tools/odds/odds_format.hpp"
#include "tools/odds/odds_study.hpp"
#include "tools/play/conversation.hpp"

namespace solve::tools {
namespace {

/// Two computers never play each other, but the computer may keep the turn for ever.
constexpr int most_moves_in_a_row = 1000;

class DiceSession {
 public:
  explicit DiceSession(Request& request)
      : request_(request),
        talk_(request),
        study_(request),
        game_(study_.game()),
        seat_(request.arguments().text("seat").value_or("first")),
        dice_(talk_.seed()),
        state_(study_.root()) {
    study_.require_complete();
    if (game_.traits().is_for_one && seat_ != "first") {
      throw InputError("a game for one has no second seat");
    }
  }

  void play() {
    talk_.say(fmt::format("Type a move, or hint, rules or quit. The seed is {}.\n", talk_.seed()));
    for (int in_a_row = 0; !end_ && in_a_row < most_moves_in_a_row;) {
      const odds::PositionOdds now = study_.solver().odds_of(state_);
      study_.require_complete();
      if (now.end || is_person()) talk_.say('\n' + position_heading(game_, state_));
      end_ = now.end;
      in_a_row = is_person() ? 0 : in_a_row + 1;
      if (!end_ && !take_turn(now)) break;
    }
  }

  void finish() {
    const std::string ending = end_ ? end_text(game_, state_, *end_) : "The game was not finished";
    Json json = new_result(game_.info(), game_.rules());
    put_engine(json, odds_engine);
    json.update({{"position", game_.format(study_.root())},
                 {"seed", talk_.seed()},
                 {"line", line_},
                 {"finished", end_.has_value()},
                 {"ending", ending}});
    request_.answer(std::move(json), [&] {
      return fmt::format(
          "\n{}.\n{}", ending,
          line_.empty() ? "" : wrapped(fmt::format("Moves: {}", fmt::join(line_, " "))));
    });
  }

 private:
  bool is_person() const { return seat_ == "both" || is_first_to_move_ == (seat_ == "first"); }

  /// False if the person quits.
  bool take_turn(const odds::PositionOdds& now) {
    const auto chosen = pick(now.choices, *now.best);
    if (!chosen) return false;
    const odds::NamedChoice& choice = now.choices[*chosen];
    std::uint64_t thrown = choice.is_throw() ? dice_.below(choice.total_weight()) : 0;
    auto outcome = choice.outcomes.begin();
    for (; thrown >= outcome->weight; ++outcome) thrown -= outcome->weight;
    if (is_person() && choice.is_throw()) talk_.say(fmt::format("You throw {}.\n", outcome->name));
    const auto picked = outcome->moves.size() == 1 ? 0 : pick(outcome->moves, outcome->best);
    if (!picked) return false;
    const odds::NamedBranch& move = outcome->moves[*picked];
    if (!is_person()) {
      talk_.say(fmt::format("The computer plays {}.\n", move.notation));
    } else if (choice.is_throw() && outcome->moves.size() == 1) {
      talk_.say(move.end ? "You have no move.\n"
                         : fmt::format("Your only move is {}.\n", move.name));
    }
    line_.push_back(move.notation);
    end_ = move.end;
    if (end_) return true;
    state_ = move.next;
    if (move.turn == Turn::passes && !game_.traits().is_for_one) {
      is_first_to_move_ = !is_first_to_move_;
    }
    return true;
  }

  /// A choice, or a move after a throw. Nothing if the person quits.
  template <class Item>
  std::optional<std::size_t> pick(const std::vector<Item>& items, std::size_t best) {
    if (!is_person()) return best;
    Row names;
    for (const Item& item : items) names.push_back(item.name);
    talk_.say(wrapped(items.size() == 1 ? fmt::format("Press Enter for {}.", names[0])
                                        : fmt::format("Moves: {}", fmt::join(names, " "))));
    while (const auto typed = talk_.ask(game_.mover_name(state_) + "> ")) {
      const std::string word = lower_case(trimmed(*typed));
      for (std::size_t i = 0; i < items.size(); ++i) {
        if (odds::is_typed_as(game_, names[i], word) || (word.empty() && items.size() == 1))
          return i;
      }
      if (word == "quit") break;
      if (word == "hint") {
        std::vector<Row> rows = {{"move", odds_heading(game_.traits()), ""}};
        for (const Item& item : items) {
          rows.push_back({item.name, odds_text(item.odds, game_.traits()),
                          &item == &items[best] ? "best" : ""});
        }
        talk_.say(text_table(rows));
      } else if (word == "rules") {
        talk_.say(paragraphs(worded(game_.info().rules_text, game_.rules())));
      } else {
        talk_.say(wrapped(unknown_name("move", word, names)));
      }
    }
    return std::nullopt;
  }

  Request& request_;
  Conversation talk_;
  OddsStudy study_;
  const odds::ChanceGame& game_;
  std::string seat_;
  Random dice_;
  State state_;
  bool is_first_to_move_ = true;
  std::optional<odds::GameEnd> end_;
  std::vector<std::string> line_;
};

Exit play_with_dice(Request& request) {
  DiceSession session(request);
  session.play();
  session.finish();
  return Exit::answered;
}

}  // namespace

Action odds_play_action() {
  return {.name = "play",
          .summary = "play in the terminal, where the program throws the dice and gives hints",
          .order = 30,
          .examples = {"solve GAME play", "solve GAME play --seed 7"},
          .flags = Flags{{"seat",
                          "SEAT",
                          "whether you move first (the default) or second, or two people play",
                          {"first", "second", "both"}},
                         {"seed", "N",
                          "one seed gives one game (default: 1 from a pipe, else a new one)"}} +
                   odds_flags(),
          .run = play_with_dice};
}

}  // namespace solve::tools
