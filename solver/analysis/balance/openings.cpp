#include <algorithm>
#include <numeric>

#include "solver/analysis/balance/arena.hpp"

namespace solve {
namespace {

/// The first player picks the most even opening, and the second takes its better side.
Estimate swap_estimate(std::span<const Series> openings) {
  Estimate swap{-1, -1, -1, 0};
  for (const Series& opening : openings) {
    // Any of the intervals may decide the figure, so they must all hold together.
    const Estimate own =
        opening.tally().advantage((1 - confidence_level) / static_cast<double>(openings.size()));
    swap.estimate = std::max(swap.estimate, 0 - std::abs(own.estimate));
    swap.low = std::max(swap.low, std::min(own.low, -own.high));
    swap.high = std::max(swap.high, std::min({0.0, -own.low, own.high}));
    swap.samples += own.samples;
  }
  return swap;
}

}  // namespace

Openings::Openings(const Arena& arena, Player player) : arena_(arena), player_(std::move(player)) {
  if (const AnyGame* plain = arena.game.without_chance()) plain->check_symmetries(arena.root);
  arena.game.moves(arena.root, moves_);
  std::map<std::pair<State, Turn>, std::size_t> numbers;
  for (std::size_t move = 0; move < moves_.size(); ++move) {
    const auto [entry, is_new] = numbers.try_emplace(
        {arena.game.least_image(moves_[move].next), moves_[move].turn}, numbers.size());
    opening_of_.push_back(entry->second);
    if (is_new) first_moves_.push_back(move);
  }
  series_.resize(count(), arena.series(nullptr));
}

void Openings::extend(std::uint64_t games, const Budget& budget) {
  std::vector<std::size_t> turn(count());
  std::iota(turn.begin(), turn.end(), 0);
  if (series_.back().played() > 0) {
    std::vector<double> promise;
    promise.reserve(count());
    for (const Series& series : series_) promise.push_back(series.tally().advantage().high);
    std::vector<std::size_t> best = turn;
    std::ranges::stable_sort(best, std::greater(), [&](std::size_t one) { return promise[one]; });
    best.resize(std::min(2 + count() / 8, count()));
    for (const std::size_t opening : best) turn.insert(turn.end(), 2, opening);
  }
  struct Task {
    std::size_t opening;
    std::uint64_t number;
    std::optional<Played> played{};
  };
  std::vector<Task> tasks;
  std::vector<std::uint64_t> added(count());
  for (std::uint64_t round = 0; round < games; ++round) {
    for (const std::size_t opening : turn)
      tasks.push_back({opening, series_[opening].played() + added[opening]++});
  }
  play_all(tasks.size(), budget, [&](std::uint64_t index, const Budget& share) {
    Task& task = tasks[index];
    task.played = arena_.play_opening(first_moves_[task.opening], player_, task.number, share);
  });
  for (std::size_t index = 0; index < tasks.size() && tasks[index].played; ++index)
    series_[tasks[index].opening].add(std::move(*tasks[index].played));
  budget.check();
}

std::vector<Opening> Openings::ranked() const {
  std::vector<Opening> openings;
  for (std::size_t move = 0; move < moves_.size() && series_.back().played() > 0; ++move) {
    openings.push_back({arena_.game.move_name(arena_.root, moves_[move]),
                        series_[opening_of_[move]].tally().advantage()});
  }
  std::ranges::stable_sort(openings, std::greater(),
                           [](const Opening& one) { return one.advantage.estimate; });
  return openings;
}

bool Openings::surely_differ() const {
  const std::vector<Opening> openings = ranked();
  return !openings.empty() && openings.front().advantage.low > openings.back().advantage.high;
}

std::optional<Estimate> Openings::swap() const {
  if (series_.back().played() == 0 || std::ranges::count(moves_, Turn::stays, &Successor::turn) > 0)
    return std::nullopt;
  return swap_estimate(series_);
}

}  // namespace solve
