// What a Solver gives back.
#pragma once

#include <array>
#include <memory>

#include "solver/model/storage.hpp"
#include "solver/model/table.hpp"
#include "solver/strategy/scoring.hpp"
#include "solver/strategy/strategy.hpp"

namespace solve {

struct RecordedSearch;

/// `record` is never asked for: it only says where an answer came from.
enum class Engine : std::uint8_t { automatic, retrograde, search, record };

/// How many of a game's positions have each value.
struct PositionCounts {
  Counts counts;
  Scope scope = Scope::reachable;
  std::optional<std::uint64_t> classes;
  /// As GameKeys::counting.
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
  bool is_too_long_for_a_table = false;
  /// Only if it has the position, with a value or a bound.
  std::shared_ptr<const RecordedSearch> record{};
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

struct StrategyAnswer : Strategy {
  /// Of the root, for the player to move.
  Verdict verdict;
  /// What is left for following the strategy.
  Budget budget;
  Provenance how;
};

struct BookEntry {
  ListedPosition position;
  /// The fewest that lead here.
  int plies = 0;
  Verdict verdict{};
  BestMoves moves{};
  bool complete = false;
};

struct Book {
  /// By plies, then by name.
  std::vector<BookEntry> entries;
  Provenance how;
};

/// Engines and memory, lent for work that the solver does not do itself. The engines live as long
/// as the lease, and count against the solver's memory until then.
struct Lease {
  const AnyGame& game;
  /// Null if there is no full solve. Threads may share it.
  std::shared_ptr<Table> table{};
  /// The table, or else a search if the terms asked for one.
  std::shared_ptr<Oracle> oracle{};
  /// Only in a game with scores, and if the terms asked for them.
  std::shared_ptr<MarginOracle> margins{};
  /// With the memory that the engines leave.
  Budget budget{};
  /// SolverSettings::search_seconds, if one of the engines is a search.
  std::optional<double> search_seconds{};
  /// Without the nodes of `oracle`.
  Provenance origin{};

  BestPlay play() const { return {game, oracle, margins}; }
  /// Gives a search the default time, if neither `whole` nor the question bounds it.
  Budget timed(const Budget& whole, const Question& question = {}) const {
    const bool is_bounded = whole.deadline || question.depth || !search_seconds;
    return is_bounded ? whole : whole.within(*search_seconds);
  }
  Provenance how() const {
    Provenance now = origin;
    if (oracle) now.nodes += oracle->nodes();
    return now;
  }
  /// A verdict with a value. Throws ResourceError otherwise, naming the `purpose` that needed it.
  Verdict proved_verdict(const State& state, const Question& question,
                         std::string_view purpose) const;
};

}  // namespace solve
