#include "solver/analysis/balance/series.hpp"

#include "solver/analysis/balance/confidence_sequence.hpp"

namespace solve {

void Series::extend(std::uint64_t games, const Budget& budget) {
  const auto started = Budget::Clock::now();
  std::vector<std::optional<Played>> batch(games);
  play_all(games, budget, [&](std::uint64_t index, const Budget& share) {
    batch[index] = play_(played_ + index, share);
  });
  seconds_ += std::chrono::duration<double>(Budget::Clock::now() - started).count();
  for (std::optional<Played>& game : batch) {
    if (!game) throw was_interrupted() ? Budget::interruption() : Budget::time_up();
    add(std::move(*game));
  }
}

void Series::add(Played game) {
  constexpr std::size_t kept_games = 100;
  ++played_;
  const int result = static_cast<int>(game.value.value_or(Value::draw)) - 1;
  // The same moves with the players in the other seats are another game, with the other result.
  std::uint64_t hash = hash_of(result);
  for (const std::uint64_t move : game.moves) hash = hash_of(std::array{hash, move + 1});
  if (!seen_.insert(hash).second) return;
  ++results_[result];
  if (game.value) ++lengths_[static_cast<double>(game.moves.size())];
  if (game.value == Value::draw) ++draws_;
  if (!game.value) ++cut_off_;
  if (!game.ending.empty()) ++endings_[game.ending];
  if (first_games_.size() < kept_games) first_games_.push_back(std::move(game));
}

Estimate Series::advantage() const { return running_estimate(results_, -1, 1); }

Estimate Series::share(std::uint64_t games) const {
  return running_estimate({{0, distinct() - games}, {1, games}}, 0, 1);
}

NamedEstimates Series::endings() const {
  NamedEstimates shares;
  for (const auto& [ending, games] : endings_) shares.emplace_back(ending, share(games));
  return shares;
}

}  // namespace solve
