#include "tools/study.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "solver/moves.hpp"
#include "solver/retrograde/engine.hpp"
#include "solver/text.hpp"
#include "tools/json.hpp"
#include "tools/request.hpp"

namespace solve::tools {
namespace {

constexpr int deepest_search = 2000;
/// Under this, a whole dense solve is quicker than finding out what a position needs.
constexpr double small_dense_slots = 2e7;
/// What is spent on seeing whether a position of a large game leads to only a few others.
constexpr std::uint64_t small_hashed_bytes = 32 << 20;
/// Past these, `auto` prefers a search to hashed storage. A search cannot prove the draws of a
/// game that loops, so such a game is given more.
constexpr double worthwhile_keys = 3e6;
constexpr double worthwhile_looping_keys = 5e7;
constexpr std::uint64_t worthwhile_unknown_bytes = 1 << 30;

Budget with_memory(Budget budget, std::uint64_t memory) {
  budget.memory = std::min(budget.memory, memory);
  return budget;
}

void require_room(const SizeEstimate& estimate, const Budget& budget) {
  require_memory(estimate.bytes, estimate.slots, budget);
  if (estimate.possible) return;
  throw ResourceError(fmt::format(
      "a full solve would store about {:.3g} positions in {}, which is past what this game's "
      "tables can number; choose smaller rules",
      estimate.slots, in_bytes(estimate.bytes)));
}

/// Null if `work` lacked the memory. Running out of time is no reason to try another way.
template <class Work>
Table* if_it_fits(Work work) {
  try {
    return &work();
  } catch (const Stopped&) {
    throw;
  } catch (const ResourceError&) {
    return nullptr;
  }
}

}  // namespace

Flags position_flags() {
  return {{"position", "P", "start from this position, in the notation that `rules` gives"},
          {"moves", "\"M M ...\"", "play these moves first"}};
}

Flags table_flags() {
  return {{"engine",
           "NAME",
           "auto (the default) solves in full where that fits, and otherwise searches",
           {"auto", "retrograde", "search"}},
          {"storage",
           "NAME",
           "how a full solve stores positions (default: dense where the game can)",
           {"auto", "dense", "hashed"}}};
}

Flags engine_flags() {
  return table_flags() +
         Flags{{"depth", "N",
                fmt::format("search N plies, which is reproducible; with neither this nor --time, "
                            "a search stops after {} seconds",
                            default_search_seconds)},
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

  const auto position = arguments.text("position");
  if (position && entry.infer_rules) entry.infer_rules(*position, rules);
  game_ = entry.make(rules);
  root_ = play_moves(*game_, position ? game_->parse(*position) : game_->start(),
                     arguments.text("moves").value_or(""));
}

Budget Study::search_budget() const {
  return budget_.deadline || question_.depth ? budget_ : budget_.within(default_search_seconds);
}

Table& Study::table(const State& state) {
  if (engine_ == Engine::search) {
    throw InputError("this needs a full solve, which a search does not give; leave out --engine");
  }
  last_table_ = known_table(state);
  return last_table_ != nullptr ? *last_table_ : solve(state, true);
}

Oracle& Study::oracle(const State& state) {
  if (engine_ == Engine::retrograde) return table(state);
  last_table_ = known_table(state);
  // Once a batch has had to search, it goes on with that search's table.
  if (last_table_ == nullptr && engine_ == Engine::automatic && !(many_ && searcher_)) {
    try {
      solve(state, false);
    } catch (const ResourceError&) {
      last_table_ = nullptr;
    }
  }
  if (last_table_ != nullptr) return *last_table_;
  if (!searcher_) searcher_ = game_->searcher(budget_.memory);
  return *searcher_;
}

Table* Study::known_table(const State& state) const {
  for (const Solved& solved : solved_) {
    if (solved.table->probe(state).exists()) return solved.table.get();
  }
  return nullptr;
}

Table& Study::solve(const State& state, bool at_any_cost) {
  // A table of part of the game gives way to the next.
  std::erase_if(solved_, [](const Solved& solved) { return !solved.whole_game; });
  Budget budget = budget_;
  for (const Solved& solved : solved_)
    budget.memory -= std::min(budget.memory, solved.table->bytes());
  // Keep some of the time for the search, should the solve not finish.
  if (!at_any_cost && budget.deadline) budget = budget.within(0.75 * *budget.seconds_left());

  const State start = game_->start();
  const auto dense = game_->estimate(Storage::dense, start);
  if (storage_ == Storage::dense || (dense && !storage_)) {
    const bool whole = state == start || (many_ && dense && dense->possible);
    if (!dense || storage_ || state == start || (whole && at_any_cost) ||
        dense->slots <= small_dense_slots) {
      return solve_densely(many_ ? start : state, budget);
    }
    Table* table = nullptr;
    if (!many_) {
      table = if_it_fits(
          [&]() -> Table& { return solve_hashed(state, with_memory(budget, small_hashed_bytes)); });
    }
    if (table == nullptr) {
      table = if_it_fits([&]() -> Table& { return solve_densely(many_ ? start : state, budget); });
    }
    if (table != nullptr) return *table;
  }

  const auto worth_solving = [&](const State& root) {
    const auto estimate = game_->estimate(Storage::hashed, root);
    const bool loops = game_->can_loop().value_or(true);
    return estimate ? estimate->slots <= (loops ? worthwhile_looping_keys : worthwhile_keys)
                    : !dense;
  };
  if (!at_any_cost && !game_->estimate(Storage::hashed, state)) {
    budget = with_memory(budget, worthwhile_unknown_bytes);
  }
  if (many_ && solved_.empty() && worth_solving(start)) {
    Table& whole = solve_hashed(start, budget);
    if (whole.probe(state).exists()) return whole;
  }
  if (at_any_cost || (worth_solving(state) && !(many_ && solved_.empty()))) {
    return solve_hashed(state, budget);
  }
  throw ResourceError("a search is the better engine here");
}

Table& Study::solve_densely(const State& state, const Budget& budget) {
  const bool whole_game = state == game_->start();
  if (const auto estimate = game_->estimate(Storage::dense, state)) {
    if (whole_game || !estimate->possible) require_room(*estimate, budget);
  }
  std::shared_ptr<const Space> space = game_->space(Storage::dense, {}, budget);
  std::vector<TierId> roots;
  if (!whole_game) roots.push_back(space->locate(state)->tier);
  return keep(solve_in_memory(*game_, std::move(space), roots, budget), whole_game);
}

Table& Study::solve_hashed(const State& state, const Budget& budget) {
  if (const auto estimate = game_->estimate(Storage::hashed, state))
    require_room(*estimate, budget);
  return keep(
      solve_in_memory(*game_, game_->space(Storage::hashed, {&state, 1}, budget), {}, budget),
      state == game_->start());
}

Table& Study::keep(std::unique_ptr<Table> table, bool whole_game) {
  last_table_ = table.get();
  solved_.push_back({std::move(table), whole_game});
  return *last_table_;
}

Json Study::new_result() const {
  Json result = tools::new_result(game_->info(), game_->rules());
  result["engine"] = last_table_ != nullptr ? "retrograde" : "search";
  return result;
}

void Study::put_counts(Json& result) const {
  for (const Solved& solved : solved_) {
    const auto counts = solved.table->counts();
    if (solved.table.get() != last_table_ || !solved.whole_game || !counts) continue;
    result["counts"] = {{"positions", count_json(counts->positions())},
                        {"win", count_json(counts->win)},
                        {"loss", count_json(counts->loss)},
                        {"draw", count_json(counts->draw)}};
    if (const auto classes = game_->class_count(counts->positions())) {
      result["counts"]["classes"] = count_json(*classes);
    }
    result["scope"] = last_table_->scope() == Scope::all ? "all" : "reachable";
  }
}

void Study::put_run_facts(Json& result) const {
  if (last_table_ != nullptr) {
    result["run"]["storage"] = last_table_->storage() == Storage::dense ? "dense" : "hashed";
    result["run"]["slots"] = count_json(last_table_->slots());
  } else if (searcher_) {
    result["run"]["nodes"] = count_json(searcher_->nodes());
  }
}

}  // namespace solve::tools
