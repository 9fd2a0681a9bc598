#include <algorithm>

#include "solver/analysis/balance/arena.hpp"
#include "solver/analysis/balance/confidence_sequence.hpp"

namespace solve {
namespace {

/// The first player picks the most even opening, and the second takes its better side.
Estimate swap_estimate(std::span<const Series> openings) {
  Estimate swap{-1, -1, -1, 0};
  for (const Series& opening : openings) {
    // Any of the intervals may decide the figure, so they must all hold together.
    const Estimate own = running_estimate(
        opening.results(), -1, 1, (1 - confidence_level) / static_cast<double>(openings.size()));
    swap.estimate = std::max(swap.estimate, 0 - std::abs(own.estimate));
    swap.low = std::max(swap.low, std::min(own.low, -own.high));
    swap.high = std::max(swap.high, std::min({0.0, -own.low, own.high}));
    swap.samples += own.samples;
  }
  return swap;
}

}  // namespace

Openings::Openings(const Arena& arena, Player player) : arena_(arena), player_(std::move(player)) {
  arena.game.successors(arena.root, moves_);
  std::map<std::pair<State, Turn>, std::size_t> numbers;
  for (std::size_t move = 0; move < moves_.size(); ++move) {
    const auto [entry, is_new] = numbers.try_emplace(
        {arena.game.least_image(moves_[move].next), moves_[move].turn}, numbers.size());
    opening_of_.push_back(entry->second);
    if (is_new) first_moves_.push_back(move);
  }
  series_.resize(count(), Series(nullptr));
}

void Openings::extend(std::uint64_t games, const Budget& budget) {
  std::vector<std::optional<Played>> batch(games * count());
  play_all(batch.size(), budget, [&](std::uint64_t index, const Budget& share) {
    batch[index] = arena_.play_opening(first_moves_[index % count()], player_,
                                       rounds_ + index / count(), share);
  });
  for (std::size_t index = 0; index < batch.size() && batch[index]; ++index)
    series_[index % count()].add(std::move(*batch[index]));
  rounds_ += games;
  budget.check();
}

void Openings::put_into(Balance& balance) const {
  if (series_.back().played() == 0) return;
  balance.openings_player = player_.name();
  for (std::size_t move = 0; move < moves_.size(); ++move) {
    balance.openings.push_back({arena_.game.move_name(arena_.root, moves_[move].move),
                                series_[opening_of_[move]].advantage()});
  }
  std::ranges::stable_sort(balance.openings, std::greater(),
                           [](const Opening& one) { return one.advantage.estimate; });
  if (std::ranges::count(moves_, Turn::stays, &Successor::turn) == 0)
    balance.swap = swap_estimate(series_);
}

}  // namespace solve
