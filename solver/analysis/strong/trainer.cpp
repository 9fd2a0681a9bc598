#include <algorithm>
#include <array>

#include "solver/analysis/strong/learned_value.hpp"
#include "solver/analysis/strong/strong_player.hpp"
#include "solver/base/parallel.hpp"

namespace solve {

Trainer::Trainer(const AnyGame& game, const State& root, std::uint64_t seed)
    : game_(game), root_(root), seed_(seed) {}

Trainer::~Trainer() = default;

StrongPlayer Trainer::train(int effort, const Budget& budget) {
  constexpr std::uint64_t games_for_each_playout = 150;
  constexpr int most_pairs = 12;
  constexpr int clear_lead = 6;
  if (!sample_) sample_ = std::make_shared<RandomPlay>(game_, root_, budget);
  if (!self_play_) self_play_ = std::make_unique<SelfPlay>(game_, root_, *sample_, seed_);
  if (!contest_ || contest_->effort != effort) {
    self_play_->play_until(games_for_each_playout * effort, budget);
    contest_ = Contest{effort, latest(Evaluation::learned)};
  }
  // Playouts come in by steps, for as long as each step wins.
  while (!contest_->is_over) {
    StrongPlayer challenger = contest_->holder;
    challenger.evaluation = static_cast<Evaluation>(static_cast<int>(challenger.evaluation) + 1);
    for (; contest_->pairs < most_pairs && std::abs(contest_->lead) < clear_lead; ++contest_->pairs)
      contest_->lead += play_pair(challenger, budget);
    const bool wins = contest_->lead > 0;
    if (wins) contest_ = Contest{effort, challenger};
    contest_->is_over = !wins || challenger.evaluation == Evaluation::playouts;
  }
  return contest_->holder;
}

std::optional<StrongPlayer> Trainer::so_far() const {
  if (!self_play_) return std::nullopt;
  return contest_ ? contest_->holder : latest(Evaluation::mixed);
}

StrongPlayer Trainer::latest(Evaluation evaluation) const {
  return {&game_, sample_, std::make_shared<LearnedValue>(self_play_->value()), evaluation};
}

int Trainer::play_pair(const StrongPlayer& challenger, const Budget& budget) const {
  constexpr int most_effort = 100;
  const int effort = std::clamp(contest_->effort / 2, 1, most_effort);
  // These trees are small, so they need no share of the memory.
  const Budget in_time{.deadline = budget.deadline};
  std::array<int, 2> gains{};
  parallel_each(2, [&](std::uint64_t seat) {
    Random random(seed_, UINT64_MAX - 1 - 2 * contest_->pairs - seat);
    std::vector<Successor> moves;
    State state = root_;
    bool challenger_moves = seat == 0;
    for (int ply = 0; ply < sample_->most_plies && !game_.result(state); ++ply) {
      const StrongPlayer& mover = challenger_moves ? challenger : contest_->holder;
      const std::size_t choice = mover.choose(state, effort, random, in_time).move;
      budget.check();
      game_.unchecked_successors(state, moves);
      state = moves[choice].next;
      if (moves[choice].turn == Turn::passes) challenger_moves = !challenger_moves;
    }
    const int for_mover = static_cast<int>(game_.result(state).value_or(Value::draw)) - 1;
    gains[seat] = challenger_moves ? for_mover : -for_mover;
  });
  return gains[0] + gains[1];
}

}  // namespace solve
