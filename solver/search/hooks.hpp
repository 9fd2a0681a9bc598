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

/// What the game's result and its `bounds` hook prove about a position.
template <Playable G>
Bounds static_bounds(const G& game, const PositionOf<G>& position) {
  if (const auto value = game.result(position)) {
    return Bounds::exactly(score_of(Outcome::of(*value, 0)));
  }
  Bounds bounds;
  if constexpr (ProvesBounds<G>) bounds.narrow(game.bounds(position));
  return bounds;
}

template <Playable G>
class GameTree {
  using Position = PositionOf<G>;
  using Move = typename G::Move;
  static constexpr bool lists_successors = requires(const G& game, const Position& position,
                                                    void (&visit)(Move, const Position&, Turn)) {
    game.successors(position, visit);
  };
  static constexpr bool has_extra_turns = HasExtraTurns<G> || lists_successors;

  struct NodeWithTurn {
    Position position;
    Turn turn = Turn::passes;
  };
  struct PlainNode {
    Position position;
  };

 public:
  using Node = std::conditional_t<has_extra_turns, NodeWithTurn, PlainNode>;
  static constexpr Tuning tuning{.history_weight = 256, .tried_bonus = 4096};
  static constexpr bool finds_loops = !DeclaresLoops<G>;

  explicit GameTree(const G& game) : game_(&game) {}

  bool can_loop() const { return solve::can_loop(*game_); }
  Node root(const State& state) const { return {state.as<Position>()}; }
  auto key(const Node& node) const {
    if constexpr (ChecksSymmetries<G>) {
      return game_->search_key(node.position);
    } else {
      return key_of(*game_, node.position);
    }
  }
  Bounds bounds(const Node& node) const { return static_bounds(*game_, node.position); }
  Turn turn_into([[maybe_unused]] const Node& node) const {
    if constexpr (has_extra_turns) return node.turn;
    return Turn::passes;
  }

  template <bool Narrowed = true, class Visit>
  void expand(const Node& node, Visit visit) const {
    const Position& position = node.position;
    bool done = false;
    const auto offer = [&](Move move, const Position& next, [[maybe_unused]] Turn turn) {
      if (done) return;
      Ordering ordering{.label = static_cast<unsigned>(hash_of(move) % label_count)};
      if constexpr (OrdersMoves<G>) ordering.priority = game_->move_priority(position, move);
      Node child{next};
      if constexpr (has_extra_turns) child.turn = turn;
      done = visit(child, ordering);
    };
    // Unlike for_each_successor, this plays no more moves once the node is settled.
    const auto play = [&](Move move) {
      if (!done) offer(move, game_->play(position, move), turn_after(*game_, position, move));
    };
    if constexpr (Narrowed && NarrowsMoves<G>) {
      game_->candidate_moves(position, play);
    } else if constexpr (lists_successors) {
      game_->successors(position, offer);
    } else {
      game_->moves(position, play);
    }
  }

 private:
  const G* game_;
};

/// What the bounds `plies` below a position prove about it, with no table and no pruning.
template <Playable G>
Bounds bounds_from_below(const G& game, const PositionOf<G>& position, int plies) {
  Bounds bounds = static_bounds(game, position);
  if (plies == 0 || game.result(position)) return bounds;
  Bounds best = Bounds::exactly(-won);
  for_each_successor(game, position, [&](auto /*move*/, const PositionOf<G>& next, Turn turn) {
    const Bounds worth = for_mover(bounds_from_below(game, next, plies - 1), turn);
    best = {std::max(best.lower, worth.lower), std::max(best.upper, worth.upper)};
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
  const auto worth = [&](Move move) {
    return for_mover(bounds_from_below(game, game.play(position, move), 1),
                     turn_after(game, position, move));
  };
  Score best = -won;
  for (const Move& move : candidates) {
    if (std::erase_if(left_out, [&](const Move& other) { return same_bytes(move, other); }) == 0) {
      return "candidate_moves gives a move that is not legal, or gives one twice";
    }
    best = std::max(best, worth(move).upper);
  }
  for (const Move& move : left_out) {
    if (worth(move).lower > best) {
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
    if (!search::static_bounds(game, position).is_exact()) {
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
