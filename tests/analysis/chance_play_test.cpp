#include <doctest/doctest.h>

#include "games/script/engines/game_file.hpp"
#include "solver/analysis/players/chance_opponent.hpp"
#include "solver/odds/choices.hpp"

namespace solve::testing::chance_play_tests {

/// A bet wins one time in four. A pick wins three times in four, but only by the right move.
constexpr const char* bets = R"(-- Bets: a test.
local over = counter("over", 0, 1)
function moves()
  for side in throw(weighted{win = 1, lose = 3}, "bet") do
    over.value = 1
    if side == "win" then move_again("win") else move("lose") end
  end
  over.value = 1; move("resign")
  for side in throw(weighted{good = 3, bad = 1}, "pick") do
    over.value = 1; move("wrong")
    if side == "good" then over.value = 1; move_again("right") end
  end
end
function result() if over.value == 1 then return "win" end end
)";

std::unique_ptr<odds::ChanceGame> bets_game() {
  const script::GameFile file(script::Source("bets.lua", bets));
  return file.make_with_chance(Rules(file.info().options));
}

/// Each way to finish the ply, by its name, with the product of the weights on the way.
void list_plies(const PlayedGame& game, const State& state, std::uint32_t weight,
                std::vector<std::pair<std::string, std::uint32_t>>& plies) {
  std::vector<Successor> moves;
  for (const Successor& move : game.moves(state, moves)) {
    const std::uint32_t own = weight * std::max(game.weight(move), 1U);
    if (game.ends_ply(move)) {
      plies.emplace_back(game.move_name(state, move), own);
    } else {
      list_plies(game, move.next, own, plies);
    }
  }
}

TEST_CASE("the moves of players and of chance make up the branches of a position") {
  const auto game = bets_game();
  std::vector<std::pair<std::string, std::uint32_t>> plies;
  list_plies(*game, game->start(), 1, plies);
  decltype(plies) branches;
  for (const odds::NamedChoice& choice : odds::named_choices(*game, game->start())) {
    for (const odds::NamedOutcome& outcome : choice.outcomes) {
      for (const odds::NamedBranch& move : outcome.moves)
        branches.emplace_back(move.notation, outcome.weight);
    }
  }
  CHECK(branches.size() == 6);
  CHECK(plies == branches);
}

TEST_CASE("each player that searches weighs the outcomes, and moves well after the throw") {
  const auto game = bets_game();
  const odds::NamedChoice pick = odds::named_choices(*game, game->start()).at(2);
  const std::size_t good = pick.outcomes[0].name == "good" ? 0 : 1;
  ChanceOpponent opponent(*game, game->start());
  Random random(1);
  for (const char* name : {"search:1", "mcts:300", "strong:1"}) {
    CAPTURE(name);
    const Player player = Player::named(name);
    const ChanceOpponent::Guess choice = opponent.choice(player, game->start(), random, {});
    CHECK(choice.index == 2);
    if (player.kind == Player::Kind::strong) CHECK(choice.points.value() == doctest::Approx(0.75));
    const std::size_t move = opponent.move(player, game->start(), 2, good, random, {}).index;
    CHECK(pick.outcomes[good].moves.at(move).name == "right");
  }
}

}  // namespace solve::testing::chance_play_tests
