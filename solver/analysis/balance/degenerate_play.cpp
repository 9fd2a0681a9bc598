// Signs that a game needs less thought than it seems to, or has parts that serve no purpose.
#include <algorithm>
#include <atomic>

#include "solver/analysis/balance/arena.hpp"
#include "solver/analysis/balance/cells.hpp"

namespace solve {
namespace {

constexpr std::uint64_t trial_games = 12;
constexpr std::uint64_t further_games = 52;

/// More games are played only if the first few leave the strategy some hope.
SimpleStrategy measured(std::string name, const Player& opponent, Series& series,
                        const Budget& budget) {
  if (series.tally().advantage().estimate > -0.7) series.extend(further_games, budget);
  return {std::move(name), opponent.name(), series.tally().advantage()};
}

/// The second player answers each move with its image, or at random where that is not legal.
/// Nothing if it mostly is not.
std::optional<SimpleStrategy> try_mirror(const Arena& arena, const Cells& cells, Mirror mirror,
                                         const Player& opponent, const Budget& budget) {
  const std::string name = std::array{"copy", "half-turn", "left-right", "top-bottom",
                                      "diagonal"}[static_cast<int>(mirror)];
  const PlayedGame& game = arena.game;
  std::atomic<std::int64_t> mirrored_less_others = 0;
  Series series = arena.series([&](std::uint64_t number, const Budget& share) {
    std::array players = {opponent, Player()};
    const auto networks = pair_networks(players, number);
    std::string image;
    std::int64_t own_count = 0;
    const auto choose = [&](const State& state, std::span<const Successor> moves, int seat,
                            Random& random, const Budget& own) -> std::size_t {
      if (seat == 0) {
        const std::size_t move = players[0].choose(game, nullptr, state, moves, random, own);
        image = cells.mirrored(game.move_name(state, moves[move]), mirror);
        return move;
      }
      const auto found = std::ranges::find_if(
          moves, [&](const Successor& move) { return game.move_name(state, move) == image; });
      own_count += found != moves.end() ? 1 : -1;
      return found != moves.end() ? found - moves.begin() : random.below(moves.size());
    };
    Played played = arena.play(name, number, choose, share);
    played.networks = networks;
    played.change_seats();
    mirrored_less_others += own_count;
    return played;
  });
  series.extend(2, budget);
  if (mirrored_less_others <= 0) return std::nullopt;
  series.extend(trial_games - 2, budget);
  return measured(name, opponent, series, budget);
}

}  // namespace

void try_simple_strategies(const Arena& arena, const Player& opponent, const Budget& budget,
                           std::vector<SimpleStrategy>& tried) {
  Series greedy = arena.match({Player::Kind::search, 1}, opponent);
  greedy.extend(trial_games, budget);
  tried.push_back(measured("greedy", opponent, greedy, budget));
  const Cells cells(arena.game.without_chance()->picture(arena.root));
  const std::vector<NamedMove> moves = named_moves(*arena.game.without_chance(), arena.root);
  const bool names_cells = std::ranges::any_of(
      moves, [&](const NamedMove& move) { return !cells.parts_of(move.name).cells.empty(); });
  for (const Mirror mirror : {Mirror::copy, Mirror::half_turn, Mirror::left_right,
                              Mirror::top_bottom, Mirror::diagonal}) {
    if (mirror != Mirror::copy && !names_cells) break;
    if (auto strategy = try_mirror(arena, cells, mirror, opponent, budget))
      tried.push_back(std::move(*strategy));
  }
}

std::optional<Unused> unused_in(const Arena& arena, std::span<const Played> games,
                                const Budget& budget) {
  constexpr std::size_t least_games = 50;
  if (games.size() < least_games) return std::nullopt;
  struct Use {
    void note(const Played& played, const std::string& move, bool is_chosen) {
      if (std::exchange(latest_game, &played) != &played) ++games_offered;
      if (example.empty()) example = move;
      was_chosen = was_chosen || is_chosen;
    }

    const Played* latest_game = nullptr;
    std::size_t games_offered = 0;
    bool was_chosen = false;
    std::string example;
  };
  const Cells cells(arena.game.without_chance()->picture(arena.root));
  std::map<std::string, Use> by_cell;
  std::map<std::string, Use> by_kind;
  std::vector<Successor> moves;
  for (const Played& played : games) {
    State state = arena.root;
    for (const std::size_t chosen : played.moves) {
      budget.check();
      arena.game.moves(state, moves);
      for (std::size_t move = 0; move < moves.size(); ++move) {
        const std::string name = arena.game.move_name(state, moves[move]);
        const Cells::Parts parts = cells.parts_of(name);
        by_kind[parts.kind].note(played, name, move == chosen);
        for (const std::string& cell : parts.cells)
          by_cell[cell].note(played, cell, move == chosen);
      }
      state = moves[chosen].next;
    }
  }
  const auto never_chosen = [&](const std::map<std::string, Use>& uses) {
    std::vector<std::string> examples;
    for (const auto& [name, use] : uses) {
      if (!use.was_chosen && 2 * use.games_offered >= games.size()) examples.push_back(use.example);
    }
    return examples;
  };
  return Unused{games.size(), never_chosen(by_cell), never_chosen(by_kind)};
}

}  // namespace solve
