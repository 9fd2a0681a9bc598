#include "tools/odds/odds_study.hpp"

#include "solver/odds/odds_file.hpp"
#include "solver/text.hpp"
#include "tools/input/question_flags.hpp"
#include "tools/odds/odds_actions.hpp"

namespace solve::tools {

std::vector<Action> odds_actions(const GameInfo& game) {
  std::vector<Action> actions = {odds_summary_action(), odds_analyze_action(), odds_table_action(),
                                 odds_explain_action()};
  if (!game.options.empty()) actions.push_back(odds_sweep_action());
  return actions;
}

Flag precision_flag() {
  return {"precision", "WIDTH",
          with_default("how far apart the proved bounds may be", odds::default_precision)};
}

Flags odds_flags() {
  return position_flags() +
         Flags{precision_flag(),
               {.name = "save",
                .value = "FILE",
                .help = "keep the odds in a table file; run it again to resume after a stop",
                .excludes = {"load"}},
               replace_flag({"save"}),
               load_flag()};
}

OddsQuestion::OddsQuestion(const GameEntry& entry, Rules rules, const Arguments& arguments)
    : settings{arguments.real("precision", 1e-12, 0.1).value_or(odds::default_precision),
               table_path(arguments, "save"), replace_choice(arguments),
               table_path(arguments, "load")} {
  std::optional<odds::OddsFile> file;
  if (settings.load_path) {
    file.emplace(*settings.load_path).require_game(*entry.make_with_chance(rules));
    file->subject().imply_rules(entry.info, rules);
  }
  game = entry.make_with_chance(rules);
  const auto position = arguments.text("position");
  const auto moves = arguments.text("moves");
  root = position ? game->parse(*position) : file && !moves ? file->root(*game) : game->start();
  root = odds::play_branches(*game, root, moves.value_or(""));
}

OddsQuestion question_for_two(const Request& request, const Rules& rules, std::string_view action) {
  OddsQuestion question(request.game(), rules, request.arguments());
  if (question.game->traits().is_for_one) {
    throw InputError(in_quotes(action) + " is only for games for two players, and " +
                     question.game->info().title + " has one. `analyze` gives its odds");
  }
  return question;
}

OddsStudy::OddsStudy(const GameEntry& entry, Rules rules, const Arguments& arguments,
                     const Budget& budget)
    : question_(entry, std::move(rules), arguments),
      solver_(std::make_unique<odds::OddsSolver>(game(), root(), question_.settings, budget)) {}

void OddsStudy::require_complete() const {
  if (!solver_->is_complete()) throw was_interrupted() ? Budget::interruption() : Budget::time_up();
}

}  // namespace solve::tools
