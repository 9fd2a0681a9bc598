#include "tools/cli/study.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "solver/jobs/saved_solve.hpp"
#include "solver/model/moves.hpp"
#include "solver/retrograde/engine.hpp"
#include "tools/cli/request.hpp"
#include "tools/views/json.hpp"

namespace solve::tools {
namespace {

constexpr int deepest_search = 2000;

std::optional<std::string> table_path(const Arguments& arguments, const std::string& flag) {
  std::optional<std::string> path = arguments.text(flag);
  if (path == "-") throw InputError("a table needs a file, not standard input or output");
  return path;
}

}  // namespace

Flags position_flags() {
  return {{"position", "P", "start from this position, in the notation that `rules` gives"},
          {"moves", "\"M M ...\"", "play these moves first"}};
}

Flag load_flag() { return {"load", "FILE", "work from a saved table, under its rules"}; }

Rules rules_in_force(const Request& request) {
  Rules rules = request.rules();
  if (const auto path = table_path(request.arguments(), "load")) {
    TableFile::open(*path).header().imply_rules(request.game().info, rules);
  }
  return rules;
}

Flags table_flags() {
  return {{"engine",
           "NAME",
           "auto (the default) solves in full where that fits, and otherwise searches",
           {"auto", "retrograde", "search"}},
          {"storage",
           "NAME",
           "how a full solve stores positions (default: dense where the game can)",
           {"auto", "dense", "hashed"}},
          {"save", "FILE", "solve in full into a table file; run it again to resume after a stop"},
          load_flag()};
}

Flag depth_flag(SearchTime time) {
  return {"depth", "N",
          fmt::format("search N plies, which is reproducible; with neither this nor --time, each "
                      "search stops after {} seconds",
                      static_cast<int>(time))};
}

Flags engine_flags(SearchTime time) {
  return table_flags() +
         Flags{depth_flag(time),
               {"value-only", "", "skip distances and other moves' scores, when that is faster"}};
}

Study::Study(const Request& request)
    : Study(request.game(), request.rules(), request.arguments(), request.budget()) {}

Study::Study(const GameEntry& entry, Rules rules, const Arguments& arguments, Budget budget)
    : entry_(entry), budget_(std::move(budget)) {
  question_.value_only = arguments.has("value-only");
  question_.depth = arguments.integer("depth", 0, deepest_search);
  const std::string engine = arguments.text("engine").value_or("auto");
  if (engine == "retrograde" && question_.depth) {
    throw InputError("--depth bounds a search, and cannot go with --engine retrograde");
  }
  if (engine == "retrograde") engine_ = Engine::retrograde;
  if (engine == "search" || question_.depth) engine_ = Engine::search;
  const std::string storage = arguments.text("storage").value_or("auto");
  if (storage != "auto") storage_ = storage == "dense" ? Storage::dense : Storage::hashed;

  save_path_ = table_path(arguments, "save");
  const auto load_path = table_path(arguments, "load");
  if (save_path_ && load_path) throw InputError("--save cannot go with --load; copy the file");
  if ((save_path_ || load_path) && engine_ == Engine::search) {
    throw InputError(
        "a table file holds a full solve, so it cannot go with --engine search or --depth");
  }
  if (save_path_) engine_ = Engine::retrograde;

  std::optional<TableFile> file;
  if (load_path) file.emplace(TableFile::open(*load_path)).header().imply_rules(entry.info, rules);
  const auto position = arguments.text("position");
  if (position && entry.infer_rules) entry.infer_rules(*position, rules);
  game_ = entry.make(rules);
  origin_ = file ? game_->parse(file->header().root) : game_->start();
  set_root(arguments);
  if (!file) return;
  auto space = space_for(*game_, *file, budget_);
  (origin_ == game_->start() && file->header().counts ? whole_game_ : loaded_) =
      std::make_unique<FileTable>(*game_, std::move(*file), std::move(space));
}

void Study::set_root(const Arguments& arguments) {
  const auto position = arguments.text("position");
  const auto moves = arguments.text("moves");
  if (position) {
    root_ = play_moves(*game_, game_->parse(*position), moves.value_or(""));
    return;
  }
  try {
    // Moves mean the same with a table as they did when it was saved.
    root_ = moves ? play_moves(*game_, game_->start(), *moves) : origin_;
  } catch (const InputError& error) {
    if (origin_ == game_->start()) throw;
    throw InputError(fmt::format(
        "{}\nMoves are played from the start. For the table's position, add --position \"{}\"",
        error.what(), game_->format(origin_)));
  }
}

Budget Study::search_budget(SearchTime time) const {
  return budget_.deadline || question_.depth ? budget_ : budget_.within(static_cast<int>(time));
}

Table& Study::table(const State& state) {
  if (engine_ == Engine::search) {
    throw InputError(
        "this needs a full solve, which a search does not give; leave out --engine and --depth");
  }
  return *solve(state, true);
}

Table* Study::worthwhile_table(const State& state) {
  if (engine_ == Engine::retrograde) return &table(state);
  last_table_ = nullptr;
  return engine_ == Engine::search ? nullptr : solve(state, false);
}

Oracle& Study::oracle(const State& state) {
  if (Table* table = worthwhile_table(state)) return *table;
  if (!searcher_) searcher_ = game_->searcher(free_memory());
  return *searcher_;
}

Table* Study::solve(const State& state, bool needed) {
  const auto serves = [&](const std::unique_ptr<Table>& table) {
    last_table_ = table && table->probe(state).exists() ? table.get() : nullptr;
    return last_table_ != nullptr;
  };
  if (serves(whole_game_) || serves(loaded_) || serves(part_)) return last_table_;
  // A batch that has had to search goes on with what that search has learned.
  if (!needed && many_ && searcher_) return nullptr;

  const std::vector<Attempt> attempts =
      attempts_for(*game_, state, {needed, many_, storage_, free_memory()});
  if (attempts.empty()) return nullptr;
  part_.reset();
  // The search's table may have grown to the whole budget.
  if (needed) searcher_.reset();
  Budget budget = budget_;
  budget.memory = free_memory();
  // Keep some of the time for the search, should the solve not finish.
  if (!needed) budget = budget.share(0.75);
  std::exception_ptr shortage;
  for (Attempt attempt : attempts) {
    // The whole game is solved already, and play from the start does not reach this position.
    if (whole_game_ && attempt.root == game_->start()) attempt.root = state;
    std::unique_ptr<Table>& table = attempt.root == game_->start() ? whole_game_ : part_;
    try {
      table = carry_out(attempt, budget);
      if (serves(table)) return last_table_;
    } catch (const DiskError&) {
      if (save_path_) throw;
      shortage = std::current_exception();
    } catch (const ResourceError&) {
      shortage = std::current_exception();
      // Only a trial gives way to another kind of table in the user's file.
      if (budget.expired() || (save_path_ && attempt.memory == UINT64_MAX)) break;
    }
  }
  if (!needed) return nullptr;
  if (shortage) std::rethrow_exception(shortage);
  throw std::logic_error("no solve covers this position; run selftest");
}

std::uint64_t Study::free_memory() const {
  std::uint64_t memory = budget_.memory;
  for (const Table* table : {whole_game_.get(), loaded_.get(), part_.get()}) {
    if (table != nullptr) memory -= std::min(memory, table->bytes());
  }
  return memory;
}

std::unique_ptr<Table> Study::carry_out(const Attempt& attempt, const Budget& budget) {
  Budget own = budget;
  own.memory = std::min(budget.memory, attempt.memory);
  if (own.memory < budget.memory) own.cluster = nullptr;
  require_guess_to_fit(*game_, attempt, own);
  if (!save_path_ && own.cluster == nullptr) {
    const Numbering numbering = number_positions(*game_, attempt, own);
    return solve_in_memory(*game_, numbering.space, numbering.roots, own);
  }
  SavedSolve saved = save_path_ ? solve_to_file(*game_, attempt, *save_path_, own)
                                : solve_to_scratch_file(*game_, attempt, own);
  save_path_.reset();
  save_facts_ = saved.facts;
  return std::move(saved.table);
}

Json Study::new_result() const {
  Json result = tools::new_result(game_->info(), game_->rules());
  result["engine"] = last_table_ != nullptr ? "retrograde" : "search";
  return result;
}

void Study::put_counts(Json& result) const {
  if (last_table_ == nullptr || last_table_ != whole_game_.get()) return;
  const Counts counts = whole_game_->counts().value();
  result["counts"] = {{"positions", count_json(counts.positions())},
                      {"win", count_json(counts.win)},
                      {"loss", count_json(counts.loss)},
                      {"draw", count_json(counts.draw)}};
  if (const auto classes = game_->class_count(counts.positions())) {
    result["counts"]["classes"] = count_json(*classes);
  }
  result["scope"] = whole_game_->scope() == Scope::all ? "all" : "reachable";
}

void Study::put_run_facts(Json& result) const {
  if (last_table_ != nullptr) {
    result["run"]["storage"] = last_table_->storage() == Storage::dense ? "dense" : "hashed";
    result["run"]["slots"] = count_json(last_table_->slots());
  } else if (searcher_) {
    result["run"]["nodes"] = count_json(searcher_->nodes());
  }
  if (!save_facts_) return;
  result["run"]["tiers"] = save_facts_->tiers;
  result["run"]["resumed_tiers"] = save_facts_->resumed_tiers;
  result["run"]["journal_bytes"] = save_facts_->journal_bytes;
  if (budget_.cluster == nullptr) return;
  result["run"]["ranks"] = budget_.cluster->size();
  result["run"]["traffic_bytes"] = save_facts_->traffic;
}

}  // namespace solve::tools
