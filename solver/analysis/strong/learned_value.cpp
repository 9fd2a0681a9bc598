#include "solver/analysis/strong/learned_value.hpp"

#include <algorithm>

#include "solver/base/cpu.hpp"

namespace solve {

LearnedValue::LearnedValue(const AnyGame& game, const RandomPlay& sample)
    : game_(&game), words_(sample.words) {
  for (std::size_t word = 0; word < words_; ++word) {
    const std::uint64_t bits = sample.turn_bits.words[word];
    if (bits != 0) std::tie(turn_word_, turn_bit_) = std::pair(word, std::bit_floor(bits));
  }
  constexpr std::size_t steps = 16;
  for (std::size_t step = 0; step < steps && !sample.leads.empty(); ++step) {
    const int lead = sample.leads[step * sample.leads.size() / steps];
    if (lead_steps_.empty() || lead > lead_steps_.back()) lead_steps_.push_back(lead);
  }
}

LearnedValue::Inputs LearnedValue::inputs(const State& state) const {
  Inputs inputs{{}, (state.words[turn_word_] & turn_bit_) != 0 ? 1 : 0};
  for (std::size_t word = 0; word < words_; ++word) {
    const std::uint64_t bits = state.words[word];
    inputs.bits[word] = bits;
    // A cell's code 3 is a piece of its own, and not the sum of pieces 1 and 2.
    if (words_ + word < state.words.size()) inputs.bits[words_ + word] = bits & bits >> 1;
  }
  if (!lead_steps_.empty()) {
    const auto steps = std::ranges::lower_bound(lead_steps_, game_->lead(state));
    inputs.bits.back() = (std::uint64_t{1} << (steps - lead_steps_.begin())) - 1;
  }
  return inputs;
}

void LearnedValue::judge(std::span<const Successor> moves, std::vector<float>& log_odds) {
  log_odds.resize(moves.size());
  on_best_cpu_path([&](auto /*path*/) {
    for (std::size_t index = 0; index < moves.size(); ++index) {
      const float next = network_.guess(inputs(moves[index].next)).log_odds;
      log_odds[index] = moves[index].turn == Turn::stays ? next : -next;
    }
  });
}

void LearnedValue::learn(const Inputs& position, float points, float rate) {
  on_best_cpu_path([&](auto /*path*/) { network_.learn(position, {points}, rate); });
}

SelfPlay::SelfPlay(const AnyGame& game, const State& root, const RandomPlay& sample,
                   std::uint64_t seed)
    : game_(game),
      root_(root),
      most_plies_(std::min(sample.most_plies, 2 * sample.typical_plies + 100)),
      random_(seed, UINT64_MAX),
      value_(game, sample),
      state_(root) {}

void SelfPlay::play_until(std::uint64_t games, const Budget& budget) {
  constexpr std::uint64_t most_positions = 150'000'000;
  if (game_.result(root_)) return;
  while (games_ < games && (positions_judged_ < most_positions || !plies_.empty())) {
    if (plies_.size() % 8 == 0) budget.check();
    play_ply();
  }
}

void SelfPlay::play_ply() {
  constexpr double exploration = 0.1;
  game_.unchecked_successors(state_, moves_);
  value_.judge(moves_, log_odds_);
  positions_judged_ += moves_.size() + 16;
  constexpr float sure = 20;
  for (std::size_t index = 0; index < moves_.size(); ++index) {
    if (const auto result = game_.result(moves_[index].next))
      log_odds_[index] = sure * (2 * points_of(backed_up(*result, moves_[index].turn)) - 1);
  }
  const auto best = std::ranges::max_element(log_odds_);
  const bool explores = random_.chance(exploration);
  const Successor& move = explores ? random_.pick(moves_) : moves_[best - log_odds_.begin()];
  plies_.push_back({{value_.inputs(state_), points_of(*best)}, move.turn, explores});
  state_ = move.next;
  if (plies_.size() < most_plies_ && !game_.result(state_)) return;
  learn_from_game();
  plies_.clear();
  state_ = root_;
  ++games_;
}

void SelfPlay::learn_from_game() {
  constexpr float lambda = 0.7F;
  // A nearer win is worth more, so that a side that is ahead makes progress.
  constexpr float discount = 0.995F;
  constexpr std::size_t capacity = 8192;
  constexpr int replays = 2;
  for (std::size_t ply = plies_.size(); ply-- > 0;) {
    auto& [example, turn, explores] = plies_[ply];
    if (!explores && ply + 1 < plies_.size()) {
      example.points =
          std::lerp(example.points, backed_up(plies_[ply + 1].example.points, turn), lambda);
    }
    example.points = std::lerp(0.5F, example.points, discount);
    if (replay_buffer_.size() < capacity) replay_buffer_.push_back(example);
    replay_buffer_[examples_++ % capacity] = example;
  }
  // Large steps learn fast at first, and small ones learn more in the end.
  const float rate = 0.006F / std::sqrt(1 + static_cast<float>(examples_) / 1e5F);
  for (std::size_t step = 0; step < replays * plies_.size(); ++step) {
    const Example& example = random_.pick(replay_buffer_);
    value_.learn(example.inputs, example.points, rate);
  }
}

}  // namespace solve
