#include "solver/analysis/playtests/games.hpp"

#include <mutex>

#include "solver/analysis/strong/random_play.hpp"
#include "solver/base/buffer.hpp"
#include "solver/base/memory.hpp"
#include "solver/base/parallel.hpp"

namespace solve {

std::optional<Pairing> pair_networks(std::array<Player, 2>& players, std::uint64_t number) {
  Pairing pairing = pairing_of(number);
  if (!players[0].trained && !players[1].trained) return std::nullopt;
  if (!players[0].trained || !players[1].trained) pairing[1] = pairing[0];
  players = {players[0].with_network(pairing[0]), players[1].with_network(pairing[1])};
  // Where the dice make every move, the networks have no part in the result.
  const bool has_choices = players[players[0].trained ? 0 : 1].trained->sample->has_choices;
  return has_choices ? std::optional(pairing) : std::nullopt;
}

void play_all(std::uint64_t games, const Budget& budget,
              const std::function<void(std::uint64_t, const Budget&)>& play_game) {
  std::mutex mutex;
  std::vector<std::uint64_t> to_replay;
  std::uint64_t next = 0;
  for (int at_once = thread_count(); (next < games || !to_replay.empty()) && !budget.expired();
       at_once /= 2) {
    const Budget share = budget.portion(1.0 / at_once);
    bool is_ending = false;
    const auto take_a_game = [&]() -> std::optional<std::uint64_t> {
      const std::scoped_lock lock(mutex);
      if (is_ending) return std::nullopt;
      if (to_replay.empty()) return next < games ? std::optional(next++) : std::nullopt;
      const std::uint64_t number = to_replay.back();
      to_replay.pop_back();
      return number;
    };
    parallel_each(at_once, [&](std::uint64_t /*lane*/) {
      while (const auto number = take_a_game()) {
        try {
          with_shortage_reported([&] { play_game(*number, share); });
        } catch (const ResourceError&) {
          if (at_once == 1 && !budget.expired()) throw;
          const std::scoped_lock lock(mutex);
          to_replay.push_back(*number);
          is_ending = true;
        } catch (...) {
          // A fault in the game's rules: the other threads need not play on.
          const std::scoped_lock lock(mutex);
          is_ending = true;
          throw;
        }
      }
    });
    if (!to_replay.empty()) release_freed_memory();
  }
}

}  // namespace solve
