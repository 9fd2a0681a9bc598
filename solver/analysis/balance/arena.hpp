// Where the games that judge balance are played.
#pragma once

#include <functional>

#include "solver/analysis/balance/balance.hpp"
#include "solver/analysis/balance/series.hpp"

namespace solve {

struct Arena {
  /// Chooses one of a position's moves, for the player of that seat.
  using Choose = std::function<std::size_t(const State&, std::span<const Successor>, int seat,
                                           Random&, const Budget&)>;

  /// The value is for the first seat. A series' name and a game's number give its random stream.
  Played play(std::string_view series, std::uint64_t number, const Choose& choose,
              const Budget& budget) const;
  Series series(Series::Play play_game) const {
    return {game.with_chance() != nullptr, std::move(play_game)};
  }

  Series self_play(const Player& player) const;
  /// The two change seats after each game. Values are for `player`.
  Series match(const Player& player, const Player& opponent) const;
  /// Games that start with that move of the root.
  Played play_opening(std::size_t move, const Player& player, std::uint64_t number,
                      const Budget& budget) const;

  PlayedGame game;
  State root;
  std::uint64_t seed;
  int max_plies;
};

/// Games from each first move, in turn. Moves that lead to mirror images are one opening.
class Openings {
 public:
  Openings(const Arena& arena, Player player);

  std::size_t count() const { return first_moves_.size(); }
  /// Plays so many more games from each opening, and twice as many again from the best few, whose
  /// order matters most. Throws Stopped when the budget expires.
  void extend(std::uint64_t games, const Budget& budget);
  /// Whether the best is surely better than the worst.
  bool surely_differ() const;
  /// Best first. Empty until each opening has been tried.
  std::vector<Opening> ranked() const;
  /// As Balance::swap.
  std::optional<Estimate> swap() const;

 private:
  const Arena& arena_;
  Player player_;
  std::vector<Successor> moves_;
  /// For each move, its opening. For each opening, its first move and its games.
  std::vector<std::size_t> opening_of_;
  std::vector<std::size_t> first_moves_;
  std::vector<Series> series_;
};

/// The rest is for games without chance.
/// Adds each strategy as it is measured. Throws Stopped when the budget expires.
void try_simple_strategies(const Arena& arena, const Player& opponent, const Budget& budget,
                           std::vector<SimpleStrategy>& tried);

/// Nothing if the games are too few to say.
std::optional<Unused> unused_in(const Arena& arena, std::span<const Played> games,
                                const Budget& budget);

}  // namespace solve
