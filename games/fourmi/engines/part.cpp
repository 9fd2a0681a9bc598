#include "games/fourmi/engines/part.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "games/fourmi/engines/cubes.hpp"
#include "solver/base/parallel.hpp"

namespace solve::fourmi {
namespace {

using Byte = Part::Byte;
using CellAfter = std::array<Byte, 256>;

/// Below this, sharing a layer among threads costs more than it gains.
constexpr std::uint32_t least_threaded_layer = 1 << 13;
/// Threads cut a layer by this many of the floor's highest sites.
constexpr int split_sites = 6;
constexpr std::uint64_t most_group_tasks = 256;

/// A position's cell from its best worth. A distance too long for a cell comes out as a draw.
constexpr CellAfter cells_after(CellFormat format) {
  CellAfter cells{};
  for (int worth = 0; worth < 255; ++worth) {
    const Outcome outcome = from_narrow(static_cast<Byte>(~worth), format).for_mover();
    cells[worth] = outcome.distance() > max_narrow_distance ? narrow_draw : to_narrow(outcome);
  }
  return cells;
}

constexpr CellAfter misere_cells = cells_after(CellFormat::even_wins);
constexpr CellAfter normal_cells = cells_after(CellFormat::odd_wins);

}  // namespace

Part::Part(const Ranking& ranking, const Layout& layout, std::span<Byte> cells,
           std::span<Byte> base_hands, const Budget& budget)
    : ranking_(ranking),
      tops_(ranking.tops()),
      top_moves_(ranking.top_moves()),
      layout_(layout),
      cells_(cells),
      base_hands_(base_hands),
      floor_hands_(std::size_t{layout.layer_size()} * ranking.hand_planes()),
      budget_(budget),
      layers_(cells.size() / layout.layer_size()),
      planes_(ranking.hand_planes()),
      second_take_(ranking.readings().take > 1 ? 0xFF : 0),
      threaded_(layout.layer_size() >= least_threaded_layer &&
                count_bits(layout.sites) >= split_sites && thread_count() > 1) {}

Part::Layer Part::layer(std::uint64_t loose) const {
  const std::uint64_t start = loose * layout_.layer_size();
  return {&cells_[start], &base_hands_[start], floor_hands_.data()};
}

/// The body writes only the group of its own roof.
template <class Body>
void Part::for_each_group(const Layout& layout, Body body) const {
  const std::uint64_t groups = layout.group_starts.size() - 1;
  const auto run = [&](std::uint64_t begin, std::uint64_t end) {
    on_best_cpu_path([&](auto path) {
      for (std::uint64_t group = begin; group < end; ++group) {
        body(path, deposit_bits<path>(group, layout.roof_sites));
      }
    });
  };
  if (!threaded_) return run(0, groups);
  budget_.check();
  parallel_ranges(groups, std::max<std::uint64_t>(groups / most_group_tasks, 1), run);
}

void Part::lift_core_pieces(std::span<const Source> sources) const {
  for_each_group(layout_, [&](auto path, Cells roof) {
    for (const Source& source : sources) lift_into_group<path>(roof, source);
  });
}

/// The positions in which a core piece is free are exactly those of the tier without it.
template <CpuPath Path>
void Part::lift_into_group(Cells roof, const Source& source) const {
  const Ranking::Child& child = source.child;
  const TierData& solved = source.data;
  if (((ranking_.roof().under(roof) | layout_.pinned) & ~child.sites) != 0) return;
  const Layout& from = ranking_.layout(child.tier);
  const Cells its_roof = ranking_.roof().image(roof, child.symmetry);
  const auto its_group = [&](std::uint64_t loose) {
    return (loose + child.loosened) * from.layer_size() + from.group_start<Path>(its_roof);
  };
  std::uint64_t first = 0;
  std::uint64_t end = layers_;
  while (first < end && its_group(first) < solved.slots.first) ++first;
  while (first < end && its_group(end - 1) >= solved.slots.end) --end;
  if (first == end) return;

  const Cells cube = cube_sites(layout_.sites, roof);
  const Cells its_cube = cube_sites(from.sites, its_roof);
  CubeMap map;
  for (const int site : EachBit(cube & child.sites)) {
    const Cells its_site = ranking_.floor().image(bit<Cells>(site), child.symmetry);
    map.add_axis(count_bits(its_cube & (its_site - 1)), count_bits(cube & low_bits<Cells>(site)));
  }
  const std::uint64_t its_pinned =
      extract_bits<Path>(ranking_.floor().image(layout_.pinned, child.symmetry), its_cube);
  const TopId* images = top_moves_.images(child.symmetry) + tops_.first_on(roof);
  const std::uint64_t target = layout_.group_start<Path>(roof);
  map.for_each_tile([&](const CubeMap::Tile& tile) {
    for (std::uint64_t loose = first; loose < end; ++loose) {
      const std::uint64_t start = its_group(loose) - solved.slots.first + its_pinned;
      for (TopId top = 0; top < tops_.count_on(roof); ++top) {
        const std::uint64_t in =
            start + ((images[top] - tops_.first_on(its_roof)) << count_bits(its_cube));
        const std::uint64_t out = target + loose * layout_.layer_size() + (top << count_bits(cube));
        Byte* target_plane = &cells_[out];
        for (int plane = 0; plane < planes_; ++plane) {
          tile.max_strided(target_plane, 1, solved.notes + in * planes_ + plane, planes_, 0);
          target_plane = &base_hands_[plane * cells_.size() + out];
        }
        if (second_take_ != 0) tile.max(target_plane, solved.cells + in, 0xFF);
      }
    }
  });
}

// The pinned piece is free under exactly the roofs that the other part has too.
void Part::update_from_emptier(std::uint64_t loose, const Layout& other, const Byte* cells,
                               const Byte* floor_hands) const {
  const Layer own = layer(loose);
  for_each_group(other, [&](auto path, Cells roof) {
    const std::uint32_t from = other.group_start<path>(roof);
    const std::uint32_t to = layout_.group_start<path>(roof);
    const std::uint32_t size = other.group_size<path>(roof);
    Byte* target = own.cells + to;
    for (int plane = 0; plane < planes_; ++plane) {
      max_each(target, floor_hands + plane * std::size_t{other.layer_size()} + from, size, 0);
      target = own.floor_hands + plane * std::size_t{layout_.layer_size()} + to;
    }
    if (second_take_ != 0) max_each(target, cells + from, size, 0xFF);
  });
}

void Part::update_from_fuller(std::uint64_t loose, const Layout& other, const Byte* cells) const {
  if (ranking_.readings().raise == 0) return;
  Byte* const hands = layer(loose).base_hands;
  for_each_group(layout_, [&](auto path, Cells roof) {
    max_each(hands + layout_.group_start<path>(roof), cells + other.group_start<path>(roof),
             layout_.group_size<path>(roof), 0xFF);
  });
}

// A floor only loses pieces within a layer, so floors are solved in rising order. Those whose
// highest sites hold equally many pieces, in different places, do not depend on each other.
void Part::solve_layer(std::uint64_t loose) const {
  const Layer own = layer(loose);
  if (loose == 0 && layout_.core_is_empty) {
    own.cells[0] = to_narrow(Outcome::of(ranking_.readings().empty_board, 0));
    return;
  }
  const int sites = count_bits(layout_.sites);
  const auto solve = [&](std::uint64_t begin, std::uint64_t end) {
    on_best_cpu_path([&](auto path) {
      if (planes_ == 1) return solve_floors<path, false>(own, begin, end);
      solve_floors<path, true>(own, begin, end);
    });
  };
  const int low_sites = sites - split_sites;
  if (!threaded_) solve(0, bit<std::uint64_t>(sites));
  for (int pieces = 0; threaded_ && pieces <= split_sites; ++pieces) {
    std::vector<std::uint64_t> highs;
    for (std::uint64_t high = 0; high < 1 << split_sites; ++high) {
      if (count_bits(high) == pieces) highs.push_back(high);
    }
    parallel_each(highs.size(), [&](std::uint64_t i) {
      budget_.check();
      solve(highs[i] << low_sites, (highs[i] + 1) << low_sites);
    });
  }
  if (std::memchr(own.cells, narrow_draw, layout_.layer_size()) != nullptr) {
    throw_distance_overflow();
  }
}

/// The floors are numbered by their bits, packed to the sites.
template <CpuPath Path, bool ManyPlanes>
void Part::solve_floors(const Layer& layer, std::uint64_t begin, std::uint64_t end) const {
  // By top, for the floor at hand. A top reads only lower ones, so nothing needs clearing.
  thread_local std::vector<Byte> top_worths;
  thread_local std::vector<std::uint32_t> top_places;
  top_worths.resize(tops_.size());
  top_places.resize(tops_.size());
  Byte* const worths = top_worths.data();
  std::uint32_t* const places = top_places.data();
  const auto [cells, base_hands, floor_hands] = layer;
  const std::size_t plane_size = layout_.layer_size();
  Byte* const last_plane = floor_hands + (ManyPlanes ? (planes_ - 1) * plane_size : 0);
  const CellAfter& cell_after =
      ranking_.cell_format() == CellFormat::even_wins ? misere_cells : normal_cells;

  for (std::uint64_t packed = begin; packed < end; ++packed) {
    const Cells floor = deposit_bits<Path>(packed, layout_.sites) | layout_.pinned;
    for (const Cells roof : EachSubset(ranking_.roof().supported_by(floor))) {
      const Cells cube = cube_sites(layout_.sites, roof);
      const auto free_pieces = static_cast<std::uint32_t>(extract_bits<Path>(floor, cube));
      const std::uint32_t cube_size = 1U << count_bits(cube);
      std::uint32_t place = layout_.group_start<Path>(roof) + free_pieces;
      const TopId last = tops_.first_on(roof) + tops_.count_on(roof);
      for (TopId top = tops_.first_on(roof); top < last; ++top, place += cube_size) {
        Byte best = cells[place];
        Byte least_after_take = 0xFF;
        for (std::uint32_t rest = free_pieces; rest != 0; rest &= rest - 1) {
          const std::uint32_t lifted = place - (rest & -rest);
          best = std::max(best, floor_hands[lifted]);
          least_after_take = std::min(least_after_take, cells[lifted]);
        }
        for (const TopId next : top_moves_.successors(top)) best = std::max(best, worths[next]);

        const auto worth = static_cast<Byte>(~cell_after[best]);
        cells[place] = cell_after[best];
        last_plane[place] = std::max(
            {last_plane[place], worth, static_cast<Byte>(~least_after_take & second_take_)});
        for (Byte* plane = floor_hands; ManyPlanes && plane != last_plane; plane += plane_size) {
          Byte hand = std::max(plane[place], worth);
          for (std::uint32_t rest = free_pieces; rest != 0; rest &= rest - 1) {
            hand = std::max(hand, plane[plane_size + place - (rest & -rest)]);
          }
          plane[place] = hand;
        }
        worths[top] = worth;
        places[top] = place;
        for (const TopMoves::Landing landing : top_moves_.landings(top)) {
          const std::uint32_t before = places[landing.before];
          floor_hands[before] = std::max(floor_hands[before], worth);
          base_hands[before] = std::max<Byte>(base_hands[before], worth & landing.from_base);
        }
      }
    }
  }
}

void Part::finish_layer(std::uint64_t loose) const {
  for_each_group(layout_, [&](auto path, Cells roof) { finish_group<path>(loose, roof); });
}

/// Completes the base hands of a solved layer, and passes them to the layer with one more loose
/// piece, from which lifting that piece leads here.
template <CpuPath Path>
void Part::finish_group(std::uint64_t loose, Cells roof) const {
  const int axes = count_bits(cube_sites(layout_.sites, roof));
  const std::uint32_t start = layout_.group_start<Path>(roof);
  const std::uint32_t size = layout_.group_size<Path>(roof);
  const Layer own = layer(loose);
  Byte* const cells = own.cells + start;
  Byte* const hands = own.base_hands + start;
  max_over_neighbours(hands, cells, size, ranking_.readings().raise > 0 ? axes : 0);
  for (int plane = 1; plane < planes_; ++plane) {
    max_each(hands + plane * cells_.size(), cells, size, 0xFF);
  }
  if (loose + 1 == layers_) return;
  const std::size_t layer_size = layout_.layer_size();
  Byte* target = cells + layer_size;
  for (int plane = 0; plane < planes_; ++plane) {
    max_each(target, hands + plane * cells_.size(), size, 0);
    target = hands + plane * cells_.size() + layer_size;
    std::fill_n(own.floor_hands + plane * layer_size + start, size, 0);
  }
  if (second_take_ != 0) max_each(target, cells, size, 0xFF);
}

}  // namespace solve::fourmi
