#include "solver/retrograde/hashed/size_sample.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include <boost/unordered/unordered_flat_set.hpp>
#include <fmt/format.h>

#include "solver/base/parallel.hpp"
#include "solver/base/random.hpp"
#include "solver/model/game_engines.hpp"
#include "solver/retrograde/hashed/discovery.hpp"
#include "solver/text.hpp"

namespace solve {
namespace {

constexpr int beam_count = 8;
/// Play that can loop would keep a beam going for ever.
constexpr int deepest_beam = 250;
constexpr std::size_t quick_width = 24;
constexpr double most_captures = 3e6;
/// Each capture is held in its beam's list, in its beam's set, and in the sorted list of all.
constexpr double bytes_a_capture = 48;

struct Capture {
  std::uint64_t hash;
  int stage;
  int ply;

  friend auto operator<=>(const Capture&, const Capture&) = default;
};

/// Every key that a move of the beam reached, once.
struct Beam {
  std::vector<Capture> captures;
  bool has_dropped = false;
  Packer::Words used{};
  double expanded = 0;
  double moves_inside_stages = 0;
};

Beam run_beam(const AnyGame& game, const State& root, std::size_t width, std::size_t room,
              Random random, const Budget& budget) {
  constexpr std::size_t batch = 64;
  const RecordShape shape = game.engines().record_shape();
  const std::size_t input = shape.input_words();
  Beam beam;
  boost::unordered_flat_set<std::uint64_t> seen;
  std::vector<std::uint64_t> kept;
  std::vector<int> kept_stages;
  std::size_t offered = 0;
  // Reservoir sampling: each of a ply's new keys is equally likely to be kept.
  const auto capture = [&](Reached move, int ply) {
    if (!seen.insert(move.hash()).second) return;
    beam.captures.push_back({move.hash(), move.stage(), ply});
    for (std::size_t i = 0; i < shape.words(); ++i) beam.used[i] |= move.record()[i];
    const std::size_t place = ++offered <= width ? offered - 1 : random.below(offered);
    if (place >= width) return;
    kept.resize(std::min(offered, width) * input);
    kept_stages.resize(std::min(offered, width));
    std::copy_n(move.record() + shape.words() - input, input, &kept[place * input]);
    kept_stages[place] = move.stage();
  };
  Expansion expansion;
  expansion.moves.reset(shape.words());
  append_reached(game, root, expansion.moves);
  capture(expansion.moves[0], 0);
  for (int ply = 1; offered > 0; ++ply) {
    beam.has_dropped = beam.has_dropped || offered > width;
    const std::vector<std::uint64_t> positions = std::exchange(kept, {});
    const std::vector<int> stages = std::exchange(kept_stages, {});
    offered = 0;
    for (std::size_t first = 0; first < stages.size(); first += batch) {
      budget.check();
      if ((beam.has_dropped && ply > deepest_beam) || beam.captures.size() > room) {
        beam.has_dropped = true;
        return beam;
      }
      const std::size_t count = std::min(batch, stages.size() - first);
      game.engines().expand(std::span(positions).subspan(first * input, count * input),
                            shape.position_words == 0, expansion);
      for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t move = expansion.first_move(i); move < expansion.run_ends[i]; ++move) {
          capture(expansion.moves[move], ply);
          if (expansion.moves[move].stage() == stages[first + i]) ++beam.moves_inside_stages;
        }
      }
      beam.expanded += static_cast<double>(count);
    }
  }
  return beam;
}

/// Keys that are about equally easy to reach, counted by how many beams found them.
struct Stratum {
  double found() const {
    double keys = 0;
    for (const double count : by_beams) keys += count;
    return keys;
  }
  /// Chao's bound on the keys that no beam found, if `twice` were found by two.
  double least_missed(double twice) const {
    return by_beams[1] * by_beams[1] / (2 * twice) * (beam_count - 1) / beam_count;
  }
  /// The factor by which that bound falls short, if the chances of capture are log-normal.
  std::optional<double> unevenness() const {
    constexpr double least_evidence = 10;
    if (by_beams[3] < least_evidence) return std::nullopt;
    const double rise = 3 * by_beams[3] / by_beams[2] / (beam_count - 2);
    return std::max(1.0, rise / (2 * by_beams[2] / by_beams[1] / (beam_count - 1)));
  }

  std::array<double, beam_count + 1> by_beams{};
};

struct Strata {
  /// By stage, and by ply if the game is layered.
  std::map<std::pair<int, int>, Stratum> all;
  /// No key was found at two different plies.
  bool is_layered = true;
};

