// Measures the strong player on one thread, by processor time. Run it with SOLVE_RULES=compiled.
//
//   strong_player FILE.lua TRAINED_FOR EFFORT GAMES [OPTION=VALUE ...]
//
// It plays GAMES games against an `mcts` that gets the same time a move. With 0 games, it reads
// lines of a position and its right moves, and says how often it chooses one of them.
#include "solver/analysis/strong/strong_player.hpp"

#include <ctime>
#include <fstream>
#include <iostream>
#include <sstream>

#include <fmt/format.h>

#include "games/script/engines/game_file.hpp"
#include "solver/analysis/playtests/games.hpp"
#include "solver/base/parallel.hpp"
#include "solver/text.hpp"

namespace solve {
namespace {

double processor_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

void match_against_mcts(const AnyGame& game, const Player& strong, int games) {
  std::array<Player, 2> players = {strong, {Player::Kind::mcts, strong.effort}};
  std::array<double, 2> seconds{};
  std::array<double, 2> turns{};
  double playouts = 0;
  double points = 0;
  for (int number = 0; number < games; ++number) {
    Random random(number);
    const auto choose = [&](const State& state, std::span<const Successor> moves, int seat) {
      const int side = (seat + number) % 2;
      const double before = processor_seconds();
      const std::size_t move = players[side].choose(game, nullptr, state, moves, random, {});
      seconds[side] += processor_seconds() - before;
      ++turns[side];
      if (side == 1) playouts += players[1].effort;
      return move;
    };
    const Played played = play_one_game(game, PlayedByRules{game}, game.start(), 400, {}, choose);
    const Value value = played.value.value_or(Value::draw);
    points += static_cast<int>(number % 2 == 0 ? value : opposite(value)) / 2.0;
    players[1].effort = 1 + static_cast<int>(seconds[0] / turns[0] * playouts / seconds[1]);
  }
  fmt::print("{} points of {} against {}, at {:.2f} and {:.2f} ms a move\n", points, games,
             players[1].name(), 1e3 * seconds[0] / turns[0], 1e3 * seconds[1] / turns[1]);
}

void choose_in_positions(const AnyGame& game, const Player& strong) {
  const double before = processor_seconds();
  int positions = 0;
  int right = 0;
  std::vector<Successor> moves;
  for (std::string line; std::getline(std::cin, line); ++positions) {
    const std::vector<std::string> words = words_of(line);
    const State state = game.parse(words.at(0));
    game.successors(state, moves);
    Random random(positions);
    const std::size_t move = strong.choose(game, nullptr, state, moves, random, {});
    right += static_cast<int>(
        std::count(words.begin() + 1, words.end(), game.move_name(state, moves[move].move)));
  }
  fmt::print("right in {} of {}, at {:.1f} ms a move\n", right, positions,
             1e3 * (processor_seconds() - before) / positions);
}

void measure(const std::vector<std::string>& words) {
  std::ostringstream text;
  text << std::ifstream(words.at(1)).rdbuf();
  const script::GameFile file(script::Source(words[1], text.str()));
  Rules rules(file.info().options);
  for (std::size_t word = 5; word < words.size(); ++word)
    rules.set(split(words[word], '=').at(0), split(words[word], '=').at(1));
  const auto game = file.make(rules);

  Trainer trainer(*game, game->start(), 1);
  Player strong{Player::Kind::strong, std::stoi(words.at(2))};
  strong.train(trainer, {});
  fmt::print("trained in {:.1f} s, for {}; ", processor_seconds(),
             std::array{"the learned value", "both",
                        "playouts"}[static_cast<int>(strong.trained->evaluation)]);
  strong.effort = std::stoi(words.at(3));
  const int games = std::stoi(words.at(4));
  games == 0 ? choose_in_positions(*game, strong) : match_against_mcts(*game, strong, games);
}

}  // namespace
}  // namespace solve

int main(int count, char** words) try {
  solve::with_threads(1, [&] { solve::measure({words, words + count}); });
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
