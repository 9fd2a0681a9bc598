#include "solver/analysis/strong/random_play.hpp"

#include <algorithm>
#include <cmath>

namespace solve {

RandomPlay::RandomPlay(const AnyGame& game, const State& root, const Budget& budget) {
  constexpr int games = 24;
  constexpr int long_game = 10'000;
  constexpr int short_game = 500;
  constexpr int plies_with_leads = 100;
  constexpr int least_limit = 100;
  turn_bits.words.fill(~std::uint64_t{0});
  Random random(0);
  std::vector<int> lengths;
  for (int played = 0; played < games; ++played) {
    // The first game may be very long. If it does not end, the others get less time to.
    const int limit = played == 0 || !lengths.empty() ? long_game : short_game;
    State state = root;
    for (int ply = 0; ply < limit; ++ply) {
      if (ply % 16 == 0) budget.check();
      const std::optional<Successor> move = game.random_successor(state, random, false);
      if (!move) {
        lengths.push_back(ply);
        break;
      }
      if (ply < plies_with_leads) leads.push_back(game.lead(state));
      for (std::size_t word = 0; word < state.words.size(); ++word) {
        const std::uint64_t changed = state.words[word] ^ move->next.words[word];
        turn_bits.words[word] &= move->turn == Turn::passes ? changed : ~changed;
        if (changed != 0) words = std::max(words, word + 1);
      }
      state = move->next;
    }
  }
  std::ranges::sort(lengths);
  if (!lengths.empty()) typical_plies = lengths[lengths.size() / 2];
  most_plies = std::max(least_limit, lengths.empty() ? 0 : 2 * lengths.back());
  std::ranges::sort(leads);
  if (!leads.empty() && leads.front() == leads.back()) leads.clear();
}

bool is_vast(const AnyGame& game, const State& root, const Budget& budget) {
  constexpr double most_digits_of_games = 45;
  constexpr int most_bits_of_a_position = 90;
  constexpr int games = 16;
  constexpr int most_plies = 200;
  Random random(0);
  std::vector<Successor> moves;
  double digits = 0;
  State changed;
  for (int played = 0; played < games; ++played) {
    State state = root;
    for (int ply = 0; ply < most_plies && !game.result(state); ++ply) {
      budget.check();
      game.unchecked_successors(state, moves);
      digits += std::log10(moves.size());
      state = random.pick(moves).next;
      for (std::size_t word = 0; word < state.words.size(); ++word)
        changed.words[word] |= state.words[word] ^ root.words[word];
    }
  }
  int bits = 0;
  for (const std::uint64_t word : changed.words) bits += count_bits(word);
  return digits / games > most_digits_of_games && bits > most_bits_of_a_position;
}

}  // namespace solve
