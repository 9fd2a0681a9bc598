#include <iostream>

#include <solver/api/game_adapter.hpp>
#include <solver/api/solver.hpp>

#include "../own-game/chomp.hpp"

int main() {
  const auto game = solve::make_any_game<Chomp>(solve::Rules(Chomp::info().options).set("rows", 2));
  solve::Solver solver(*game);
  const solve::Budget budget = solve::Budget{.memory = 256 << 20}.within(10);
  const solve::Answer answer = solver.ask(game->parse("66"), solve::Question(), budget);
  if (!answer.complete) return 1;
  std::cout << name_of(*answer.verdict.value()) << " by " << answer.line.front().name << '\n';
}
