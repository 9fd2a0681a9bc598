// The checks that run an engine on the game.
#include <algorithm>

#include <fmt/format.h>

#include "solver/analysis/graph/position_graph.hpp"
#include "solver/api/solver.hpp"
#include "solver/base/random.hpp"
#include "solver/conformance/checks.hpp"
#include "solver/model/game_engines.hpp"
#include "solver/model/moves.hpp"
#include "solver/retrograde/engine.hpp"
#include "solver/retrograde/expander.hpp"

namespace solve::conformance {
namespace {

constexpr const char* too_large = "the game is too large; run this with smaller rules too";
/// A ranking is tried without solving it, so it may be this much larger than a solve.
constexpr double rankable_factor = 1e4;
/// A game only guesses how many keys play reaches, so a guess this much too large is still tried.
constexpr double guess_factor = 10;

std::string text_of(Outcome outcome) {
  if (!outcome.exists()) return "nothing";
  if (outcome.is_draw()) return "a draw";
  return fmt::format("a {} in {}", name_of(outcome.value()), outcome.distance());
}

/// Whether all that a verdict says is true of this outcome.
bool allows(const Verdict& verdict, Outcome outcome) {
  if (verdict.outcome()) return verdict.outcome() == outcome;
  return verdict.at_least <= outcome.value() && outcome.value() <= verdict.at_most &&
         (outcome.is_draw() || verdict.no_result_within < outcome.distance());
}

void check_search(const Subject& subject, Oracle& searcher, const State& state,
                  const Question& question, Outcome outcome) {
  const Verdict verdict = searcher.evaluate(state, question, subject.budget);
  subject.budget.check();
  const bool within_reach =
      !question.depth || (!outcome.is_draw() && outcome.distance() <= *question.depth);
  const bool agrees = within_reach ? verdict.outcome() == outcome : allows(verdict, outcome);
  subject.require(agrees, state,
                  fmt::format("retrograde analysis finds {}, and the search {}", text_of(outcome),
                              text_of(verdict.outcome().value_or(Outcome()))));
}

Budget small_budget(const Subject& subject) {
  constexpr double bytes_a_slot = 500;
  Budget budget = free_budget(subject);
  budget.memory = std::min(budget.memory,
                           static_cast<std::uint64_t>(subject.settings.most_slots * bytes_a_slot));
  return budget;
}

std::unique_ptr<Table> solved(const Subject& subject, Storage storage, Method method) {
  const State start = subject.game.start();
  const auto estimate = subject.game.engines().estimate(storage, start);
  const double most = subject.settings.most_slots;
  if (storage == Storage::dense && !(estimate && estimate->slots <= most)) return nullptr;
  if (estimate && estimate->slots > most * guess_factor) return nullptr;
  try {
    auto space = subject.game.engines().space(storage, {&start, 1}, small_budget(subject));
    double slots = 0;
    for (TierId tier = 0; tier < space->tier_count(); ++tier) {
      slots += static_cast<double>(space->tier_size(tier));
    }
    if (estimate && slots > most) return nullptr;
    return solve_in_memory(subject.game, std::move(space), {}, free_budget(subject), method);
  } catch (const Stopped&) {
    throw;
  } catch (const ResourceError&) {
    return nullptr;
  }
}

bool descends_from(const Space& space, TierId tier, TierId ancestor) {
  std::vector<TierId> open = {ancestor};
  std::vector<bool> seen(space.tier_count());
  for (std::size_t i = 0; i < open.size(); ++i) {
    if (open[i] == tier) return true;
    if (i > 0 && space.tuned_solver(ancestor) == nullptr) continue;
    for (const TierId child : space.children(open[i])) {
      if (child >= tier && !seen[child]) open.push_back(child);
      seen[child] = true;
    }
  }
  return false;
}

}  // namespace

Budget free_budget(const Subject& subject) {
  Budget budget = subject.budget;
  budget.memory -= std::min(budget.memory, subject.reference ? subject.reference->bytes() : 0);
  return budget;
}

const Table& reference(Subject& subject) {
  const auto dense = subject.game.engines().estimate(Storage::dense, subject.game.start());
  if (!subject.reference && !(dense && dense->slots > 10 * subject.settings.most_slots)) {
    subject.reference = solved(subject, Storage::hashed, Method::plain);
  }
  if (!subject.reference) throw Skipped(too_large);
  return *subject.reference;
}

void ranking_round_trips(Subject& subject) {
  const AnyGame& game = subject.game;
  const auto estimate = game.engines().estimate(Storage::dense, game.start());
  if (!estimate) throw Skipped("the game has no dense ranking");
  if (!estimate->possible || estimate->slots > rankable_factor * subject.settings.most_slots) {
    throw Skipped(too_large);
  }
  const auto space = game.engines().space(Storage::dense, {}, subject.budget);
  SlotMoves moves;
  subject.each_position([&](const State& state) {
    if (game.result(state)) return;
    const Slot slot = *space->locate(state);
    subject.require(slot.tier < space->tier_count() && slot.index < space->tier_size(slot.tier),
                    state, "locate() gives a slot outside the ranking");
    const std::optional<State> stored = space->position_at(slot);
    subject.require(stored && space->locate(*stored) == slot, state,
                    "position_at() of its slot does not lead back to that slot");
    space->expander().expand(slot.tier, {&slot.index, 1}, moves);
    std::vector<Arc>& next = moves.arcs;
    std::ranges::sort(next, {}, &Arc::tier);
    for (std::size_t i = 0; i < next.size(); ++i) {
      if (i > 0 && next[i].tier == next[i - 1].tier) continue;
      subject.require(descends_from(*space, next[i].tier, slot.tier), state,
                      "a move leads to a tier that children() leaves out");
    }
  });
}

void values_follow_from_moves(Subject& subject) {
  const Table& table = reference(subject);
  std::vector<Successor> successors;
  subject.each_position([&](const State& state) {
    subject.game.successors(state, successors);
    Outcome best;
    for (const Successor& one : successors)
      best = std::max(best, table.probe(one.next).for_mover(one.turn));
    subject.require(successors.empty() || best == table.probe(state), state,
                    fmt::format("its key is {}, but its moves give {}", text_of(table.probe(state)),
                                text_of(best)));
  });
}

void counts_agree(Subject& subject) {
  if (const std::string counting = subject.game.engines().counting(); !counting.empty()) {
    throw Skipped("positions are counted " + counting);
  }
  const Table& table = reference(subject);
  if (static_cast<double>(table.counts()->positions()) > subject.settings.most_slots) {
    throw Skipped(too_large);
  }
  const PositionGraph graph(subject.game, subject.game.start(),
                            {.up_to_symmetry = false, .keep_moves = false}, free_budget(subject));
  Counts walked;
  for (NodeId node = 0; node < graph.size(); ++node) {
    walked.add(table.probe(graph.state(node)).value(), 1);
  }
  subject.require(walked == table.counts(), subject.game.start(),
                  fmt::format("{} positions can be reached, but the keys weigh {}; a key that does "
                              "more than symmetry needs key_weight(), and the start must be its "
                              "own image",
                              walked.positions(), table.counts()->positions()));
}

void fast_solvers_agree(Subject& subject) {
  const Table& plain = reference(subject);
  for (const auto& [storage, method] : {std::pair{Storage::hashed, Method::fastest},
                                        {Storage::dense, Method::plain},
                                        {Storage::dense, Method::fastest}}) {
    const auto table = solved(subject, storage, method);
    if (!table) continue;
    subject.each_position([&](const State& state) {
      subject.require(table->probe(state) == plain.probe(state), state,
                      fmt::format("the plain solver finds {}, and a faster one {}",
                                  text_of(plain.probe(state)), text_of(table->probe(state))));
    });
    subject.require(table->scope() != Scope::reachable || table->counts() == plain.counts(),
                    subject.game.start(), "a faster solver gives other counts");
  }
}

void search_agrees(Subject& subject) {
  constexpr int samples = 60;
  constexpr int most_depth_for_loops = 7;
  // A game with many moves would take minutes to reach that depth.
  constexpr std::uint64_t moves_a_sample = 3000;
  const Table& table = reference(subject);
  Solver solver(subject.game, {.engine = Engine::search});
  const auto searcher =
      solver.lease(subject.game.start(), small_budget(subject), {.search = SearchMemory::all})
          .oracle;
  Random random(subject.settings.seed);
  for (int sample = 0; sample < samples; ++sample) {
    const State state = random.pick(subject.random_game(sample % subject.settings.games));
    if (subject.game.can_loop() == false) {
      check_search(subject, *searcher, state, {}, table.probe(state));
      continue;
    }
    const std::uint64_t most_nodes =
        searcher->nodes() + moves_a_sample / (1 + named_moves(subject.game, state).size());
    for (int depth = 1; depth <= most_depth_for_loops && searcher->nodes() < most_nodes; ++depth) {
      check_search(subject, *searcher, state, {.depth = depth}, table.probe(state));
    }
  }
}

}  // namespace solve::conformance
