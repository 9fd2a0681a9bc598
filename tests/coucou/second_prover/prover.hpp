// It asks one question, "can the attacker force a win within so many plies?", and remembers answers
// under their whole key. The search ends because no position repeats: a move loses a piece for
// good, or else adds marks, or else adds height. Nobody passes twice running, as a player with a
// reserve can always place.
#pragma once

#include <algorithm>
#include <optional>

#include "tests/coucou/second_prover/guesser.hpp"
#include "tests/coucou/second_prover/table.hpp"

namespace second_prover {

class Prover {
 public:
  Prover(const Game& game, std::size_t mib) : game_(game), table_(mib), guesser_(game) {}
  std::uint64_t nodes() const { return nodes_; }

  // Can the attacker force a win within `plies`? A move is good if its answer is the one the mover
  // wants, which is `attacking`. A mover with no good move, or no move at all, gets the other one.
  bool wins(const Position& position, int plies) {
    if (const auto answer = obvious(position, plies)) return *answer;
    const int plies_after = plies == unlimited ? plies : plies - 1;
    if (game_.count_empty(position) <= 4) {  // Quicker to search than to look up.
      ++nodes_;
      bool found = false;
      game_.for_each_child(position, [&](const Position& child) {
        found = found || wins(child, plies_after) == position.attacking;
      });
      return found == position.attacking;
    }
    const Position p = game_.canonical(position);
    if (const auto answer = table_.find(p, plies)) return *answer;
    const std::uint64_t nodes_before = nodes_++;
    const bool found = has_good_move(p, plies_after);
    guesser_.learn(p, plies, found);
    table_.store(p, plies, found == p.attacking, nodes_ - nodes_before);
    return found == p.attacking;
  }

 private:
  // The end of the game, and every cut-off.
  std::optional<bool> obvious(const Position& p, int plies) const {
    if (plies < 0) return false;
    if (p.theirs & game_.top) return !p.attacking;
    const int empty = game_.count_empty(p);
    // A move adds to the board no more than it takes from the reserves, so the top is out of reach.
    // This covers the draw when both reserves are empty.
    if (!game_.rules.stuck_loses && p.my_reserve + p.their_reserve < empty) return false;
    // The top needs every cell filled, at one a ply at most. The only other win needs the defender
    // stuck, so with no reserve: it shrinks by at most one a turn, and they get every other ply.
    const int defender_reserve = p.attacking ? p.their_reserve : p.my_reserve;
    if (plies < empty && (!game_.rules.stuck_loses || plies < 2 * defender_reserve)) return false;
    return std::nullopt;
  }

  bool has_good_move(const Position& p, int plies_after) {
    std::vector<std::pair<float, Position>> children;
    children.reserve(24);
    game_.for_each_child(p, [&](const Position& child) {
      children.emplace_back(0, game_.canonical(child));
      table_.prefetch(children.back().second);
    });
    for (const auto& [rank, child] : children) {
      if (table_.find(child, plies_after) == p.attacking) return true;
    }
    for (auto& [rank, child] : children) rank = guesser_.rank(child, plies_after);
    std::ranges::sort(children, {}, &std::pair<float, Position>::first);
    return std::ranges::any_of(children, [&](const auto& ranked) {
      return wins(ranked.second, plies_after) == p.attacking;
    });
  }

  const Game& game_;
  Table table_;
  Guesser guesser_;
  std::uint64_t nodes_ = 0;
};

}  // namespace second_prover
