// The player `strong:N`, which needs only the rules. docs/balance.md says how it plays.
#pragma once

#include <memory>
#include <optional>

#include "solver/analysis/players/played_game.hpp"
#include "solver/base/budget.hpp"

namespace solve {

class SelfPlay;
struct RandomPlay;
struct ValueNetwork;

/// A network has blind spots, which its games against itself repeat and do not reveal. So games
/// that are to be counted are shared among so many networks, each trained apart from the others.
inline constexpr int networks_for_estimates = 8;

/// The networks of the two players of a game.
using Pairing = std::array<int, 2>;

/// Each network meets each other in turn, and never itself.
constexpr Pairing pairing_of(std::uint64_t game_number) {
  constexpr std::uint64_t count = networks_for_estimates;
  const std::uint64_t step = 1 + game_number / count % (count - 1);
  return {static_cast<int>(game_number % count), static_cast<int>((game_number + step) % count)};
}

/// How the tree search judges a new position.
enum class Evaluation : std::uint8_t { learned, mixed, playouts };

struct StrongChoice {
  /// An index into the position's successors.
  std::size_t move = 0;
  /// A guess at what the move is worth to its player: 1 for a win, and a half for a draw.
  double points = 0.5;
  /// False if time or memory ended the search early.
  bool at_full_strength = true;
  /// The search has proved the position, so more effort would add nothing.
  bool saw_the_end = false;
};

/// A trained player of one game. Threads may share it.
struct StrongPlayer {
  /// The search does about as much work as `effort` playouts. If `allowed` is not empty, it chooses
  /// only among those successors. A player acts in the state.
  StrongChoice choose(const State& state, int effort, Random& random, const Budget& budget,
                      std::span<const std::size_t> allowed = {}) const;
  /// How much the throws of a game helped its first seat, in points by the network's guesses.
  double luck_in(const State& root, std::span<const std::uint32_t> moves) const;
  /// The same player, with the network of that number, if it has several.
  StrongPlayer with_network(int number) const;

  PlayedGame game;
  std::shared_ptr<const RandomPlay> sample;
  std::shared_ptr<const std::vector<ValueNetwork>> networks;
  Evaluation evaluation;
  std::size_t network = 0;
  /// Its searches are so many times shorter than their effort says.
  int haste = 1;
};

/// Trains players for the games that start at one position. A player depends only on the seed and
/// its effort, as long as the efforts that are asked for never fall.
class Trainer {
 public:
  Trainer(const PlayedGame& game, const State& root, std::uint64_t seed, int networks = 1);
  ~Trainer();

  /// With the memory that the networks and their training leave. Throws ResourceError if they do
  /// not fit.
  Budget budget_for_games(const Budget& budget) const;
  /// Throws Stopped when the budget expires, and the next call then goes on from there.
  StrongPlayer train(int effort, const Budget& budget);
  /// For a player who must move: the best so far. Nothing if training has hardly begun.
  std::optional<StrongPlayer> so_far() const;

 private:
  /// The short matches that choose the evaluation. The mixed one holds its place unless another is
  /// clearly better, since it depends least on any one source of error.
  struct Contest {
    int effort;
    StrongPlayer holder;
    Evaluation challenger = Evaluation::learned;
    int pairs = 0;
    /// The challenger's wins less losses.
    int lead = 0;
    bool is_over = false;
  };

  StrongPlayer latest(Evaluation evaluation) const;
  /// Two games, with the challenger in each seat. Returns its wins less losses.
  int play_pair(const StrongPlayer& challenger, const Budget& budget) const;

  PlayedGame game_;
  State root_;
  std::uint64_t seed_;
  int networks_;
  std::shared_ptr<const RandomPlay> sample_;
  std::vector<std::unique_ptr<SelfPlay>> self_plays_;
  std::optional<Contest> contest_;
};

}  // namespace solve
