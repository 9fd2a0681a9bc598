// Plays one game, or many side by side.
#pragma once

#include <functional>

#include "solver/analysis/players/move_choice.hpp"

namespace solve {

struct Played {
  /// For the first seat. Nothing if the game was cut off.
  std::optional<Value> value;
  /// Each as its place among the position's successors.
  std::vector<std::uint32_t> moves{};
  std::string ending{};
  /// With chance, a ply may take several moves.
  int plies = 0;
  /// Nothing unless a strong player took part.
  std::optional<Pairing> networks{};
  /// Where it was judged: how much the throws helped the first seat.
  double luck = 0;

  void change_seats() {
    if (value) value = opposite(*value);
  }
};

/// Where games are cut off, unless the user says. Games with dice take more plies.
inline int usual_max_plies(const PlayedGame& game) {
  return game.with_chance() != nullptr ? 2000 : 200;
}

/// `choose(position, moves, seat)` gives the index of each move. A seat that has an `unrecorded`
/// stream makes random moves from it in a quicker way, and those count as index 0.
template <class G, class Choose>
Played play_one_game(const PlayedGame& rules, const G& game, typename G::Position position,
                     int max_plies, const Budget& budget, const Choose& choose,
                     std::array<Random*, 2> unrecorded = {}) {
  constexpr int moves_between_checks = 8;
  std::vector<typename G::Move> buffer;
  Played played;
  // Whether the turn is still, or again, the first player's.
  Turn turn = Turn::stays;
  const auto make = [&](const typename G::Move& move, std::size_t index) {
    played.moves.push_back(static_cast<std::uint32_t>(index));
    if (game.ends_ply(move)) ++played.plies;
    position = move.next;
    turn = followed_by(turn, move.turn);
  };
  for (;;) {
    if (played.moves.size() % moves_between_checks == 0) budget.check();
    const int seat = turn == Turn::stays ? 0 : 1;
    if constexpr (std::same_as<G, PlayedGame>) {
      if (unrecorded[seat] != nullptr && played.plies < max_plies) {
        if (const auto move = rules.random_move(position, *unrecorded[seat], false)) {
          make(*move, 0);
          continue;
        }
      }
    }
    if (const auto result = game.result(position)) {
      played.value = backed_up(*result, turn);
      played.ending = rules.ending(game.state(position));
    }
    if (played.value || played.plies == max_plies) return played;
    const auto moves = game.moves(position, buffer);
    const std::size_t index = choose(position, moves, seat);
    make(moves[index], index);
  }
}

/// Gives the two players the networks of the game of that number, and says which those are.
std::optional<Pairing> pair_networks(std::array<Player, 2>& players, std::uint64_t number);

/// Calls `play_game(number, budget)` for each game. Games run side by side, each within its share
/// of the memory. If a share proves too small, the games that are left run fewer at a time, so
/// that the number of threads never decides whether a match can be played. It ends early when
/// the budget expires.
void play_all(std::uint64_t games, const Budget& budget,
              const std::function<void(std::uint64_t, const Budget&)>& play_game);

}  // namespace solve
