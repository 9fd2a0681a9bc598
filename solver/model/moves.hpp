// Moves by their names, and best play, on real positions.
#pragma once

#include <string>
#include <vector>

#include "solver/model/any_game.hpp"

namespace solve {

struct NamedMove {
  std::string name;
  State next;
  Turn turn = Turn::passes;
};

/// In notation order.
std::vector<NamedMove> named_moves(const AnyGame& game, const State& state);

/// The move that a person typed, in any letter case. Throws InputError, listing the legal moves.
NamedMove typed_move(const AnyGame& game, const State& state, std::string_view typed);

/// Moves separated by spaces or commas, and the position that they lead to. Move numbers
/// such as "1." are skipped.
std::vector<NamedMove> typed_moves(const AnyGame& game, State state, std::string_view typed);
State play_moves(const AnyGame& game, State state, std::string_view typed);

/// A move that achieves this wins, at whatever distance.
inline constexpr Outcome slowest_win = Outcome::win(Outcome::max_distance - 1);

/// Whether the move to `next` is worth at least `outcome` to the player who makes it, or nothing if
/// the budget expires first.
std::optional<bool> move_achieves(Oracle& oracle, const State& next, Turn turn, Outcome outcome,
                                  const Budget& budget);

/// A move with which the player to move stays in a haven, or else reaches one soonest. Nothing if
/// the oracle knows no haven, or finds no way there within the budget.
std::optional<NamedMove> haven_move(const AnyGame& game, Oracle& oracle, const State& state,
                                    const Budget& budget);

struct Line {
  std::vector<NamedMove> moves;
  /// False if the budget expired first.
  bool complete = true;
};

inline constexpr int longest_drawn_line = 200;

/// Best play from a position whose outcome is proved, ties going to the first move in notation
/// order, or to the haven_move. A drawn line stops when a position repeats, or at
/// longest_drawn_line plies.
Line best_line(const AnyGame& game, Oracle& oracle, State state, Outcome outcome,
               const Budget& budget);

/// The number of move sequences of each length up to `depth`, counted in parallel.
std::vector<std::uint64_t> perft(const AnyGame& game, const State& state, int depth,
                                 const Budget& budget);

/// Throws InputError: best play from a position and from its image has turned out to differ.
[[noreturn]] void refuse_symmetry(const AnyGame& game, const State& state, const State& image);

}  // namespace solve
