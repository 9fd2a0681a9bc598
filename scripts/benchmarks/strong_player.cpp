// Measures the strong player on one thread, by processor time. strong_player.py runs it.
//
//   strong_player FILE.lua TRAINED_FOR MILLISECONDS GAMES [OPTION=VALUE ...]
//
// It plays GAMES games against `mcts`, and both get about so many milliseconds a move. With 0
// games, it reads lines of a position and its right moves, and says how often it chooses one.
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

/// A player whose effort is set so that its moves take a given time, on average.
struct TimedPlayer {
  std::size_t choose(const AnyGame& game, const State& state, std::span<const Successor> moves,
                     Random& random) {
    const double before = processor_seconds();
    const std::size_t move = player.choose(game, nullptr, state, moves, random, {});
    seconds += processor_seconds() - before;
    effort += player.effort;
    ++turns;
    return move;
  }
  void aim_at(double milliseconds) {
    player.effort = 1 + static_cast<int>(milliseconds / 1e3 * effort / seconds);
  }
  std::string text() const {
    return fmt::format("{} at {:.2f} ms a move", player.name(), 1e3 * seconds / turns);
  }

  Player player;
  double seconds = 0;
  double effort = 0;
  double turns = 0;
};

void match_against_mcts(const AnyGame& game, const Player& strong, double milliseconds, int games) {
  std::array<TimedPlayer, 2> players = {{{strong}, {{Player::Kind::mcts, strong.effort}}}};
  double points = 0;
  // The first game only sets the efforts.
  for (int number = 0; number <= games; ++number) {
    Random random(number);
    const auto choose = [&](const State& state, std::span<const Successor> moves, int seat) {
      return players[(seat + number) % 2].choose(game, state, moves, random);
    };
    Played played = play_one_game(game, PlayedGame(game), game.start(), 400, {}, choose);
    if (number % 2 != 0) played.change_seats();
    if (number > 0) points += static_cast<int>(played.value.value_or(Value::draw)) / 2.0;
    for (TimedPlayer& player : players) player.aim_at(milliseconds);
  }
  fmt::print("{} points of {} for {} against {}\n", points, games, players[0].text(),
             players[1].text());
}

void choose_in_positions(const AnyGame& game, const Player& strong, double milliseconds) {
  TimedPlayer player{strong};
  int right = 0;
  std::vector<Successor> moves;
  for (std::string line; std::getline(std::cin, line);) {
    const std::vector<std::string> words = words_of(line);
    const State state = game.parse(words.at(0));
    game.successors(state, moves);
    Random random(hash_of(state));
    // The clock ends the search, unless it proves its move sooner. It is the wall clock, so this
    // needs a core to itself.
    const Budget budget = Budget().within(milliseconds / 1e3);
    const double before = processor_seconds();
    const std::size_t move =
        strong.trained->choose(state, Player::most_playouts, random, budget).move;
    player.seconds += processor_seconds() - before;
    ++player.turns;
    right += static_cast<int>(
        std::count(words.begin() + 1, words.end(), game.move_name(state, moves[move].move)));
  }
  fmt::print("right in {} of {}, at {:.2f} ms a move\n", right, player.turns,
             1e3 * player.seconds / player.turns);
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
  strong.effort = 20;
  const double milliseconds = std::stod(words.at(3));
  const int games = std::stoi(words.at(4));
  games == 0 ? choose_in_positions(*game, strong, milliseconds)
             : match_against_mcts(*game, strong, milliseconds, games);
}

}  // namespace
}  // namespace solve

int main(int count, char** words) try {
  solve::with_threads(1, [&] { solve::measure({words, words + count}); });
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
