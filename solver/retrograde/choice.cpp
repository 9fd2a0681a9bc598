#include "solver/retrograde/choice.hpp"

#include <fmt/format.h>

#include "solver/base/memory.hpp"
#include "solver/model/game_engines.hpp"
#include "solver/retrograde/hashed/hashed_space.hpp"
#include "solver/retrograde/plan.hpp"
#include "solver/text.hpp"

namespace solve {
namespace {

/// Under this, a dense solve is quicker than finding out which positions are needed.
constexpr double small_dense_slots = 2e7;
/// Past these, a search is the better bet. It cannot prove the draws of a game that loops, so such
/// a game is given more. A game that says nothing of its size has seldom been tuned for search.
constexpr double worthwhile_keys = 3e6;
constexpr double worthwhile_looping_keys = 5e7;
constexpr double worthwhile_untuned_keys = 1e9;
/// Under this, a full solve takes less time than a search needs to start.
constexpr double instant_keys = 1e5;
/// A game's own guess may be this many times too high.
constexpr double guess_excess = 1000;
/// The estimate of a dense ranking may be this many times too high. Within that factor, Plan
/// decides.
constexpr double dense_excess = 1.25;
/// A quick sample is trusted only if it could be this many times too low.
constexpr double quick_sample_error = 100;
/// A sample that the game's own guess disputes may be this many times too low.
constexpr double disputed_error = 10;
/// A solve that was only worth a try gives way to the search at this many times the worthwhile
/// size.
constexpr double overrun = 2;

/// A quick sample, or a full one if that leaves it open whether the solve is within `most_keys` and
/// the memory.
SizeSample sufficient_sample(const AnyGame& game, const State& root, double most_keys,
                             const Budget& budget) {
  const SizeSample quick = sample_size(game, root, SampleEffort::quick, budget);
  const double limit = std::min(most_keys, static_cast<double>(budget.memory) / quick.bytes_a_key);
  const bool is_small = quick.is_exact || (quick.high && quick.keys < limit / quick_sample_error);
  return is_small ? quick : sample_size(game, root, SampleEffort::full, budget);
}

void add_if_worthwhile(const AnyGame& game, const State& root, const Need& need,
                       const Budget& budget, std::vector<Attempt>& attempts) {
  const auto guess = game.engines().estimate(Storage::hashed, root);
  if (!guess && game.engines().estimate(Storage::dense, root)) return;
  const bool ends = game.can_loop() == false;
  const double most = ends && need.suits_search ? instant_keys
                      : !guess                  ? worthwhile_untuned_keys
                      : ends                    ? worthwhile_keys
                                                : worthwhile_looping_keys;
  if (guess && guess->slots <= most) return attempts.push_back({Storage::hashed, root});
  if (guess && (ends || guess->slots > guess_excess * most)) return;
  try {
    const SizeSample sample = sufficient_sample(game, root, most, budget.share(0.25));
    if (sample.keys > (guess ? most / disputed_error : most)) return;
    attempts.push_back(
        {Storage::hashed, root, UINT64_MAX, sample, static_cast<std::uint64_t>(overrun * most)});
  } catch (const Stopped&) {
    return;  // The search gets the time that is left.
  }
}

std::string needs_text(const SizeSample& sample) {
  return fmt::format("A sample puts the solve at {}, in {} {}", sample.text(),
                     sample.high ? "about" : "more than",
                     memory_text((sample.high ? sample.keys : sample.low) * sample.bytes_a_key));
}

}  // namespace

std::vector<Attempt> attempts_for(const AnyGame& game, const State& state, const Need& need,
                                  const Budget& budget) {
  const State start = game.start();
  const State& dense_root = need.many ? start : state;
  if (need.storage) return {{*need.storage, need.storage == Storage::dense ? dense_root : state}};

  std::vector<Attempt> attempts;
  if (const auto dense = game.engines().estimate(Storage::dense, start)) {
    if (dense_root != start && dense->slots > small_dense_slots) {
      attempts.push_back({Storage::hashed, state, small_hashed_bytes});
    }
    attempts.push_back({Storage::dense, dense_root});
    if (state == start) return attempts;
  } else if (need.many && state != start) {
    add_if_worthwhile(game, start, need, budget, attempts);
    // For a list of positions, searches share one table, and separate full solves would share
    // nothing.
    if (attempts.empty() && !need.table) return attempts;
  }
  if (need.table) {
    attempts.push_back({Storage::hashed, state});
  } else {
    add_if_worthwhile(game, state, need, budget, attempts);
  }
  return attempts;
}

void require_sample_to_fit(const AnyGame& game, const Attempt& attempt, bool spills, int ranks,
                           const Budget& budget) {
  // An attempt with a small memory limit fails as fast as a sample could predict it.
  if (attempt.storage != Storage::hashed || attempt.memory != UINT64_MAX) return;
  const double memory = static_cast<double>(budget.memory) * ranks;
  const auto guess = game.engines().estimate(Storage::hashed, attempt.root);
  if (guess && guess->bytes <= memory) return;
  const SizeSample sample =
      attempt.sample ? *attempt.sample
                     : sufficient_sample(game, attempt.root, worthwhile_untuned_keys, budget);
  // The cost of a key is an estimate too, so only half of it counts towards a refusal.
  if (sample.low * (spills ? sample.spilling_bytes_a_key : sample.bytes_a_key) / 2 <= memory)
    return;
  throw ResourceError(fmt::format(
      "a full solve needs more than the {} of memory allowed; raise --memory, or choose smaller "
      "rules. {}",
      memory_text(static_cast<double>(budget.memory)), needs_text(sample)));
}

std::string expected_size_text(const AnyGame& game, const Attempt& attempt, const Budget& budget) {
  return needs_text(sample_size(game, attempt.root, SampleEffort::full, {budget.memory}));
}

Numbering number_positions(const AnyGame& game, const Attempt& attempt, const Budget& budget,
                           const DiscoveryOptions& options) {
  if (attempt.storage == Storage::hashed) {
    DiscoveryOptions limited = options;
    limited.most_keys = attempt.most_keys;
    return {std::make_shared<HashedSpace>(game, std::span(&attempt.root, 1), budget, limited), {}};
  }
  const bool some_tiers = attempt.root != game.start();
  if (const auto estimate = game.engines().estimate(Storage::dense, attempt.root)) {
    const double least =
        some_tiers || options.spill_folder ? estimate->least_bytes : estimate->bytes;
    const int ranks = options.exchange.size();
    if (!estimate->possible || least / ranks / dense_excess > static_cast<double>(budget.memory)) {
      require_memory(estimate->bytes / ranks, estimate->slots, budget, ranks);
      throw ResourceError(fmt::format(
          "a full solve would store about {:.3g} positions in {}, more than this game's tables can "
          "number; choose smaller rules",
          estimate->slots, in_bytes(estimate->bytes)));
    }
  }
  Numbering numbering{game.engines().space(attempt.storage, {&attempt.root, 1}, budget), {}};
  if (some_tiers) numbering.roots.push_back(numbering.space->locate(attempt.root)->tier);
  return numbering;
}

}  // namespace solve
