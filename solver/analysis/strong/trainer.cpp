#include <algorithm>
#include <array>

#include "solver/analysis/strong/self_play.hpp"
#include "solver/analysis/strong/strong_player.hpp"
#include "solver/base/parallel.hpp"
#include "solver/text.hpp"

namespace solve {
namespace {

/// With dice, one playout says too little, and a short match would be decided by luck.
bool has_no_use_for_playouts(const PlayedGame& game, const RandomPlay& sample) {
  return game.with_chance() != nullptr || sample.wanders();
}

Evaluation usual_evaluation(const PlayedGame& game, const RandomPlay& sample) {
  return has_no_use_for_playouts(game, sample) ? Evaluation::learned : Evaluation::mixed;
}

}  // namespace

Trainer::Trainer(const PlayedGame& game, const State& root, std::uint64_t seed, int networks)
    : game_(game), root_(root), seed_(seed), networks_(networks) {}

Trainer::~Trainer() = default;

Budget Trainer::budget_for_games(const Budget& budget) const {
  const std::uint64_t bytes = networks_ * SelfPlay::most_bytes();
  if (bytes < budget.memory) return budget.without(bytes);
  throw ResourceError("the strong player needs " + in_bytes(bytes) + " to train; raise --memory");
}

StrongPlayer Trainer::train(int effort, const Budget& budget) {
  constexpr std::uint64_t games_for_each_playout = 200;
  constexpr int most_pairs = 12;
  constexpr int clear_lead = 6;
  if (!sample_) sample_ = std::make_shared<RandomPlay>(game_, root_, budget);
  while (std::ssize(self_plays_) < networks_) {
    const std::uint64_t seed = hash_of(std::array{seed_, std::uint64_t{self_plays_.size()}});
    self_plays_.push_back(std::make_unique<SelfPlay>(game_, root_, *sample_, seed));
  }
  if (!contest_ || contest_->effort != effort) {
    parallel_each(networks_, [&](std::uint64_t network) {
      self_plays_[network]->play_until(games_for_each_playout * effort, budget);
    });
    contest_ = Contest{effort, latest(usual_evaluation(game_, *sample_))};
    contest_->is_over = has_no_use_for_playouts(game_, *sample_);
  }
  while (!contest_->is_over) {
    StrongPlayer challenger = contest_->holder;
    challenger.evaluation = contest_->challenger;
    for (; contest_->pairs < most_pairs && std::abs(contest_->lead) < clear_lead; ++contest_->pairs)
      contest_->lead += play_pair(challenger, budget);
    const bool wins = contest_->lead >= clear_lead - 2;
    contest_ = Contest{effort, wins ? challenger : contest_->holder, Evaluation::playouts};
    contest_->is_over = wins || challenger.evaluation == Evaluation::playouts;
  }
  return contest_->holder;
}

std::optional<StrongPlayer> Trainer::so_far() const {
  if (self_plays_.empty()) return std::nullopt;
  return contest_ ? contest_->holder : latest(usual_evaluation(game_, *sample_));
}

StrongPlayer Trainer::latest(Evaluation evaluation) const {
  auto networks = std::make_shared<std::vector<ValueNetwork>>();
  networks->reserve(networks_);
  for (const auto& self_play : self_plays_) networks->push_back(self_play->network());
  return {game_, sample_, std::move(networks), evaluation};
}

int Trainer::play_pair(const StrongPlayer& challenger, const Budget& budget) const {
  constexpr int most_effort_in_a_contest = 100;
  const int effort = std::clamp(contest_->effort / 2, 1, most_effort_in_a_contest);
  // These trees are small, so they need no share of the memory.
  const Budget in_time{.deadline = budget.deadline};
  const Pairing pairing = pairing_of(contest_->pairs);
  const std::array players = {contest_->holder.with_network(pairing[0]),
                              challenger.with_network(pairing[1])};
  std::array<int, 2> gains{};
  parallel_each(2, [&](std::uint64_t seat) {
    Random random(seed_, UINT64_MAX - 1 - 2 * contest_->pairs - seat);
    std::vector<Successor> moves;
    State state = root_;
    bool challenger_moves = seat == 0;
    for (int ply = 0; ply < sample_->most_plies && !game_.result(state); ++ply) {
      const StrongPlayer& mover = players[challenger_moves ? 1 : 0];
      const std::size_t choice = mover.choose(state, effort, random, in_time).move;
      budget.check();
      game_.moves(state, moves);
      state = moves[choice].next;
      if (moves[choice].turn == Turn::passes) challenger_moves = !challenger_moves;
    }
    const int for_mover = static_cast<int>(game_.result(state).value_or(Value::draw)) - 1;
    gains[seat] = challenger_moves ? for_mover : -for_mover;
  });
  return gains[0] + gains[1];
}

}  // namespace solve
