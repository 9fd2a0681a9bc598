#include "solver/analysis/strong/self_play.hpp"

#include <algorithm>

#include "solver/base/cpu.hpp"

namespace solve {
namespace {

constexpr std::size_t replay_capacity = 16'384;
constexpr std::uint64_t games_between_means = 64;
/// Games start with up to so many random moves, so that the network learns more than its own line.
constexpr std::size_t longest_opening = 6;

}  // namespace

std::uint64_t SelfPlay::most_bytes() {
  return sizeof(SelfPlay) + replay_capacity * sizeof(Example) + sizeof(ValueNetwork);
}

SelfPlay::SelfPlay(const PlayedGame& game, const State& root, const RandomPlay& sample,
                   std::uint64_t seed)
    : game_(game),
      root_(root),
      most_moves_(std::min(sample.most_plies, 2 * sample.typical_plies + 100)),
      usual_moves_(static_cast<float>(most_moves_)),
      random_(seed),
      network_(seed),
      mean_(network_),
      value_(game, sample, network_),
      state_(root) {}

void SelfPlay::play_until(std::uint64_t games, const Budget& budget) {
  constexpr std::uint64_t most_positions = 300'000'000;
  if (game_.result(root_)) return;
  while (games_ < games && (positions_judged_ < most_positions || !played_.empty())) {
    if (played_.size() % 8 == 0) budget.check();
    play_move();
  }
}

std::size_t SelfPlay::nearly_best_move() {
  // Dice give variety enough.
  const float noise = game_.with_chance() != nullptr ? 0 : 1;
  std::size_t best = 0;
  float highest = -1;
  for (std::size_t move = 0; move < now_.moves.size(); ++move) {
    const float points = with_noise(now_.judged[move].points, noise, random_);
    if (points > highest) std::tie(highest, best) = std::pair(points, move);
  }
  return best;
}

void SelfPlay::look_at(const State& state, Options& options) {
  value_.judge(game_.moves(state, options.moves), options.judged);
  options.points = points_of(game_, options.moves, options.judged);
  positions_judged_ += options.moves.size() + 16;
}

/// Looks at the state after the move. If the move is worth less than `least_points`, that is noted.
bool SelfPlay::proves_a_blunder(std::size_t move, float least_points) {
  if (now_.judged[move].is_final) return false;
  const Successor& made = now_.moves[move];
  look_at(made.next, next_);
  const float points = backed_up(next_.points, made.turn);
  if (points >= least_points || game_.with_chance() != nullptr) return false;
  remember(made.next, next_.points);
  now_.judged[move].points = points;
  return true;
}

void SelfPlay::play_move() {
  constexpr double exploration = 0.04;
  constexpr float surprise = 0.15F;
  constexpr float hopeless = 0.02F;
  constexpr int most_tries = 8;
  if (played_.empty()) look_at(state_, now_);
  const bool throws = is_throw(game_, now_.moves);
  bool explores = !throws && (played_.size() < opening_ || random_.chance(exploration));
  std::size_t index =
      throws || explores ? random_index(game_, now_.moves, random_) : nearly_best_move();
  for (int tries = 1;; ++tries) {
    const float least_points = explores ? hopeless : now_.judged[index].points - surprise;
    if (!proves_a_blunder(index, tries < most_tries ? least_points : 0)) break;
    index = nearly_best_move();
    explores = false;
  }
  const Successor& move = now_.moves[index];
  const auto [move_points, is_final] = now_.judged[index];
  played_.push_back({state_, points_of(game_, now_.moves, now_.judged), move_points, move.turn,
                     std::exchange(starts_ply_, game_.ends_ply(move)), explores});
  state_ = move.next;
  std::swap(now_, next_);
  const auto moves = static_cast<float>(played_.size());
  const bool drags_on = game_.with_chance() == nullptr && moves > std::max(3 * usual_moves_, 400.F);
  if (played_.size() < most_moves_ && !drags_on && !is_final) return;
  if (is_final) usual_moves_ += (moves - usual_moves_) / 8;
  learn_from_game();
  if (++games_ % games_between_means == 0) update_mean_weights();
  played_.clear();
  state_ = root_;
  starts_ply_ = true;
  opening_ = random_.below(longest_opening + 1);
}

void SelfPlay::learn_from_game() {
  // At first only the end of a game says much. Later the network's own guesses are less noisy.
  const float lambda =
      game_.with_chance() != nullptr ? 0.9F : 0.4F + 0.5F / (1 + static_cast<float>(games_) / 1e4F);
  constexpr int replays = 2;
  // A nearer win is worth more, so that a side that is ahead makes progress. With chance, that
  // would bend the choice between a safe move and a quick one.
  const float discount = game_.with_chance() != nullptr ? 0.9999F : 0.998F;
  std::uint64_t steps = 0;
  float later = 0;
  for (auto move = played_.rbegin(); move != played_.rend(); ++move) {
    // Only the error in the guess for the move is passed back, so the luck of a throw is not.
    float points = move->points;
    if (move != played_.rbegin() && !move->explores)
      points +=
          (move[-1].starts_ply ? lambda : 1) * (backed_up(later, move->turn) - move->move_points);
    later = 0.5F + discount * (std::clamp(points, 0.0F, 1.0F) - 0.5F);
    if (!move->starts_ply) continue;
    remember(move->from, later);
    steps += replays;
  }
  // Large steps learn fast at first, and small ones learn more in the end.
  const float rate = 0.004F / std::sqrt(1 + static_cast<float>(examples_) / 1e6F);
  on_best_cpu_path([&](auto /*path*/) {
    for (std::uint64_t step = 0; step < steps; ++step) {
      const Example& example = random_.pick(replay_buffer_);
      trainer_.learn(network_, example.inputs, {example.points}, rate);
    }
  });
}

void SelfPlay::remember(const State& position, float points) {
  const auto add = [&](const Example& example) {
    if (replay_buffer_.size() < replay_capacity) replay_buffer_.push_back(example);
    replay_buffer_[examples_++ % replay_capacity] = example;
  };
  add({value_.inputs(position), points});
  // A mirror image is one more example, at no cost in play.
  if (const State image = game_.least_image(position); image != position)
    add({value_.inputs(image), points});
}

// Polynomial-decay averaging (Shamir and Zhang, 2013), which needs no plan of the training's
// length.
void SelfPlay::update_mean_weights() {
  constexpr float recency = 10;
  const std::uint64_t earlier_updates = games_ / games_between_means - 1;
  const float share = recency / (recency + static_cast<float>(earlier_updates));
  std::vector<std::span<const float>> runs;
  network_.visit_weights([&](std::span<const float> weights) { runs.push_back(weights); });
  auto latest = runs.begin();
  mean_.visit_weights([&](std::span<float> means) {
    for (std::size_t index = 0; index < means.size(); ++index)
      means[index] += share * ((*latest)[index] - means[index]);
    ++latest;
  });
}

}  // namespace solve
