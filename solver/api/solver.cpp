#include "solver/api/solver.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "solver/base/memory.hpp"
#include "solver/jobs/recorded_search.hpp"
#include "solver/model/game_engines.hpp"
#include "solver/model/haven.hpp"
#include "solver/retrograde/cells.hpp"
#include "solver/retrograde/choice.hpp"
#include "solver/retrograde/engine.hpp"
#include "solver/retrograde/margin_table.hpp"
#include "solver/saving/saved_solve.hpp"
#include "solver/text.hpp"

namespace solve {
namespace {

/// A full solve that is only worth a try leaves the rest of the time to the search.
constexpr double time_share_of_a_try = 0.75;
/// Before a full solve of at least so many keys, the search has a trial: a node for every few keys,
/// and no more than a share of the time limit.
constexpr double least_keys_for_a_trial = 1e5;
constexpr double keys_for_a_trial_node = 4;
constexpr double time_share_of_a_trial = 0.5;
/// Where a long full solve is wanted in any case, a shorter trial may give the value meanwhile.
constexpr double least_keys_for_an_early_value = 2e7;
constexpr double keys_for_an_early_node = 100;
/// Values and distances leave the rest of a search's time to margins.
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

/// The line ends where the record does, so that nothing is searched unless all moves are wanted.
Answer recorded_draw(const Lease& lease, const State& state, const Question& question,
                     Wanted wanted) {
  const bool one_move_will_do = wanted.moves && question.value_only;
  std::vector<NamedMove> line = lease.origin.record->line(lease.game, state);
  const Budget budget = lease.timed(lease.budget, question);
  Answer answer{score(lease.game, *lease.oracle, state, question, {false, wanted.moves},
                      one_move_will_do && !line.empty() ? budget.turn(0) : budget),
                lease.how()};
  if (wanted.line && !question.value_only) answer.line = std::move(line);
  return answer;
}

bool settles(const Verdict& verdict, const Question& question) {
  return verdict.outcome() || (question.value_only && verdict.value());
}

}  // namespace

Verdict Lease::proved_verdict(const State& state, const Question& question,
                              std::string_view purpose) const {
  const Verdict verdict = oracle->evaluate(state, question, timed(budget, question));
  if (verdict.value()) return verdict;
  if (was_interrupted()) throw Budget::interruption();
  throw ResourceError(fmt::format(
      "{} needs a proved value, and the search found no result within {}; raise --time, or choose "
      "smaller rules",
      purpose, counted(verdict.no_result_within.value_or(0), "ply", "plies")));
}

Solver::Solver(const AnyGame& game, SolverSettings settings)
    : game_(game), settings_(std::move(settings)) {
  if (settings_.save_path) settings_.engine = Engine::retrograde;
  if (settings_.engine != Engine::automatic) settings_.record.reset();
}

Answer Solver::ask(const State& state, const Question& question, const Budget& budget,
                   Wanted wanted) {
  // These questions want nothing that only a full solve gives, such as counts.
  const bool suits_search =
      !wanted.moves && (question.value_only || (settings_.many_positions && !game_.has_margin()));
  Lease engines = lend(state,
                       question.depth ? nullptr
                                      : table_for(state, FullSolve::if_worthwhile, budget,
                                                  suits_search ? &question : nullptr),
                       budget, SearchMemory::all);
  if (!question.depth) follow_record(state, engines);
  if (engines.origin.engine == Engine::record)
    return recorded_draw(engines, state, question, wanted);
  Oracle& oracle = *engines.oracle;
  if (settings_.many_positions) oracle.change_subject();
  if (settings_.forgets) oracle.forget();
  const bool with_margins = game_.has_margin() && !question.depth && !question.value_only;
  const Wanted first{.line = wanted.line && !with_margins, .moves = wanted.moves};
  const Budget own = engines.timed(budget, question);
  // A table answers everything at once, so no limit need apply.
  Answer answer{engines.table ? score(game_, oracle, state, {}, first, {})
                              : score(game_, oracle, state, question, first,
                                      with_margins ? own.share(time_share_before_margins) : own),
                engines.how()};
  if (early_value_ && early_value_->first == state && !answer.verdict.value() && !question.depth)
    answer.verdict = Verdict::of(early_value_->second);
  const std::optional<Value> value = answer.verdict.value();
  if (wanted.line && value == Value::draw && !game_.result(state))
    answer.haven = haven_draw(oracle, state, own);
  if (with_margins && value) {
    if (!game_.result(state) && (value != Value::draw || wanted.moves))
      add_margins(state, {.search = SearchMemory::all}, engines);
    score_margins(game_, engines.play(), state, wanted.line, engines.timed(budget), answer);
  }
  if (wanted.best && engines.table) {
    BestMoves best = engines.play().moves(state, answer.verdict, engines.timed(budget));
    answer.complete = answer.complete && best.complete;
    if (best.complete) answer.best = std::move(best);
  }
  return answer;
}

// Memory ------------------------------------------------------------------------------------------

template <class Held>
std::shared_ptr<Held> Solver::hold(std::unique_ptr<Held> engine, std::uint64_t bytes) {
  std::erase_if(held_, [](const auto& one) { return one.first.expired(); });
  std::shared_ptr<Held> shared = std::move(engine);
  held_.emplace_back(shared, bytes);
  return shared;
}

std::uint64_t Solver::held_bytes() const {
  std::uint64_t total = 0;
  for (const auto& [engine, bytes] : held_) total += engine.expired() ? 0 : bytes;
  return total;
}

Budget Solver::rest_of(const Budget& budget) const { return budget.without(held_bytes()); }

void Solver::drop_search() {
  if (searcher_) nodes_of_dropped_searches_ += searcher_->nodes();
  searcher_.reset();
  margin_searcher_.reset();
  search_bytes_ = 0;
}

void Solver::prepare_search(const Budget& budget, SearchMemory memory) {
  const auto allowed = [&] {
    return budget.without(held_bytes() - search_bytes_).memory /
           (memory == SearchMemory::all ? 1 : 2);
  };
  if (searcher_ && search_bytes_ <= allowed()) return;
  drop_search();
  search_bytes_ = allowed();
  const std::uint64_t each = game_.has_margin() ? search_bytes_ / 2 : search_bytes_;
  searcher_ = hold(game_.engines().searcher(each), each);
  if (game_.has_margin())
    margin_searcher_ = hold(game_.engines().margin_searcher(each), search_bytes_ - each);
}

// Leases ------------------------------------------------------------------------------------------

Lease Solver::lease(const State& state, const Budget& budget, LeaseTerms terms) {
  std::shared_ptr<Table> table = table_for(state, terms.solve, budget);
  if (table || terms.search == SearchMemory::none) drop_search();
  Lease lease = lend(state, std::move(table), budget, terms.search);
  if (terms.margins && game_.has_margin()) add_margins(state, terms, lease);
  if (terms.follows_record) follow_record(state, lease);
  lease.budget = rest_of(budget);
  return lease;
}

Lease Solver::lend(const State& state, std::shared_ptr<Table> table, const Budget& budget,
                   SearchMemory search) {
  Lease lease{.game = game_, .table = std::move(table), .budget = budget};
  lease.oracle = lease.table;
  Provenance& how = lease.origin;
  if (lease.table) {
    how = {Engine::retrograde, lease.table->storage(), lease.table->slots()};
    how.saved = saved_;
    how.ranks = ranks_;
  } else if (search != SearchMemory::none) {
    prepare_search(budget, search);
    lease.oracle = searcher_;
    lease.search_seconds = settings_.search_seconds;
    if (unsolved_ == state) how.why_no_table = why_unsolved_;
    how.is_too_long_for_a_table = unsolved_ == state && was_too_long_;
  }
  how.nodes = nodes_of_dropped_searches_;
  if (lease.table && lease.table == whole_game_) {
    const Counts counts = whole_game_->counts().value();
    how.positions = {counts, whole_game_->scope(), game_.engines().class_count(counts.positions()),
                     game_.engines().counting()};
  }
  return lease;
}

void Solver::follow_record(const State& state, Lease& lease) const {
  if (!settings_.record || lease.table || !lease.oracle) return;
  lease.oracle = with_record(settings_.record, lease.oracle);
  const Verdict known = settings_.record->verdict(state);
  if (known.at_least > Value::loss || known.at_most < Value::win)
    lease.origin.record = settings_.record;
  if (known.value() == Value::draw) lease.origin.engine = Engine::record;
}

// Margins come from a table where the values do and it fits, and otherwise from a search.
void Solver::add_margins(const State& state, LeaseTerms terms, Lease& lease) {
  const bool is_demanded = terms.solve == FullSolve::always;
  if (lease.table && (margins_fit_ || is_demanded)) {
    try {
      if (!margin_table_ || margin_table_->probe(state) == nullptr) {
        margin_table_.reset();
        drop_search();
        const bool serves_all = settings_.many_positions && lease.table == whole_game_;
        auto margins = with_shortage_reported([&] {
          return std::make_unique<MarginTable>(game_, serves_all ? game_.start() : state,
                                               rest_of(lease.budget));
        });
        const std::uint64_t bytes = margins->bytes();
        margin_table_ = hold(std::move(margins), bytes);
      }
      lease.margins = margin_table_;
      return;
    } catch (const ResourceError&) {
      if (is_demanded) throw;
      margins_fit_ = lease.budget.expired();
    }
  }
  prepare_search(lease.budget, terms.search);
  lease.margins = margin_searcher_;
  lease.search_seconds = settings_.search_seconds;
}

// Tables ------------------------------------------------------------------------------------------

void Solver::load(TableFile file, const Budget& budget) {
  const bool is_whole = game_.parse(file.header().root) == game_.start() && file.header().counts;
  drop_search();
  auto space = space_for(game_, file, rest_of(budget));
  auto table = std::make_unique<FileTable>(game_, std::move(file), std::move(space));
  const std::uint64_t bytes = table->bytes();
  (is_whole ? whole_game_ : loaded_) = hold(std::move(table), bytes);
}

Need Solver::need(bool table) const {
  return {table, settings_.many_positions, settings_.suits_search, settings_.storage};
}

std::shared_ptr<Table> Solver::table_at_hand(const State& state) const {
  for (const auto& table : {whole_game_, loaded_, part_}) {
    if (table && table->probe(state).exists()) return table;
  }
  return nullptr;
}

std::shared_ptr<Table> Solver::table_for(const State& state, FullSolve when, const Budget& whole,
                                         const Question* question) {
  if (settings_.engine == Engine::search) {
    if (when != FullSolve::always) return nullptr;
    throw InputError(
        "this needs a full solve, which a search does not give; leave out --engine and --depth");
  }
  if (auto table = table_at_hand(state); table || when == FullSolve::never) return table;
  const bool needed = when == FullSolve::always || settings_.engine == Engine::retrograde;
  // Once a list of positions has needed the search, what the search has learned serves the rest.
  if (!needed && (unsolved_ == state || (settings_.many_positions && searcher_ && unsolved_)))
    return nullptr;

  why_unsolved_.clear();
  was_too_long_ = false;
  const std::vector<Attempt> attempts =
      attempts_for(game_, state, need(needed), whole.without(held_bytes() - search_bytes_));
  if (attempts.empty()) {
    unsolved_ = state;
    return nullptr;
  }
  // A list of positions first tries one solve from the start, which may serve them all.
  const bool serves_one = !settings_.many_positions || (whole_game_ && state != game_.start());
  const Attempt& largest = attempts.back();
  const double keys = largest.sample && !needed && serves_one ? largest.sample->keys : 0;
  std::optional<Value> early;
  if (question != nullptr && keys >= least_keys_for_a_trial) {
    if (settles(search_before(largest, *question, keys_for_a_trial_node, whole), *question))
      return nullptr;
  } else if (keys >= least_keys_for_an_early_value) {
    early = search_before(largest, {.value_only = true}, keys_for_an_early_node, whole).value();
    if (early) early_value_ = {largest.root, *early};
  }
  if (settings_.save_path) {
    std::vector<std::string> roots;
    roots.reserve(attempts.size());
    for (const Attempt& attempt : attempts) roots.push_back(game_.format(attempt.root));
    require_replaceable_table(*settings_.save_path, settings_.replace, game_, roots);
  }
  part_.reset();
  drop_search();
  Budget budget = needed ? whole : whole.share(time_share_of_a_try);
  if (early && whole.progress) {
    budget.progress = [&](std::string_view stage, std::uint64_t done, std::uint64_t total) {
      whole.progress(fmt::format("a {} for the player to move; {}", name_of(*early), stage), done,
                     total);
    };
  }
  std::exception_ptr shortage;
  for (Attempt attempt : attempts) {
    // The whole game is solved already, and play from the start does not reach this position.
    if (whole_game_ && attempt.root == game_.start())
      attempt = {attempt.storage, state, attempt.memory};
    try {
      auto solved = with_shortage_reported([&] { return solve(attempt, rest_of(budget)); });
      const std::uint64_t bytes = solved->bytes();
      (attempt.root == game_.start() ? whole_game_ : part_) = hold(std::move(solved), bytes);
      if (auto table = table_at_hand(state)) return table;
    } catch (const DiskError&) {
      if (settings_.save_path) throw;
      shortage = std::current_exception();
    } catch (const ResourceError& error) {
      shortage = std::current_exception();
      why_unsolved_ = error.what();
      was_too_long_ = dynamic_cast<const DistanceOverflow*>(&error) != nullptr;
      if (needed && attempt.memory == UINT64_MAX &&
          dynamic_cast<const TooManyKeys*>(&error) != nullptr) {
        shortage = std::make_exception_ptr(ResourceError(
            why_unsolved_ + ". " + expected_size_text(game_, attempt, rest_of(budget))));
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

// A full solve cannot pause, so the two engines cannot take turns. The search goes first, for a
// part of the work that the solve is expected to take, and its table keeps the answer.
Verdict Solver::search_before(const Attempt& attempt, const Question& question,
                              double keys_for_a_node, const Budget& budget) {
  prepare_search(budget, SearchMemory::all);
  const Budget trial = budget.share(time_share_of_a_trial);
  const auto most_nodes =
      searcher_->nodes() + static_cast<std::uint64_t>(attempt.sample->keys / keys_for_a_node);
  Verdict verdict;
  for (double seconds = 0.01; searcher_->nodes() < most_nodes && !trial.expired(); seconds *= 1.5) {
    const Budget turn = trial.turn(seconds);
    verdict = searcher_->evaluate(attempt.root, question, turn);
    // Before its turn is over, a search ends only if more time would not help.
    if (settles(verdict, question) || !turn.expired()) break;
  }
  return verdict;
}

std::unique_ptr<Table> Solver::solve(const Attempt& attempt, const Budget& budget) {
  Budget own = budget.portion(1, attempt.memory);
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

}  // namespace solve
