#include "solver/analysis/balance/arena.hpp"

#include <fmt/format.h>

namespace solve {

Played Arena::play(std::string_view series, std::uint64_t number, const Choose& choose,
                   const Budget& budget) const {
  std::uint64_t stream = number;
  for (const unsigned char letter : series)
    stream = hash_of(std::array{stream, std::uint64_t{letter}});
  Random random(seed, stream);
  return play_one_game(game, PlayedByRules{game}, root, max_plies, budget,
                       [&](const State& state, std::span<const Successor> moves, int seat) {
                         return choose(state, moves, seat, random, budget);
                       });
}

Arena::Choose Arena::between(const Player& first, const Player& second) const {
  return [this, players = std::array{first, second}](const State& state,
                                                     std::span<const Successor> moves, int seat,
                                                     Random& random, const Budget& budget) {
    return players[seat].choose(game, nullptr, state, moves, random, budget);
  };
}

Series Arena::self_play(const Player& player) const {
  return Series([this, player](std::uint64_t number, const Budget& budget) {
    return play(player.name(), number, between(player, player), budget);
  });
}

Series Arena::match(const Player& player, const Player& opponent) const {
  return Series([this, player, opponent](std::uint64_t number, const Budget& budget) {
    const bool starts = number % 2 == 0;
    Played played = play(player.name() + opponent.name(), number,
                         starts ? between(player, opponent) : between(opponent, player), budget);
    if (played.value && !starts) played.value = opposite(*played.value);
    return played;
  });
}

Played Arena::play_opening(std::size_t move, const Player& player, std::uint64_t number,
                           const Budget& budget) const {
  const Choose freely = between(player, player);
  bool has_opened = false;
  return play(
      fmt::format("opening {}", move), number,
      [&](const State& state, std::span<const Successor> moves, int seat, Random& random,
          const Budget& share) {
        return std::exchange(has_opened, true) ? freely(state, moves, seat, random, share) : move;
      },
      budget);
}

}  // namespace solve
