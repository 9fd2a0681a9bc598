// The front door: a position, a question and a budget in; a verdict and how it was obtained out.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "solver/base/replacement.hpp"
#include "solver/model/storage.hpp"
#include "solver/model/table.hpp"
#include "solver/strategy/best_play.hpp"
#include "solver/strategy/scoring.hpp"

namespace solve {

struct Attempt;
struct Need;
class MarginTable;
class TableFile;

enum class Engine : std::uint8_t { automatic, retrograde, search };

struct SolverSettings {
  /// `automatic` solves in full where that is worthwhile, and otherwise searches.
  Engine engine = Engine::automatic;
  std::optional<Storage> storage{};
  /// The first full solve goes into this table file, and resumes what an earlier run left there.
  std::optional<std::string> save_path{};
  /// By default, that path may hold nothing but a table of the same solve.
  Replace replace = Replace::only_the_same;
  /// Ends a search that has neither a deadline nor a depth.
  std::optional<double> search_seconds{};
  /// Many positions will be asked about, so one solve from the start should serve them all.
  bool many_positions = false;
  /// No counts and no list of best moves are wanted, so a search may be the faster way.
  bool suits_search = false;
};

/// The values of all positions of a game, counted.
struct PositionCounts {
  Counts counts;
  Scope scope = Scope::reachable;
  std::optional<std::uint64_t> classes;
  /// As AnyGame::counting.
  std::string counting{};
};

/// How an answer was obtained.
struct Provenance {
  /// Never `automatic`.
  Engine engine = Engine::search;
  /// Of the table that answered.
  Storage storage = Storage::hashed;
  std::uint64_t slots = 0;
  /// Only if that table covers the whole game.
  std::optional<PositionCounts> positions{};
  /// Positions that the solver has searched so far.
  std::uint64_t nodes = 0;
  /// Only after a solve that went through a file.
  std::optional<SaveFacts> saved{};
  /// The processes that took part in that solve.
  int ranks = 1;
  /// Why a full solve was given up, if one was.
  std::string why_no_table{};
};

/// How both sides hold a draw by endless play.
struct HavenDraw {
  /// As Shelter::description.
  std::string description;
  /// The most plies until the haven is reached: for the player to move, then for the other.
  std::array<int, 2> plies;
};

struct Answer : Scoring {
  Provenance how;
  /// Only with a line.
  std::optional<HavenDraw> haven{};
  std::optional<BestMoves> best{};
};

/// Answers questions about one game, and keeps the tables and the search that it needed. A budget's
/// memory covers all that the solver holds, not only what one call adds. One call at a time.
///
/// A table of the whole game lives as long as the solver. Any other table or oracle that a call
/// returns may be dropped by a later call that needs its memory.
class Solver {
 public:
  /// The game must outlive the solver.
  explicit Solver(const AnyGame& game, SolverSettings settings = {});
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver();

  /// Answers from this file wherever it has the position.
  void load(TableFile file, const Budget& budget);

  /// When the budget runs out, the answer holds what was proved until then. Throws ResourceError
  /// only if the settings demand a full solve, and it does not fit.
  Answer ask(const State& state, const Question& question, const Budget& budget,
             Wanted wanted = {});

  /// Best play from `state` on, by oracle().
  BestPlay best_play(const State& state, const Question& question, const Budget& budget);
  /// The same by table(), so that threads may share it.
  BestPlay solved_play(const State& state, const Budget& budget);

  /// A full solve of all that follows `state`. Throws ResourceError if it does not fit.
  Table& table(const State& state, const Budget& budget);
  /// The same, but null where the settings or the game's size favour a search.
  Table* worthwhile_table(const State& state, const Budget& budget);
  /// A table already at hand that has this position, or null. It solves nothing.
  Table* table_at_hand(const State& state) const;
  /// The worthwhile table, or else the search.
  Oracle& oracle(const State& state, const Budget& budget);
  /// The search, whatever the settings.
  Oracle& searcher(const Budget& budget);
  /// The budget that a search gets: with the settings' time, if nothing else bounds it.
  Budget search_budget(const Question& question, const Budget& budget) const;

  /// How the solver knows what it knows about this position.
  Provenance provenance(const State& state) const;
  /// The full solves that table() would try, in order.
  std::vector<Attempt> attempts(const State& state, const Budget& budget) const;

  /// The tables, and all that the search may grow to.
  std::uint64_t held_bytes() const { return table_bytes() + searcher_bytes_; }
  /// Drops the search, and returns the part of the budget that the tables leave for other work.
  Budget make_room(Budget budget);

  const AnyGame& game() const { return game_; }
  const SolverSettings& settings() const { return settings_; }

 private:
  void add_margins(const State& state, Oracle& oracle, Wanted wanted, const Budget& budget,
                   Answer& answer);
  /// A table of margins where the values come from a table and it fits, and otherwise a search.
  MarginOracle& margins(const State& state, const Budget& budget);
  /// Throws ResourceError if it does not fit.
  MarginTable& margin_table(const State& state, const Budget& budget);
  Need need(bool table) const;
  Table* solve(const State& state, bool needed, const Budget& whole);
  std::unique_ptr<Table> carry_out(const Attempt& attempt, const Budget& budget);
  std::uint64_t table_bytes() const;
  std::uint64_t memory_beside_tables(const Budget& budget) const;

  const AnyGame& game_;
  SolverSettings settings_;
  /// Solved from the start.
  std::unique_ptr<Table> whole_game_;
  /// A table file of part of the game.
  std::unique_ptr<Table> loaded_;
  /// Solved from the latest position that the other two lacked.
  std::unique_ptr<Table> part_;
  std::unique_ptr<MarginTable> margins_;
  bool margins_fit_ = true;
  std::unique_ptr<Oracle> searcher_;
  std::unique_ptr<MarginOracle> margin_searcher_;
  /// For both searches.
  std::uint64_t searcher_bytes_ = 0;
  std::uint64_t nodes_of_dropped_searches_ = 0;
  /// A full solve from here has failed, and is not tried again for each question.
  std::optional<State> unsolved_;
  std::string why_unsolved_;
  std::optional<SaveFacts> saved_;
  int ranks_ = 1;
};

}  // namespace solve
