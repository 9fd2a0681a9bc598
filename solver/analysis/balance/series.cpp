#include "solver/analysis/balance/series.hpp"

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
  if (!has_chance_ && !seen_.insert(hash).second) return;
  tally_.add(game);
  if (first_games_.size() < kept_games) first_games_.push_back(game);
  if (game.luck < 0) game.change_seats();
  if (game.luck != 0) luckier_side_.add(game);
}

}  // namespace solve
