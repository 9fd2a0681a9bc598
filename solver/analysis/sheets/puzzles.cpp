#include "solver/analysis/sheets/puzzles.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <set>

#include "solver/analysis/graph/position_graph.hpp"
#include "solver/base/random.hpp"

namespace solve {
namespace {

/// The puzzles are the trickiest of a pool this many times as large.
constexpr std::size_t pool_factor = 4;
constexpr std::uint64_t games_a_puzzle = 400;
constexpr std::size_t longest_random_game = 200;
/// A larger game is sampled.
constexpr std::uint64_t most_listed_bytes = 32 << 20;
/// A position that a search cannot settle in this time is passed over.
constexpr double seconds_a_candidate = 1;

class PuzzleFinder {
 public:
  PuzzleFinder(const AnyGame& game, Oracle& oracle, bool has_table, const PuzzleSettings& settings,
               const Budget& budget)
      : game_(game), oracle_(oracle), has_table_(has_table), settings_(settings), budget_(budget) {}

  void try_every_position(const PositionGraph& graph) {
    std::vector<NodeId> nodes(graph.size());
    std::iota(nodes.begin(), nodes.end(), 0);
    Random random(settings_.seed);
    for (std::size_t left = nodes.size(); left > 0 && wants_more(); --left) {
      std::swap(nodes[left - 1], nodes[random.below(left)]);
      consider(graph.state(nodes[left - 1]));
    }
    puzzles_.is_exhaustive = true;
  }

  void try_random_games(const State& root) {
    std::vector<Successor> moves;
    while (puzzles_.games < games_a_puzzle * std::max<std::size_t>(settings_.count, 5) &&
           wants_more()) {
      Random random(settings_.seed, puzzles_.games++);
      std::vector<State> line = {root};
      for (game_.successors(root, moves); !moves.empty() && line.size() < longest_random_game;
           game_.successors(line.back(), moves)) {
        line.push_back(random.pick(moves).next);
      }
      // One puzzle a game, so that no two are near neighbours.
      for (const State& state : std::views::reverse(line)) {
        if (consider(state)) break;
      }
    }
  }

  Puzzles chosen() && {
    std::vector<Puzzle>& found = puzzles_.found;
    puzzles_.complete = found.size() >= pool_factor * settings_.count || !budget_.expired();
    std::ranges::stable_sort(found, std::greater{}, [](const Puzzle& puzzle) {
      return std::pair(puzzle.natural_move_fails, puzzle.wrong_ideas);
    });
    found.resize(std::min(found.size(), settings_.count));
    std::ranges::reverse(found);
    return std::move(puzzles_);
  }

 private:
  bool wants_more() const {
    budget_.report("puzzles", puzzles_.found.size(), pool_factor * settings_.count);
    return puzzles_.found.size() < pool_factor * settings_.count && !budget_.expired();
  }

  /// True if the position is a puzzle of the wanted length.
  bool consider(const State& state) {
    if (!seen_.insert(game_.idea(state)).second) return false;
    Budget budget = has_table_ ? budget_ : budget_.within(seconds_a_candidate);
    budget.progress = {};
    // The loser moves as often as the winner at most, unless a player may move again.
    const int horizon = (game_.has_extra_turns() ? 3 : 2) * settings_.turns;
    const std::optional<Outcome> outcome =
        oracle_.evaluate(state, {.depth = horizon}, budget).outcome();
    if (!outcome || !outcome->is_win() || outcome->distance() == 0) return false;
    std::optional<Puzzle> puzzle = with_one_idea(state, budget);
    if (!puzzle) return false;
    Line line = best_line(game_, oracle_, state, *outcome, budget);
    if (!line.complete) return false;
    const int turns = winners_moves(line.moves);
    ++puzzles_.met[turns];
    if (turns != settings_.turns) return false;
    puzzle->line = std::move(line.moves);
    puzzles_.found.push_back(std::move(*puzzle));
    return true;
  }

  /// Nothing unless one idea wins, at any distance, and some other fails.
  std::optional<Puzzle> with_one_idea(const State& state, const Budget& budget) const {
    std::vector<Successor> moves;
    game_.successors(state, moves);
    std::vector<bool> wins;
    std::set<std::pair<State, Turn>> winning;
    std::set<std::pair<State, Turn>> failing;
    for (const Successor& move : moves) {
      const auto achieves = move_achieves(oracle_, move.next, move.turn, slowest_win, budget);
      if (!achieves) return std::nullopt;
      wins.push_back(*achieves);
      (*achieves ? winning : failing).emplace(game_.idea(move.next), move.turn);
      if (winning.size() > 1) return std::nullopt;
    }
    if (failing.empty()) return std::nullopt;

    // Few positions get this far, so only they pay for names and for a look at each successor.
    Puzzle puzzle{.position = state, .wrong_ideas = static_cast<int>(failing.size())};
    std::pair natural(INT32_MIN, false);
    for (std::size_t i = 0; i < moves.size(); ++i) {
      const auto& [move, next, turn] = moves[i];
      if (wins[i]) puzzle.solutions.push_back(game_.move_name(state, move));
      const int look = game_.result(next) ? (wins[i] ? INT32_MAX : INT32_MIN)
                                          : backed_up(game_.lead(next), turn);
      natural = std::max(natural, std::pair<int, bool>(look, wins[i]));
    }
    std::ranges::sort(puzzle.solutions);
    puzzle.natural_move_fails = !natural.second;
    return puzzle;
  }

  static int winners_moves(const std::vector<NamedMove>& line) {
    int moves = 0;
    bool is_winner = true;
    for (const NamedMove& move : line) {
      if (is_winner) ++moves;
      if (move.turn == Turn::passes) is_winner = !is_winner;
    }
    return moves;
  }

  const AnyGame& game_;
  Oracle& oracle_;
  bool has_table_;
  const PuzzleSettings& settings_;
  const Budget& budget_;
  std::set<State> seen_;
  Puzzles puzzles_;
};

}  // namespace

Puzzles find_puzzles(const Lease& lease, const State& root, const PuzzleSettings& settings) {
  const Budget timed = lease.timed(lease.budget);
  PuzzleFinder finder(lease.game, *lease.oracle, lease.table != nullptr, settings, timed);
  if (const auto graph = lease.table
                             ? PositionGraph::if_small(lease.game, root, {.keep_moves = false},
                                                       timed.portion(0.25, most_listed_bytes))
                             : nullptr) {
    finder.try_every_position(*graph);
  } else {
    finder.try_random_games(root);
  }
  return std::move(finder).chosen();
}

}  // namespace solve
