#include "solver/analysis/players/chance_opponent.hpp"

namespace solve {

ChanceOpponent::Guess ChanceOpponent::choice(const Player& player, const State& position,
                                             Random& random, const Budget& budget) {
  std::vector<Successor> moves;
  game_.moves(position, moves);
  if (moves.size() == 1 || is_throw(game_, moves)) return {};
  Player chooser = player;
  Trainer& trainer = trainers_.try_emplace(player.effort, game_, root_, 1).first->second;
  const bool is_trained = chooser.train_within(trainer, budget.share(0.5));
  const Player::Choice chosen = chooser.choose_within(game_, position, moves, random, budget);
  return {chosen.move, chosen.points, is_trained && chosen.at_full_strength};
}

}  // namespace solve
