// The front door: a position, a question and a budget in; an answer and how it was obtained out.
#pragma once

#include "solver/api/answer.hpp"
#include "solver/base/replacement.hpp"

namespace solve {

struct Attempt;
struct Need;
struct WrittenProof;
struct SolveNeeds;
class MarginTable;
class TableFile;

struct SolverSettings {
  /// `automatic` solves in full where that is worthwhile, and otherwise searches.
  Engine engine = Engine::automatic;
  std::optional<Storage> storage{};
  /// The first full solve goes into this table file, and resumes what an earlier run left there.
  std::optional<std::string> save_path{};
  /// By default, a table or a proof may replace only one of the same position and rules.
  Replace replace = Replace::only_the_same;
  /// Ends a search that has neither a deadline nor a depth.
  std::optional<double> search_seconds{};
  /// Many positions will be asked about, so one solve from the start should serve them all.
  bool many_positions = false;
  /// The search empties its transposition table before each question, as benchmarks need.
  bool forgets = false;
  /// No counts and no list of best moves are wanted, so a search may be the faster way.
  bool suits_search = false;
  /// An earlier search of this game. Under `automatic`, `ask` takes what it proves.
  std::shared_ptr<const RecordedSearch> record{};
};

/// When to solve in full, if no table has the position yet.
enum class FullSolve : std::uint8_t { never, if_worthwhile, always };
/// The part of the free memory that a search gets, where there is no table.
enum class SearchMemory : std::uint8_t { none, half, all };

struct LeaseTerms {
  FullSolve solve = FullSolve::if_worthwhile;
  SearchMemory search = SearchMemory::none;
  /// With FullSolve::always, they come from a table too.
  bool margins = false;
  /// A search then starts from what SolverSettings::record proves, which is no strategy.
  bool follows_record = false;
};

/// Answers questions about one game, and keeps the tables and the search that it needed. A budget's
/// memory covers all that the solver holds or has lent, not only what one call adds. One call at a
/// time. Any call throws ResourceError if it demands a full solve that does not fit.
class Solver {
 public:
  /// The game must outlive the solver, and all that it gives.
  explicit Solver(const AnyGame& game, SolverSettings settings = {});
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  /// Answers from this file wherever it has the position.
  void load(TableFile file, const Budget& budget);

  /// When the budget runs out, the answer holds what was proved until then.
  Answer ask(const State& state, const Question& question, const Budget& budget,
             Wanted wanted = {});

  /// Writes a proof file of the value. A long search keeps its jobs in a record beside the file,
  /// and the same call later goes on from there. Throws ResourceError past the budget.
  WrittenProof prove(const State& state, const Question& question, const std::string& path,
                     const Budget& budget);

  /// The strategy of the side that side_to_play chooses. With `most_bytes` it is made small, and
  /// must fit in that much, even where a table could give best moves at no cost.
  StrategyAnswer strategy(const State& state, std::optional<Seat> seat, const Budget& budget,
                          std::optional<std::uint64_t> most_bytes = {});

  /// An opening book of the positions within `plies`: `all` of them, or one for each class. When
  /// the budget runs out, its entries hold what was proved until then.
  Book book(const State& root, int plies, bool all, const Question& question, const Budget& budget);

  /// What a full solve would need, without doing it.
  SolveNeeds needs(const State& state, const Budget& budget) const;

  /// The engines cover all that follows `state`.
  Lease lease(const State& state, const Budget& budget, LeaseTerms terms = {});

  /// The tables, and all that the search may grow to.
  std::uint64_t held_bytes() const;
  const AnyGame& game() const { return game_; }

 private:
  /// Counts an engine's memory for as long as anyone holds it.
  template <class Held>
  std::shared_ptr<Held> hold(std::unique_ptr<Held> engine, std::uint64_t bytes);
  /// With the memory that the engines leave.
  Budget rest_of(const Budget& budget) const;
  void drop_search();
  /// Keeps the present search if it is no larger than allowed.
  void prepare_search(const Budget& budget, SearchMemory memory);
  Lease lend(const State& state, std::shared_ptr<Table> table, const Budget& budget,
             SearchMemory search);
  void follow_record(const State& state, Lease& lease) const;
  void add_margins(const State& state, LeaseTerms terms, Lease& lease);

  Need need(bool table) const;
  std::shared_ptr<Table> table_at_hand(const State& state) const;
  /// With a `question`, no table is made if the search answers it well before a full solve would.
  std::shared_ptr<Table> table_for(const State& state, FullSolve when, const Budget& whole,
                                   const Question* question = nullptr);
  /// What the search proves about the root with a node for every so many keys of the full solve.
  Verdict search_before(const Attempt& attempt, const Question& question, double keys_for_a_node,
                        const Budget& budget);
  std::unique_ptr<Table> solve(const Attempt& attempt, const Budget& budget);

  const AnyGame& game_;
  SolverSettings settings_;
  std::vector<std::pair<std::weak_ptr<const void>, std::uint64_t>> held_;
  /// Solved from the start.
  std::shared_ptr<Table> whole_game_;
  /// A table file of part of the game.
  std::shared_ptr<Table> loaded_;
  /// Solved from the latest position that the other two lacked.
  std::shared_ptr<Table> part_;
  std::shared_ptr<MarginTable> margin_table_;
  bool margins_fit_ = true;
  std::shared_ptr<Oracle> searcher_;
  std::shared_ptr<MarginOracle> margin_searcher_;
  /// For both searches.
  std::uint64_t search_bytes_ = 0;
  std::uint64_t nodes_of_dropped_searches_ = 0;
  /// A full solve from here has failed, and is not tried again for each question.
  std::optional<State> unsolved_;
  std::string why_unsolved_;
  bool was_too_long_ = false;
  /// What the search found before the latest full solve, in case that is stopped.
  std::optional<std::pair<State, Value>> early_value_;
  std::optional<SaveFacts> saved_;
  int ranks_ = 1;
};

}  // namespace solve
