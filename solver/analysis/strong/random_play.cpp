#include "solver/analysis/strong/random_play.hpp"

#include <algorithm>
#include <cmath>

namespace solve {
namespace {

int bits_apart(const State& one, const State& other) {
  int bits = 0;
  for (std::size_t word = 0; word < one.words.size(); ++word)
    bits += count_bits(one.words[word] ^ other.words[word]);
  return bits;
}

}  // namespace

RandomPlay::RandomPlay(const PlayedGame& game, const State& root, const Budget& budget) {
  constexpr int games = 24;
  constexpr int long_game = 10'000;
  constexpr int short_game = 500;
  constexpr int plies_with_leads = 100;
  constexpr int least_limit = 100;
  // The bits that have changed exactly when the turn passed.
  State turn_bits;
  turn_bits.words.fill(~std::uint64_t{0});
  Random random(0);
  std::vector<int> lengths;
  std::vector<int> leads;
  std::int64_t nearer_the_earlier = 0;
  std::vector<Successor> moves;
  for (int played = 0; played < games; ++played) {
    // The first game may be very long. If it does not end, the others get less time to.
    const int limit = played == 0 || !lengths.empty() ? long_game : short_game;
    State state = root;
    State position = root;
    std::optional<State> before;
    for (int ply = 0; ply < limit; ++ply) {
      if (ply % 16 == 0) budget.check();
      const std::optional<Successor> move = game.random_move(state, random, false);
      if (!move) {
        lengths.push_back(ply);
        break;
      }
      if (!has_choices) has_choices = game.moves(state, moves).size() > 1 && !is_throw(game, moves);
      if (ply < plies_with_leads) leads.push_back(game.lead(state));
      state = move->next;
      // A throw that ends the game leads to no position.
      if (!game.ends_ply(*move) || (game.with_chance() != nullptr && game.result(state))) continue;
      for (std::size_t word = 0; word < state.words.size(); ++word) {
        const std::uint64_t changed = position.words[word] ^ state.words[word];
        turn_bits.words[word] &= move->turn == Turn::passes ? changed : ~changed;
        if (changed != 0) words = std::max(words, word + 1);
      }
      // A position that is turned for each mover is more like the last but one than like the last.
      if (move->turn == Turn::passes) {
        if (before) nearer_the_earlier += bits_apart(state, position) - bits_apart(state, *before);
        before = position;
      }
      position = state;
    }
  }
  turns_the_board = nearer_the_earlier > 0;
  std::ranges::sort(lengths);
  if (!lengths.empty()) typical_plies = lengths[lengths.size() / 2];
  most_plies = std::max(least_limit, lengths.empty() ? 0 : 2 * lengths.back());
  std::ranges::sort(leads);
  constexpr std::size_t steps = 16;
  for (std::size_t step = 0; step < steps && !leads.empty() && leads.front() != leads.back();
       ++step) {
    const int lead = leads[step * leads.size() / steps];
    if (lead_steps.empty() || lead > lead_steps.back()) lead_steps.push_back(lead);
  }
  for (std::size_t word = 0; word < words; ++word) {
    const std::uint64_t bits = turn_bits.words[word];
    if (bits != 0) std::tie(turn_word, turn_bit) = std::pair(word, std::bit_floor(bits));
  }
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
