// A game as a list of real positions and moves, so that it can be played without its rules.
#pragma once

#include <optional>
#include <vector>

#include "solver/strategy/best_play.hpp"
#include "solver/strategy/strategy.hpp"

namespace solve {

struct PlayableGraph {
  struct Link {
    AnyMove move;
    std::uint32_t next;
    Turn turn;
  };
  struct Node {
    State state;
    /// For the player to move. A strategy's nodes have only the endings. In a game with scores,
    /// the distance is that of play for the margin.
    Outcome outcome{};
    int margin = 0;
    std::vector<Link> links{};
  };

  /// The root is first, and the others are in the order in which the links first lead to them.
  std::vector<Node> nodes;
  /// For a strategy: which side plays it. That side has only one move at each turn.
  std::optional<bool> is_for_the_first_player{};
};

/// Every move of both sides. Nothing past `most_links` moves.
std::optional<PlayableGraph> playable_table(const AnyGame& game, const BestPlay& play,
                                            const State& root, std::size_t most_links,
                                            const Budget& budget);
/// The strategy's moves, and all of the opponent's.
std::optional<PlayableGraph> playable_strategy(const AnyGame& game, const Strategy& strategy,
                                               std::size_t most_links, const Budget& budget);

}  // namespace solve