Strata strata_of(std::vector<Beam>& beams) {
  std::vector<Capture> captures;
  for (Beam& beam : beams) {
    const std::vector<Capture> own = std::exchange(beam.captures, {});
    captures.insert(captures.end(), own.begin(), own.end());
  }
  std::ranges::sort(captures);
  Strata strata;
  strata.is_layered = std::ranges::adjacent_find(captures, [](const Capture& a, const Capture& b) {
                        return a.hash == b.hash && a.ply != b.ply;
                      }) == captures.end();
  for (std::size_t first = 0, end = 0; first < captures.size(); first = end) {
    while (end < captures.size() && captures[end].hash == captures[first].hash) ++end;
    const std::pair name(captures[first].stage, strata.is_layered ? captures[first].ply : 0);
    ++strata.all[name].by_beams[end - first];
  }
  return strata;
}

/// Returns the largest stage's share of the keys.
double count_keys(const Strata& strata, SizeSample& size) {
  double high = 0;
  double unevenness = 1;
  bool have_met = true;
  std::map<int, double> by_stage;
  for (const auto& [name, stratum] : strata.all) {
    const double twice = stratum.by_beams[2];
    // Siblings are captured together, so the counts vary more than a Poisson law's would.
    const double noise = 4 * std::sqrt(twice) + 4;
    // A stratum with too few recaptures is taken to be as uneven as the one before.
    unevenness = stratum.unevenness().value_or(unevenness);
    have_met = have_met && (twice > 0 || stratum.by_beams[1] < 1000);
    const double keys = stratum.found() + stratum.least_missed(twice + 1) * unevenness;
    size.low += stratum.found() + stratum.least_missed(twice + noise);
    size.keys += keys;
    high += stratum.found() +
            stratum.least_missed(std::max(twice - noise, 1.0)) * unevenness * unevenness;
    by_stage[name.first] += keys;
  }
  if (have_met) size.high = 2 * high;
  return std::ranges::max(std::views::values(by_stage)) / size.keys;
}

/// The costs are those of KeySet, KeyTier, SlotStates and BackMoves.
void price_keys(const Beam& beam, RecordShape shape, bool is_layered, double largest_share,
                SizeSample& size) {
  const auto record = static_cast<double>(Packer(beam.used.data(), shape.words()).bytes());
  const double stored = record + 4.4;
  const double while_found = 1.2 * (record + 1) + 8;
  const double kept_moves = is_layered ? 0 : beam.moves_inside_stages / beam.expanded;
  const double while_solved = stored + 4 + (kept_moves > 0 ? 4 + 3 * kept_moves : 0);
  size.spilling_bytes_a_key = largest_share * std::max(while_found, while_solved);
  size.bytes_a_key = (1 - largest_share) * stored + size.spilling_bytes_a_key;
}

std::string rounded_count(double count) {
  if (count >= 1e12) return fmt::format("{:.1e}", count);
  const double unit = std::pow(10, std::max(0.0, std::floor(std::log10(count)) - 1));
  return grouped(static_cast<std::uint64_t>(std::round(count / unit) * unit));
}

}  // namespace

std::string SizeSample::text() const {
  if (is_exact) return counted(static_cast<std::uint64_t>(keys), "position");
  if (!high) return fmt::format("more than {} positions", rounded_count(low));
  return fmt::format("about {} positions ({} to {})", rounded_count(keys), rounded_count(low),
                     rounded_count(*high));
}

SizeSample sample_size(const AnyGame& game, const State& root, SampleEffort effort,
                       const Budget& budget) {
  const double room =
      std::min(most_captures, static_cast<double>(budget.memory) / bytes_a_capture / 2) /
      beam_count;
  const auto beam = [&](std::size_t width, std::uint64_t number) {
    return run_beam(game, root, width, static_cast<std::size_t>(2 * room), Random(1, number),
                    budget);
  };
  std::vector<Beam> beams = {beam(quick_width, 0)};
  std::size_t width = quick_width;
  if (effort == SampleEffort::full && beams[0].has_dropped) {
    const double widening = room / static_cast<double>(beams[0].captures.size());
    width = std::max(width, static_cast<std::size_t>(quick_width * widening));
    beams[0] = beam(width, 0);
  }
  SizeSample size{.is_exact = !beams[0].has_dropped};
  beams.resize(size.is_exact ? 1 : beam_count);
  parallel_each(beams.size() - 1, [&](std::uint64_t i) { beams[i + 1] = beam(width, i + 1); });
  const auto found = static_cast<double>(beams[0].captures.size());
  const Strata strata = strata_of(beams);
  price_keys(beams[0], game.engines().record_shape(), strata.is_layered, count_keys(strata, size),
             size);
  if (size.is_exact) {
    size.high = size.low = size.keys = found;
  } else if (const auto guess = game.engines().estimate(Storage::hashed, root);
             guess && !size.high) {
    size.high = std::max(size.keys, guess->slots);
    size.keys = std::sqrt(size.keys * *size.high);
  } else if (guess && game.can_loop() == true) {
    // Random play seldom meets the positions that only long detours reach.
    size.high = std::max(*size.high, guess->slots);
  }
  return size;
}

}  // namespace solve
