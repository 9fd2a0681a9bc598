#include "tools/cli/study.hpp"

#include <fmt/format.h>

#include "solver/store/table_file.hpp"
#include "tools/cli/request.hpp"

namespace solve::tools {

Rules rules_in_force(const Request& request) {
  Rules rules = request.rules();
  if (const auto path = table_path(request.arguments(), "load")) {
    TableFile::open(*path).header().imply_rules(request.game().info, rules);
  }
  return rules;
}

Study::Study(const Request& request, Purpose purpose)
    : Study(request.game(), request.rules(), request.arguments(), request.budget(), purpose) {}

Study::Study(const GameEntry& entry, Rules rules, const Arguments& arguments, Budget budget,
             Purpose purpose)
    : entry_(entry), question_(question_in(arguments)), budget_(std::move(budget)) {
  SolverSettings settings = settings_in(arguments);
  insists_on_search_ = settings.engine == Engine::search;
  settings.search_seconds = static_cast<int>(purpose.search_time);
  settings.many_positions = purpose.many_positions;
  settings.suits_search = purpose.suits_search;

  std::optional<TableFile> file;
  if (const auto path = table_path(arguments, "load")) {
    file.emplace(TableFile::open(*path)).header().imply_rules(entry.info, rules);
  }
  const auto position = arguments.text("position");
  if (position && entry.infer_rules) entry.infer_rules(*position, rules);
  game_ = entry.make(rules);
  origin_ = file ? game_->parse(file->header().root) : game_->start();
  root_ = position_in(arguments);
  // A proof is worked out afresh.
  if (entry.record && !arguments.has("proof")) settings.record = entry.record(*game_);
  solver_ = std::make_unique<Solver>(*game_, std::move(settings));
  if (file) solver_->load(std::move(*file), budget_);
}

State Study::position_in(const Arguments& arguments) const {
  const auto position = arguments.text("position");
  const auto moves = arguments.text("moves");
  if (position) return play_moves(*game_, game_->parse(*position), moves.value_or(""));
  try {
    // Moves mean the same with a table as they did when it was saved.
    return moves ? play_moves(*game_, game_->start(), *moves) : origin_;
  } catch (const InputError& error) {
    if (origin_ == game_->start()) throw;
    throw InputError(fmt::format(
        "{}\nMoves are played from the start. For the table's position, add --position \"{}\"",
        error.what(), game_->format(origin_)));
  }
}

}  // namespace solve::tools
