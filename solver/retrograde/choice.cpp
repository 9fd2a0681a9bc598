#include "solver/retrograde/choice.hpp"

#include <fmt/format.h>

#include "solver/retrograde/hashed/hashed_space.hpp"
#include "solver/retrograde/plan.hpp"
#include "solver/text.hpp"

namespace solve {
namespace {

/// Under this, a dense solve is quicker than finding out which positions are needed.
constexpr double small_dense_slots = 2e7;
/// Past these, a search is the better bet. It cannot prove the draws of a game that loops, so such
/// a game is given more.
constexpr double worthwhile_keys = 3e6;
constexpr double worthwhile_looping_keys = 5e7;
constexpr std::uint64_t worthwhile_unknown_bytes = 1 << 30;

void add_if_worthwhile(const AnyGame& game, const State& root, std::vector<Attempt>& attempts) {
  if (const auto estimate = game.estimate(Storage::hashed, root)) {
    const double most = game.can_loop() == false ? worthwhile_keys : worthwhile_looping_keys;
    if (estimate->slots <= most) attempts.push_back({Storage::hashed, root});
  } else if (!game.estimate(Storage::dense, root)) {
    attempts.push_back({Storage::hashed, root, worthwhile_unknown_bytes});
  }
}

// An estimate of hashed storage is a guess, so a short trial comes before it refuses a table.
void add_needed(const AnyGame& game, const State& root, std::uint64_t memory,
                std::vector<Attempt>& attempts) {
  const auto estimate = game.estimate(Storage::hashed, root);
  if (estimate && estimate->bytes > static_cast<double>(memory)) {
    attempts.push_back({Storage::hashed, root, small_hashed_bytes, true});
  }
  attempts.push_back({Storage::hashed, root});
}

}  // namespace

std::vector<Attempt> attempts_for(const AnyGame& game, const State& state, const Need& need) {
  const State start = game.start();
  const State& dense_root = need.many ? start : state;
  if (need.storage == Storage::dense) return {{Storage::dense, dense_root}};
  if (need.storage)
    return {{.storage = Storage::hashed, .root = state, .doubts_estimate = need.table}};

  std::vector<Attempt> attempts;
  if (const auto dense = game.estimate(Storage::dense, start)) {
    if (dense_root != start && dense->slots > small_dense_slots) {
      attempts.push_back({Storage::hashed, state, small_hashed_bytes});
    }
    attempts.push_back({Storage::dense, dense_root});
    if (state == start) return attempts;
  } else if (need.many && state != start) {
    add_if_worthwhile(game, start, attempts);
    // Searches share their table along a batch, which solves from each position would not.
    if (attempts.empty() && !need.table) return attempts;
  }
  if (need.table) {
    add_needed(game, state, need.memory, attempts);
  } else {
    add_if_worthwhile(game, state, attempts);
  }
  return attempts;
}

void require_guess_to_fit(const AnyGame& game, const Attempt& attempt, const Budget& budget,
                          int ranks) {
  if (attempt.storage != Storage::hashed || attempt.doubts_estimate) return;
  const auto guess = game.estimate(Storage::hashed, attempt.root);
  if (!guess) return;
  try {
    require_memory(guess->bytes / ranks, guess->slots, budget, ranks);
  } catch (const ResourceError& shortage) {
    throw ResourceError(
        fmt::format("{}. That is the game's rough estimate: --engine retrograde --storage hashed "
                    "tries until the memory is full",
                    shortage.what()));
  }
}

Numbering number_positions(const AnyGame& game, const Attempt& attempt, const Budget& budget,
                           const Facilities& facilities) {
  if (attempt.storage == Storage::hashed) {
    return {std::make_shared<HashedSpace>(game, std::span(&attempt.root, 1), budget, facilities),
            {}};
  }
  const bool some_tiers = attempt.root != game.start();
  if (const auto estimate = game.estimate(Storage::dense, attempt.root)) {
    const double least =
        some_tiers || facilities.spill_folder ? estimate->least_bytes : estimate->bytes;
    const int ranks = facilities.exchange.size();
    if (!estimate->possible || least / ranks > static_cast<double>(budget.memory)) {
      require_memory(estimate->bytes / ranks, estimate->slots, budget, ranks);
      throw ResourceError(fmt::format(
          "a full solve would store about {:.3g} positions in {}, more than this game's tables can "
          "number; choose smaller rules",
          estimate->slots, in_bytes(estimate->bytes)));
    }
  }
  Numbering numbering{game.space(attempt.storage, {&attempt.root, 1}, budget), {}};
  if (some_tiers) numbering.roots.push_back(numbering.space->locate(attempt.root)->tier);
  return numbering;
}

}  // namespace solve
