// The optional hooks that speed up the search of a game. None changes an answer.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "solver/game.hpp"
#include "solver/search/tree.hpp"

namespace solve {

/// Proved limits on the score of an unfinished position: an immediate win, a count of the moves
/// that a win needs, a strategy that cannot lose. They must hold for the distance too.
template <class G>
concept ProvesBounds = requires(const G& game, const PositionOf<G>& position) {
  { game.bounds(position) } -> std::same_as<search::Bounds>;
};

/// Calls visit(move) for some of the legal moves, each once, among them one that is best by value
/// and distance: a forced block, say. Asked only where the game's bounds are not exact.
template <class G>
concept NarrowsMoves = requires(const G& game, const PositionOf<G>& position,
                                void (*visit)(typename G::Move)) {
  game.candidate_moves(position, visit);
};

/// A guess from -1000 to 1000 at how good a move is. Higher ones are tried first.
template <class G>
concept OrdersMoves = requires(const G& game, const PositionOf<G>& position,
                               typename G::Move move) {
  { game.move_priority(position, move) } -> std::same_as<int>;
};

namespace search {

template <Playable G>
class GameTree {
 public:
  using Node = PositionOf<G>;
  static constexpr Tuning tuning{.history_weight = 256, .tried_bonus = 4096};

  explicit GameTree(const G& game) : game_(&game) {}

  bool can_loop() const { return solve::can_loop(*game_); }
  Node root(const State& state) const { return state.as<Node>(); }
  auto key(const Node& node) const { return key_of(*game_, node); }

  Bounds bounds(const Node& node) const {
    if (const auto value = game_->result(node)) {
      return Bounds::exactly(score_of(Outcome::of(*value, 0)));
    }
    Bounds bounds;
    if constexpr (ProvesBounds<G>) bounds.narrow(game_->bounds(node));
    return bounds;
  }

  template <class Visit>
  void expand(const Node& node, Visit visit) const {
    bool done = false;
    const auto try_move = [&](typename G::Move move) {
      if (done) return;
      Rank rank{.label = static_cast<unsigned>(hash_of(move) % label_count)};
      if constexpr (OrdersMoves<G>) rank.priority = game_->move_priority(node, move);
      done = visit(game_->play(node, move), rank);
    };
    if constexpr (NarrowsMoves<G>) {
      game_->candidate_moves(node, try_move);
    } else {
      game_->moves(node, try_move);
    }
  }

 private:
  const G* game_;
};

/// What the bounds `plies` below a node prove about it, with no table and no pruning.
template <Playable G>
Bounds bounds_from_below(const G& game, const PositionOf<G>& position, int plies) {
  Bounds bounds = GameTree(game).bounds(position);
  if (plies == 0 || game.result(position)) return bounds;
  Bounds best = Bounds::exactly(-won);
  game.moves(position, [&](typename G::Move move) {
    const Bounds next = bounds_from_below(game, game.play(position, move), plies - 1);
    best = {std::max(best.lower, for_mover(next.upper)),
            std::max(best.upper, for_mover(next.lower))};
  });
  bounds.narrow(best);
  return bounds;
}

template <Playable G>
std::optional<std::string> candidates_fault(const G& game, const PositionOf<G>& position) {
  using Move = typename G::Move;
  std::vector<Move> left_out;
  std::vector<Move> candidates;
  game.moves(position, [&](Move move) { left_out.push_back(move); });
  game.candidate_moves(position, [&](Move move) { candidates.push_back(move); });
  if (candidates.empty()) return "candidate_moves gives no move";
  Score best = -won;
  for (const Move& move : candidates) {
    if (std::erase_if(left_out, [&](const Move& other) { return same_bytes(move, other); }) == 0) {
      return "candidate_moves gives a move that is not legal, or gives one twice";
    }
    best = std::max(best, for_mover(bounds_from_below(game, game.play(position, move), 1).lower));
  }
  for (const Move& move : left_out) {
    if (for_mover(bounds_from_below(game, game.play(position, move), 1).upper) > best) {
      return "candidate_moves leaves out " + game.move_name(position, move) +
             ", which is better than all that it gives";
    }
  }
  return std::nullopt;
}

}  // namespace search

/// Checks the search hooks at one position against the plain hooks, two plies deep, and says what
/// is wrong. Only a comparison with a full solve can vouch for a bound that looks further.
template <Playable G>
std::optional<std::string> search_hook_fault([[maybe_unused]] const G& game,
                                             [[maybe_unused]] const PositionOf<G>& position) {
  if constexpr (ProvesBounds<G>) {
    const search::Bounds bounds = search::bounds_from_below(game, position, 2);
    if (bounds.lower > bounds.upper) return "bounds contradicts what the next two plies show";
  }
  if constexpr (NarrowsMoves<G>) {
    if (!search::GameTree(game).bounds(position).is_exact()) {
      if (auto fault = search::candidates_fault(game, position)) return fault;
    }
  }
  if constexpr (OrdersMoves<G>) {
    if (game.result(position)) return std::nullopt;
    bool in_range = true;
    game.moves(position, [&](typename G::Move move) {
      const int priority = game.move_priority(position, move);
      in_range = in_range && priority >= -1000 && priority <= 1000;
    });
    if (!in_range) return "move_priority is not between -1000 and 1000";
  }
  return std::nullopt;
}

}  // namespace solve
