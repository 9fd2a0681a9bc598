#include "solver/analysis/balance/arena.hpp"

#include <fmt/format.h>

namespace solve {

Played Arena::play(std::string_view series, std::uint64_t number, const Choose& choose,
                   const Budget& budget) const {
  std::uint64_t stream = number;
  for (const unsigned char letter : series)
    stream = hash_of(std::array{stream, std::uint64_t{letter}});
  Random random(seed, stream);
  return play_one_game(game, game, root, max_plies, budget,
                       [&](const State& state, std::span<const Successor> moves, int seat) {
                         return choose(state, moves, seat, random, budget);
                       });
}

namespace {

/// The players are by seat. A game starts with `first_move`, if there is one.
Played play_between(const Arena& arena, std::string_view series, std::uint64_t number,
                    const std::array<Player, 2>& players, const Budget& budget,
                    std::optional<std::size_t> first_move = {}) {
  const auto choose = [&](const State& state, std::span<const Successor> moves, int seat,
                          Random& random, const Budget& share) {
    return first_move ? *std::exchange(first_move, std::nullopt)
                      : players[seat].choose(arena.game, nullptr, state, moves, random, share);
  };
  return arena.play(series, number, choose, budget);
}

}  // namespace

Series Arena::self_play(const Player& player) const {
  return series([this, player](std::uint64_t number, const Budget& budget) {
    std::array players = {player, player};
    const auto networks = pair_networks(players, number);
    Played played = play_between(*this, player.name(), number, players, budget);
    played.networks = networks;
    if (player.trained && game.with_chance() != nullptr)
      played.luck = players[0].trained->luck_in(root, played.moves);
    return played;
  });
}

Series Arena::match(const Player& player, const Player& opponent) const {
  return series([this, player, opponent](std::uint64_t number, const Budget& budget) {
    std::array players = {player, opponent};
    const auto networks = pair_networks(players, number / 2);
    if (number % 2 != 0) std::swap(players[0], players[1]);
    Played played = play_between(*this, player.name() + opponent.name(), number, players, budget);
    played.networks = networks;
    if (number % 2 != 0) played.change_seats();
    return played;
  });
}

Played Arena::play_opening(std::size_t move, const Player& player, std::uint64_t number,
                           const Budget& budget) const {
  std::array players = {player, player};
  const auto networks = pair_networks(players, number);
  Played played =
      play_between(*this, fmt::format("opening {}", move), number, players, budget, move);
  played.networks = networks;
  return played;
}

}  // namespace solve
