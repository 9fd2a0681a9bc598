#include "solver/analysis/strong/learned_value.hpp"

#include <algorithm>

#include "solver/base/cpu.hpp"

namespace solve {

float points_of(const PlayedGame& game, std::span<const Successor> moves,
                std::span<const JudgedMove> judged) {
  if (!is_throw(game, moves)) return std::ranges::max(judged, {}, &JudgedMove::points).points;
  return mean_of_throw(game, moves, [&](std::size_t index) { return judged[index].points; });
}

ValueInputs LearnedValue::inputs(const State& position) const {
  constexpr std::uint64_t even_bits = 0x5555'5555'5555'5555;
  const std::size_t words = sample_.words;
  const bool second_moves = (position.words[sample_.turn_word] & sample_.turn_bit) != 0;
  ValueInputs inputs{{}, second_moves && !sample_.turns_the_board ? 1 : 0};
  // Where there is room, each side's positions have inputs of their own, which learns more.
  const std::size_t first = 4 * words <= position.words.size() ? inputs.kind * 4 : 0;
  for (std::size_t word = 0; word < words; ++word) {
    const std::uint64_t bits = position.words[word];
    inputs.bits[first + word] = bits;
    // A cell's code 3 is a piece of its own, and not the sum of pieces 1 and 2.
    if (words + word < position.words.size())
      inputs.bits[first + words + word] = bits & bits >> 1 & even_bits;
  }
  if (const std::vector<int>& steps = sample_.lead_steps; !steps.empty()) {
    const auto exceeded = std::ranges::lower_bound(steps, game_.lead(position)) - steps.begin();
    inputs.bits.back() = (std::uint64_t{1} << exceeded) - 1;
  }
  return inputs;
}

void LearnedValue::judge(std::span<const Successor> moves, std::vector<JudgedMove>& judged) {
  judged.resize(moves.size());
  // These come first, since they call this function again.
  for (std::size_t index = 0; index < moves.size(); ++index) {
    if (!game_.ends_ply(moves[index]))
      judged[index] = {points_within_ply(moves[index].next), false};
  }
  positions_.clear();
  moves_to_them_.clear();
  for (std::size_t index = 0; index < moves.size(); ++index) {
    const Successor& move = moves[index];
    if (!game_.ends_ply(move)) continue;
    if (const std::optional<Value> result = game_.result(move.next)) {
      judged[index] = {backed_up(points_of(*result), move.turn), true};
    } else {
      positions_.push_back(inputs(move.next));
      moves_to_them_.push_back(index);
    }
  }
  on_best_cpu_path([&](auto /*path*/) {
    network_.guess_all(positions_, accumulator_, [&](std::size_t place, search::Guess guess) {
      judged[moves_to_them_[place]].points = guess.log_odds;
    });
  });
  for (const std::size_t index : moves_to_them_) {
    judged[index] = {backed_up(search::probability_of(judged[index].points), moves[index].turn),
                     false};
  }
}

float LearnedValue::points_within_ply(const State& state) {
  std::vector<Successor> moves;
  std::vector<JudgedMove> judged;
  judge(game_.moves(state, moves), judged);
  return points_of(game_, moves, judged);
}

}  // namespace solve
