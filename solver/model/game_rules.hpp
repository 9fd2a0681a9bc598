// The rules of play, with the game's types erased. The hooks' contracts are in game.hpp, and
// every method may be called from several threads at once.
#pragma once

#include <optional>
#include <vector>

#include "solver/model/state.hpp"

namespace solve {

class Random;

/// Who acts in a position. A player is known only as the mover, and each move says whether the turn
/// passes. Chance would be one more actor, whose moves are its outcomes.
enum class Actor : std::uint8_t { mover, nobody };

struct Status {
  Actor actor = Actor::mover;
  /// Once nobody acts: how the game has ended for the player who would move.
  Value result = Value::draw;
};

class GameRules {
 public:
  virtual ~GameRules() = default;

  virtual State start() const = 0;
  virtual Status status(const State& state) const = 0;
  /// Nothing while play goes on.
  std::optional<Value> result(const State& state) const {
    const Status now = status(state);
    return now.actor == Actor::nobody ? std::optional(now.result) : std::nullopt;
  }
  /// For a finished position of a game that has margins.
  virtual int margin(const State& state) const = 0;

  /// Replaces `out` with the actor's moves, and where they lead. A finished game has none.
  virtual void successors(const State& state, std::vector<Successor>& out) const = 0;
  /// The same with no check of a declared symmetry, for players, who treat no two positions alike.
  virtual void unchecked_successors(const State& state, std::vector<Successor>& out) const = 0;
  /// The one of those with the number random.below(their count), or nothing if the game is over.
  /// Its `move` may be left unset unless `wants_move`.
  virtual std::optional<Successor> random_successor(const State& state, Random& random,
                                                    bool wants_move) const = 0;
  /// The same moves of an unfinished game, without playing them.
  virtual void moves(const State& state, std::vector<AnyMove>& out) const = 0;
  virtual Successor play(const State& state, const AnyMove& move) const = 0;

  /// Nothing where the game does not say.
  virtual std::optional<bool> can_loop() const = 0;
  /// False promises that every successor has Turn::passes.
  virtual bool has_extra_turns() const = 0;
  virtual bool has_margin() const = 0;
};

}  // namespace solve
