// Coucou's values by plain minimax, and positions that are late enough for it.
#pragma once

#include <map>

#include "games/coucou/coucou.hpp"
#include "solver/base/random.hpp"
#include "tests/support/solving.hpp"

namespace solve::coucou {

/// Every position's value by the rules alone.
class PlainValues {
 public:
  explicit PlainValues(const Coucou& game) : game_(game) {}

  Value value(Position position) {
    position.black_to_move = 0;
    if (const auto result = game_.result(position)) return *result;
    const State state = State::of(position);
    if (const auto known = values_.find(state); known != values_.end()) return known->second;
    Value best = Value::loss;
    game_.moves(position, [&](Move move) {
      if (best != Value::win) best = std::max(best, opposite(value(game_.play(position, move))));
    });
    return values_[state] = best;
  }

  bool holds(const Position& position, bool our_turn) {
    return value(position) != (our_turn ? Value::loss : Value::win);
  }

 private:
  const Coucou& game_;
  std::map<State, Value> values_;
};

/// By random play, with new reserves that leave `spare` pieces.
inline Position position_with(const Coucou& game, int empty, int spare, Random& random) {
  Position position = game.start();
  while (game.pyramid().cell_count() - count_bits(position.own | position.enemy) > empty) {
    position.own_reserve = position.enemy_reserve = 9;
    std::vector<Move> moves;
    game.moves(position, [&](Move move) { moves.push_back(move); });
    position = game.play(position, random.pick(moves));
  }
  position.own_reserve = static_cast<std::uint32_t>(random.below(empty + spare + 1));
  position.enemy_reserve = empty + spare - position.own_reserve;
  return position;
}

}  // namespace solve::coucou
