#include "solver/api/solver.hpp"

#include <algorithm>

#include "solver/base/memory.hpp"
#include "solver/model/game_engines.hpp"
#include "solver/model/haven.hpp"
#include "solver/retrograde/choice.hpp"
#include "solver/retrograde/engine.hpp"
#include "solver/retrograde/margin_table.hpp"
#include "solver/saving/saved_solve.hpp"

namespace solve {
namespace {

/// A full solve that is only worth a try leaves the rest of the time to the search.
constexpr double time_share_of_a_try = 0.75;
/// Values, distances and the line leave the rest of a search's time to margins.
constexpr double time_share_before_margins = 0.6;

std::optional<HavenDraw> haven_draw(Oracle& search, const State& state, const Budget& budget) {
  // If the havens proved the draw, their table has these answers already.
  const Budget moment = budget.within(1);
  HavenSearch* havens = search.haven_search(moment);
  if (havens == nullptr) return std::nullopt;
  const std::optional<int> mover = havens->plies_needed({state, true}, moment);
  const std::optional<int> other = havens->plies_needed({state, false}, moment);
  if (!mover || !other) return std::nullopt;
  return HavenDraw{havens->haven().shelter().description(), {*mover, *other}};
}

}  // namespace

Solver::Solver(const AnyGame& game, SolverSettings settings)
    : game_(game), settings_(std::move(settings)) {
  if (settings_.save_path) settings_.engine = Engine::retrograde;
}

Solver::~Solver() = default;

void Solver::load(TableFile file, const Budget& budget) {
  const bool is_whole = game_.parse(file.header().root) == game_.start() && file.header().counts;
  auto space = space_for(game_, file, make_room(budget));
  (is_whole ? whole_game_ : loaded_) =
      std::make_unique<FileTable>(game_, std::move(file), std::move(space));
}

Answer Solver::ask(const State& state, const Question& question, const Budget& budget,
                   Wanted wanted) {
  Table* table = question.depth ? nullptr : worthwhile_table(state, budget);
  const bool with_margins =
      wanted.margin && game_.has_margin() && !question.depth && !question.value_only;
  Oracle& oracle = table != nullptr ? *table : searcher(budget);
  const Budget own = table != nullptr ? budget : search_budget(question, budget);
  const Wanted before_margins{wanted.line && !with_margins, wanted.moves};
  Answer answer;
  if (table != nullptr) {
    // A table answers everything at once, so no limit need apply.
    answer = {score(game_, oracle, state, {}, before_margins, {}), provenance(state)};
    if (wanted.best && !with_margins)
      answer.best = BestPlay(game_, oracle).moves(state, answer.verdict);
  } else {
    Scoring scoring = score(game_, oracle, state, question, before_margins,
                            with_margins ? own.share(time_share_before_margins) : own);
    answer = {
        std::move(scoring),
        {.nodes = nodes_of_dropped_searches_ + oracle.nodes(), .why_no_table = why_unsolved_}};
    if (wanted.line && answer.verdict.value() == Value::draw && !game_.result(state)) {
      answer.haven = haven_draw(oracle, state, own);
    }
    wanted.best = false;
  }
  if (with_margins && answer.verdict.value()) add_margins(state, oracle, wanted, own, answer);
  return answer;
}

void Solver::add_margins(const State& state, Oracle& oracle, Wanted wanted, const Budget& budget,
                         Answer& answer) {
  Verdict& own = answer.verdict;
  const bool is_over = game_.result(state).has_value();
  const bool is_known = is_over || (own.value() == Value::draw && !wanted.moves);
  MarginOracle* scores = is_known ? nullptr : &margins(state, budget);
  const Budget timed =
      scores != nullptr && scores == margins_.get() ? budget : search_budget({}, budget);
  own.margin =
      is_known ? (is_over ? game_.margin(state) : 0) : scores->margin(state, *own.value(), timed);
  answer.complete = answer.complete && own.margin;
  if (!own.margin) return;

  const BestPlay play(game_, oracle, scores);
  if (wanted.line) {
    Line line = play.line(state, own, timed);
    answer.line = std::move(line.moves);
    answer.complete = answer.complete && line.complete;
  }
  if (wanted.best) {
    answer.best = play.moves(state, own, timed);
    answer.complete = answer.complete && answer.best->complete;
    if (!answer.best->complete) answer.best.reset();
  }
  add_move_margins(play, state, answer, timed);
}

MarginTable& Solver::margin_table(const State& state, const Budget& budget) {
  if (margins_ && margins_->probe(state) != nullptr) return *margins_;
  const bool serves_all = settings_.many_positions && table_at_hand(state) == whole_game_.get();
  margins_.reset();
  margins_ = with_shortage_reported([&] {
    return std::make_unique<MarginTable>(game_, serves_all ? game_.start() : state,
                                         make_room(budget));
  });
  return *margins_;
}

MarginOracle& Solver::margins(const State& state, const Budget& budget) {
  if (table_at_hand(state) != nullptr && margins_fit_) {
    try {
      return margin_table(state, budget);
    } catch (const ResourceError&) {
      margins_fit_ = budget.expired();
    }
  }
  searcher(budget);
  if (!margin_searcher_) margin_searcher_ = game_.engines().margin_searcher(searcher_bytes_ / 2);
  return *margin_searcher_;
}

BestPlay Solver::best_play(const State& state, const Question& question, const Budget& budget) {
  Oracle& values = oracle(state, budget);
  const bool with_margins = game_.has_margin() && !question.depth && !question.value_only;
  return {game_, values, with_margins ? &margins(state, budget) : nullptr};
}

BestPlay Solver::solved_play(const State& state, const Budget& budget) {
  Table& values = table(state, budget);
  return {game_, values, game_.has_margin() ? &margin_table(state, budget) : nullptr};
}

Table& Solver::table(const State& state, const Budget& budget) {
  if (settings_.engine == Engine::search) {
    throw InputError(
        "this needs a full solve, which a search does not give; leave out --engine and --depth");
  }
  return *solve(state, true, budget);
}

Table* Solver::worthwhile_table(const State& state, const Budget& budget) {
  if (settings_.engine == Engine::search) return nullptr;
  return solve(state, settings_.engine == Engine::retrograde, budget);
}

Table* Solver::table_at_hand(const State& state) const {
  for (Table* table : {whole_game_.get(), loaded_.get(), part_.get()}) {
    if (table != nullptr && table->probe(state).exists()) return table;
  }
  return nullptr;
}

Oracle& Solver::oracle(const State& state, const Budget& budget) {
  Table* table = worthwhile_table(state, budget);
  return table != nullptr ? *table : searcher(budget);
}

Oracle& Solver::searcher(const Budget& budget) {
  if (!searcher_ || searcher_bytes_ > memory_beside_tables(budget)) {
    const std::uint64_t memory = make_room(budget).memory;
    searcher_ = game_.engines().searcher(game_.has_margin() ? memory / 2 : memory);
    searcher_bytes_ = memory;
  }
  return *searcher_;
}

Budget Solver::search_budget(const Question& question, const Budget& budget) const {
  if (budget.deadline || question.depth || !settings_.search_seconds) return budget;
  return budget.within(*settings_.search_seconds);
}

Provenance Solver::provenance(const State& state) const {
  Provenance how{.nodes = nodes_of_dropped_searches_ + (searcher_ ? searcher_->nodes() : 0),
                 .saved = saved_,
                 .ranks = ranks_};
  const Table* table = table_at_hand(state);
  if (table == nullptr) return how;
  how.engine = Engine::retrograde;
  how.storage = table->storage();
  how.slots = table->slots();
  if (table == whole_game_.get()) {
    const Counts counts = table->counts().value();
    how.positions = {counts, table->scope(), game_.engines().class_count(counts.positions()),
                     game_.engines().counting()};
  }
  return how;
}

std::vector<Attempt> Solver::attempts(const State& state, const Budget& budget) const {
  return attempts_for(game_, state, need(true), budget);
}

Need Solver::need(bool table) const {
  return {table, settings_.many_positions, settings_.suits_search, settings_.storage};
}

Budget Solver::make_room(Budget budget) {
  if (searcher_) nodes_of_dropped_searches_ += searcher_->nodes();
  searcher_.reset();
  margin_searcher_.reset();
  searcher_bytes_ = 0;
  budget.memory = memory_beside_tables(budget);
  return budget;
}

Table* Solver::solve(const State& state, bool needed, const Budget& whole) {
  if (Table* table = table_at_hand(state)) return table;
  // Once a list of positions has needed the search, what the search has learned serves the rest.
  if (!needed && (unsolved_ == state || (settings_.many_positions && searcher_))) return nullptr;

  Budget for_samples = whole;
  for_samples.memory = memory_beside_tables(whole);
  const std::vector<Attempt> attempts = attempts_for(game_, state, need(needed), for_samples);
  if (attempts.empty()) {
    unsolved_ = state;
    return nullptr;
  }
  if (settings_.save_path) {
    std::vector<std::string> roots;
    roots.reserve(attempts.size());
    for (const Attempt& attempt : attempts) roots.push_back(game_.format(attempt.root));
    require_replaceable_table(*settings_.save_path, settings_.replace, game_, roots);
  }
  part_.reset();
  const Budget budget = make_room(needed ? whole : whole.share(time_share_of_a_try));
  std::exception_ptr shortage;
  for (Attempt attempt : attempts) {
    // The whole game is solved already, and play from the start does not reach this position.
    if (whole_game_ && attempt.root == game_.start())
      attempt = {attempt.storage, state, attempt.memory};
    try {
      Budget own = budget;
      own.memory = memory_beside_tables(whole);
      (attempt.root == game_.start() ? whole_game_ : part_) =
          with_shortage_reported([&] { return carry_out(attempt, own); });
      if (Table* table = table_at_hand(state)) return table;
    } catch (const DiskError&) {
      if (settings_.save_path) throw;
      shortage = std::current_exception();
    } catch (const ResourceError& error) {
      shortage = std::current_exception();
      why_unsolved_ = error.what();
      if (needed && attempt.memory == UINT64_MAX &&
          dynamic_cast<const TooManyKeys*>(&error) != nullptr) {
        shortage = std::make_exception_ptr(ResourceError(
            std::string(error.what()) + ". " + expected_size_text(game_, attempt, budget)));
      }
      // Once a real solve has begun to write the user's file, we do not retry with another storage.
      if (budget.expired() || (settings_.save_path && attempt.memory == UINT64_MAX)) break;
    }
  }
  unsolved_ = state;
  if (!needed) return nullptr;
  if (shortage) std::rethrow_exception(shortage);
  throw std::logic_error("no solve covers this position; run selftest");
}

std::unique_ptr<Table> Solver::carry_out(const Attempt& attempt, const Budget& budget) {
  Budget own = budget;
  own.memory = std::min(budget.memory, attempt.memory);
  if (own.memory < budget.memory) own.cluster = nullptr;
  require_sample_to_fit(game_, attempt, settings_.save_path.has_value(), cluster_of(own).size(),
                        own);
  if (!settings_.save_path && own.cluster == nullptr) {
    const Numbering numbering = number_positions(game_, attempt, own);
    return solve_in_memory(game_, numbering.space, numbering.roots, own);
  }
  SavedSolve saved = settings_.save_path ? solve_to_file(game_, attempt, *settings_.save_path, own)
                                         : solve_to_scratch_file(game_, attempt, own);
  settings_.save_path.reset();
  saved_ = saved.facts;
  ranks_ = cluster_of(own).size();
  return std::move(saved.table);
}

std::uint64_t Solver::table_bytes() const {
  std::uint64_t bytes = margins_ ? margins_->bytes() : 0;
  for (const Table* table : {whole_game_.get(), loaded_.get(), part_.get()}) {
    if (table != nullptr) bytes += table->bytes();
  }
  return bytes;
}

std::uint64_t Solver::memory_beside_tables(const Budget& budget) const {
  return budget.memory - std::min(budget.memory, table_bytes());
}

}  // namespace solve
