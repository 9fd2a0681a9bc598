#include "solver/odds/odds_solver.hpp"

#include <fmt/format.h>

#include "solver/base/memory.hpp"
#include "solver/odds/fraction.hpp"
#include "solver/odds/iteration.hpp"
#include "solver/odds/lookahead.hpp"
#include "solver/odds/odds_file.hpp"
#include "solver/odds/strategy.hpp"

namespace solve::odds {
namespace {

/// Whether the file at the path is a table of the same work. Throws InputError if it is something
/// else that may not be replaced.
bool can_resume(const ChanceGame& game, const State& root, const OddsSettings& settings) {
  const std::string& path = *settings.save_path;
  bool is_the_same = false;
  require_replaceable(path, settings.replace, [&]() -> std::optional<std::string> {
    const auto kind = solved_work_in(path);
    if (kind != odds_file_kind) return kind.value_or("a file that exists already");
    TableSubject stored = OddsFile(path).subject();
    // A game file may have been renamed. Its digest tells whether it is the same.
    stored.game = game.info().name;
    is_the_same = stored.text() == subject_of(game, root).text();
    if (is_the_same) return std::nullopt;
    return "a table of another game file, other rules or another position";
  });
  return is_the_same;
}

void add_odds(const BoundsList& list, Node node, Entries rest, PositionOdds& position) {
  position.odds = interval_of(list[node], list.goal());
  for (NamedChoice& choice : position.choices) {
    Entries outcomes = take_choice(rest);
    choice.odds = interval_of(list.of_choice(outcomes), list.goal());
    for (NamedOutcome& outcome : choice.outcomes) {
      const Entries moves = take_outcome(outcomes);
      outcome.odds = interval_of(list.of_outcome(moves), list.goal());
      for (std::size_t i = 0; i < moves.size(); ++i) {
        outcome.moves[i].odds = interval_of(list.of_move(moves[i]), list.goal());
      }
    }
  }
}

}  // namespace

std::vector<std::string> PositionOdds::best_moves() const {
  if (!best) return {};
  const NamedChoice& choice = choices[*best];
  if (!choice.has_later_choice()) return {choice.name};
  std::vector<std::string> moves;
  for (const NamedOutcome& outcome : choice.outcomes) {
    if (outcome.moves.size() > 1) moves.push_back(outcome.moves[outcome.best].notation);
  }
  return moves;
}

OddsSolver::OddsSolver(const ChanceGame& game, const State& root, const OddsSettings& settings,
                       const Budget& budget)
    : game_(game), budget_(budget) {
  try {
    solve(root, settings);
  } catch (const Stopped& stop) {
    if (settings.save_path) {
      throw Stopped(fmt::format("{}. Nothing was saved, since not all positions had been found",
                                stop.what()));
    }
  }
  if (!is_complete_) return;
  strategy_ = std::make_unique<OddsStrategy>(
      *table_, settings.part_size.value_or(PartFinder::usual_size), budget_);
}

OddsSolver::~OddsSolver() = default;

void OddsSolver::renew(const Budget& budget) {
  budget_ = budget;
  is_complete_ = strategy_ != nullptr;
}

std::uint64_t OddsSolver::position_count() const { return table_ ? table_->size() : 0; }

void OddsSolver::solve(const State& root, const OddsSettings& settings) {
  std::optional<std::string> stored = settings.load_path;
  std::optional<AtomicFile> saved;
  if (settings.save_path) {
    if (can_resume(game_, root, settings)) stored = settings.save_path;
    saved.emplace(*settings.save_path);
  }
  if (stored) {
    table_ = OddsFile(*stored).read(game_, budget_);
    is_complete_ = is_within(*table_, settings.precision);
    if (is_complete_) return;
  } else {
    table_ = std::make_unique<OddsTable>(game_, root, find_positions(game_, root, budget_));
  }
  const auto save = [&] {
    if (!saved) return;
    write_odds(*table_, saved->file());
    saved->commit();
  };
  try {
    is_complete_ = with_shortage_reported([&] {
      return narrow(*table_, settings.precision,
                    settings.part_size.value_or(PartFinder::usual_size), budget_);
    });
  } catch (const ResourceError&) {
    // A run with more memory can go on from the parts that fitted.
    save();
    throw;
  }
  save();
}

Node OddsSolver::node_of(const State& state) const {
  const Node node = table_->find(state);
  if (node != no_node) return node;
  throw InputError(fmt::format(
      "the table does not have the position \"{}\", since play cannot reach it from the table's "
      "own; leave out --load",
      game_.format(state)));
}

Decision OddsSolver::decide(const State& state) {
  const Node node = node_of(state);
  OddsTable::Reader reader;
  return strategy_->decide(node, table_->read(state, reader));
}

Interval OddsSolver::bounds_of(const State& state) const {
  return interval_of((*table_)[node_of(state)], table_->goal());
}

PositionOdds OddsSolver::odds_of(const State& state, Names names) {
  const Goal goal = game_.traits().goal;
  std::vector<Branch> branches;
  PositionOdds own{state, game_.expand(state, branches), widest_interval(goal),
                   named_choices(game_, state, names)};
  const Node node = table_ ? node_of(state) : no_node;
  if (!is_complete_) {
    if (table_ || goal == Goal::win || goal == Goal::fewest_turns) {
      const Lookahead near = look_ahead(game_, state, table_.get(),
                                        budget_.without(table_ ? table_->bytes() : 0).memory);
      add_odds(near.bounds, 0, near.entries, own);
    }
    return own;
  }
  OddsTable::Reader reader;
  const Entries entries = table_->read(state, reader);
  add_odds(*table_, node, entries, own);
  if (own.end) return own;
  try {
    const Decision decision = strategy_->decide(node, entries);
    own.best = decision.choice;
    auto best = decision.best_moves.begin();
    for (NamedChoice& choice : own.choices) {
      for (NamedOutcome& outcome : choice.outcomes) outcome.best = *best++;
    }
  } catch (const Stopped&) {
    is_complete_ = false;
  }
  return own;
}

std::optional<std::string> OddsSolver::exact_odds_of(const State& state) const {
  // The work is small and has its own limit, and a complete result must not depend on the clock.
  return is_complete_ ? exact_value(*table_, node_of(state), {}) : std::nullopt;
}

std::vector<std::string> OddsSolver::best_line(State state) {
  std::vector<std::string> line;
  for (PositionOdds now = odds_of(state); now.best && now.odds.low != infinity;
       now = odds_of(state)) {
    line.push_back(now.choices[*now.best].name);
    state = now.choices[*now.best].outcomes.front().moves.front().next;
  }
  return is_complete_ ? line : std::vector<std::string>();
}

Interval mistake_cost(Interval own, Interval best, Goal goal) {
  if (goal == Goal::lowest_score || goal == Goal::fewest_turns) std::swap(own, best);
  const auto difference = [](double more, double less, double direction) {
    if (more <= less) return 0.0;
    const double rounded = more - less;
    const bool is_exact =
        std::isinf(rounded) || (std::trunc(more) == more && std::trunc(less) == less);
    return is_exact ? rounded : std::nextafter(rounded, direction);
  };
  return {difference(best.low, own.high, 0), difference(best.high, own.low, infinity)};
}

}  // namespace solve::odds
