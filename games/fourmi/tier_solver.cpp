// Solves one tier without listing its moves.
//
// Every move first lifts a free piece, then either stops, lifts a second piece of that level, or
// sets the first one down higher up. The best way to finish depends only on the position after
// the lift and on the level, so it is stored once, as that position's "hand". A position then
// needs one look-up for each free piece, in place of one for each pair and each raise.
//
// The hands of base pieces are the tier's notes, since a lift from the core leads to a child tier.
// All of them hold "worths": the complement of a successor's cell, so that more is better for the
// mover and 0 is neutral.
#include <algorithm>
#include <array>
#include <cstring>

#include "games/fourmi/cubes.hpp"
#include "games/fourmi/ranking.hpp"
#include "solver/buffer.hpp"
#include "solver/cpu.hpp"
#include "solver/parallel.hpp"

namespace solve::fourmi {
namespace {

using Byte = std::uint8_t;
using CellAfter = std::array<Byte, 256>;

/// Below this, sharing a layer among threads costs more than it gains.
constexpr std::uint32_t least_shared_layer = 1 << 13;
/// A shared layer is cut by this many of the floor's highest sites.
constexpr int split_sites = 6;
/// A power of two, as the number of groups is.
constexpr std::uint64_t most_group_items = 256;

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

/// One layer's arrays. Until a cell is solved, it holds the best worth found so far.
struct Layer {
  Byte* cells;
  Byte* base_hands;
  Byte* floor_hands;
};

class TierSolver {
 public:
  TierSolver(const Ranking& ranking, const TierWork& work)
      : ranking_(ranking),
        tops_(ranking.tops()),
        top_moves_(ranking.top_moves()),
        layout_(ranking.layout(work.tier)),
        work_(work),
        children_(ranking.after_core_moves(work.tier)),
        layers_(ranking.layer_count(work.tier)),
        second_take_(ranking.readings().take > 1 ? 0xFF : 0),
        shared_(layout_.layer_size() >= least_shared_layer &&
                (thread_count() > 1 || work.cluster != nullptr)) {}

  void solve() const {
    for_each_group(0, layers_, [&](auto path, Cells roof) { lift_core_pieces<path>(roof); });
    const std::uint64_t size = layout_.layer_size();
    const Buffer floor_hands(size);
    for (std::uint64_t loose = 0; loose < layers_; ++loose) {
      const Layer layer = {&work_.cells[loose * size], &work_.notes[loose * size],
                           floor_hands.data()};
      if (loose == 0 && layout_.sites == 0) {
        layer.cells[0] = to_narrow(Outcome::of(ranking_.readings().empty_board, 0));
      } else {
        solve_layer(layer);
      }
      for_each_group(loose, std::min(loose + 2, layers_),
                     [&](auto path, Cells roof) { finish_group<path>(layer, roof, loose); });
    }
    if (std::memchr(work_.cells.data(), narrow_draw, work_.cells.size()) != nullptr) {
      throw_distance_overflow();
    }
  }

 private:
  template <CpuPath Path>
  static std::uint32_t group_start(const Layout& layout, Cells roof) {
    return layout.group_starts[extract_bits<Path>(roof, layout.roof_sites)];
  }

  Cells cube_sites(Cells sites, Cells roof) const { return sites & ~ranking_.roof().under(roof); }

  /// The body writes only its own group, in the layers from `first` to before `last`.
  template <class Body>
  void for_each_group(std::uint64_t first, std::uint64_t last, Body body) const {
    const std::uint64_t groups = layout_.group_starts.size() - 1;
    const auto run = [&](std::uint64_t begin, std::uint64_t end) {
      on_best_cpu_path([&](auto path) {
        for (std::uint64_t group = begin; group < end; ++group) {
          body(path, deposit_bits<path>(group, layout_.roof_sites));
        }
      });
    };
    if (!shared_) return run(0, groups);
    work_.budget.check();
    const std::uint64_t items = std::min(groups, most_group_items);
    const std::uint64_t each = groups / items;
    work_.share({items, [&](std::uint64_t item) { run(item * each, (item + 1) * each); },
                 [&](std::uint64_t item, const SharedWork::Visit& visit) {
                   const std::uint32_t start = layout_.group_starts[item * each];
                   const std::uint32_t size = layout_.group_starts[(item + 1) * each] - start;
                   for (std::uint64_t loose = first; loose < last; ++loose) {
                     visit(work_.cells.subspan(loose * layout_.layer_size() + start, size));
                     visit(work_.notes.subspan(loose * layout_.layer_size() + start, size));
                   }
                 }});
  }

  /// The positions in which a core piece is free are exactly those of the tier without it.
  template <CpuPath Path>
  void lift_core_pieces(Cells roof) const {
    const Cells cube = cube_sites(layout_.sites, roof);
    for (const Ranking::Child& child : children_) {
      if ((layout_.sites & ~cube & ~child.sites) != 0) continue;
      const Layout& from = ranking_.layout(child.tier);
      const Cells its_roof = ranking_.roof().image(roof, child.symmetry);
      const Cells its_cube = cube_sites(from.sites, its_roof);
      CubeMap map;
      for (const int site : EachBit(cube & child.sites)) {
        const Cells its_site = ranking_.floor().image(bit<Cells>(site), child.symmetry);
        map.add_axis(count_bits(its_cube & (its_site - 1)),
                     count_bits(cube & low_bits<Cells>(site)));
      }
      const TierData& solved = work_.solved[child.tier];
      const TopId* images = top_moves_.images(child.symmetry) + tops_.first_on(roof);
      const std::uint64_t source =
          std::uint64_t{from.layer_size()} * child.loosened + group_start<Path>(from, its_roof);
      const std::uint64_t target = group_start<Path>(layout_, roof);
      map.for_each_tile([&](const CubeMap::Tile& tile) {
        for (std::uint64_t loose = 0; loose < layers_; ++loose) {
          for (TopId top = 0; top < tops_.count_on(roof); ++top) {
            const std::uint64_t in =
                source + loose * from.layer_size() +
                ((images[top] - tops_.first_on(its_roof)) << count_bits(its_cube));
            const std::uint64_t out =
                target + loose * layout_.layer_size() + (top << count_bits(cube));
            tile.raise(&work_.cells[out], solved.notes + in, 0);
            if (second_take_ != 0) tile.raise(&work_.notes[out], solved.cells + in, 0xFF);
          }
        }
      });
    }
  }

  // A floor only loses pieces within a layer, so floors are solved in rising order. Those whose
  // highest sites hold equally many pieces, in different places, do not depend on each other.
  void solve_layer(const Layer& layer) const {
    const int sites = count_bits(layout_.sites);
    const auto solve_floors = [&](std::uint64_t begin, std::uint64_t end) {
      on_best_cpu_path([&](auto path) { solve_floors_on<path>(layer, begin, end); });
    };
    if (!shared_) return solve_floors(0, bit<std::uint64_t>(sites));
    const int low_sites = sites - split_sites;
    for (int pieces = 0; pieces <= split_sites; ++pieces) {
      std::vector<std::uint64_t> highs;
      for (std::uint64_t high = 0; high < 1 << split_sites; ++high) {
        if (count_bits(high) == pieces) highs.push_back(high);
      }
      work_.share({highs.size(),
                   [&](std::uint64_t i) {
                     work_.budget.check();
                     solve_floors(highs[i] << low_sites, (highs[i] + 1) << low_sites);
                   },
                   [&](std::uint64_t i, const SharedWork::Visit& visit) {
                     visit_floors(layer, highs[i], low_sites, visit);
                   }});
    }
  }

  /// The floors with the same highest sites take one run of each cube that has any of them.
  void visit_floors(const Layer& layer, std::uint64_t high, int low_sites,
                    const SharedWork::Visit& visit) const {
    const Cells low = deposit_bits(low_bits<Cells>(low_sites), layout_.sites);
    const Cells high_pieces = deposit_bits(high << low_sites, layout_.sites);
    for (const Cells roof : EachSubset(ranking_.roof().supported_by(low | high_pieces))) {
      const Cells cube = cube_sites(layout_.sites, roof);
      const std::uint64_t start =
          group_start<CpuPath::plain>(layout_, roof) + extract_bits(high_pieces, cube);
      for (TopId top = 0; top < tops_.count_on(roof); ++top) {
        for (Byte* const array : {layer.cells, layer.base_hands, layer.floor_hands}) {
          visit({array + start + (top << count_bits(cube)),
                 bit<std::size_t>(count_bits(cube & low))});
        }
      }
    }
  }

  /// The floors are numbered by their bits, packed to the sites.
  template <CpuPath Path>
  void solve_floors_on(const Layer& layer, std::uint64_t begin, std::uint64_t end) const {
    // By top, for the floor at hand. A top reads only lower ones, so nothing needs clearing.
    thread_local std::vector<Byte> top_worths;
    thread_local std::vector<std::uint32_t> top_places;
    top_worths.resize(tops_.size());
    top_places.resize(tops_.size());
    Byte* const worths = top_worths.data();
    std::uint32_t* const places = top_places.data();
    const auto [cells, base_hands, floor_hands] = layer;
    const CellAfter& cell_after =
        ranking_.cell_format() == CellFormat::even_wins ? misere_cells : normal_cells;

    for (std::uint64_t packed = begin; packed < end; ++packed) {
      const Cells floor = deposit_bits<Path>(packed, layout_.sites);
      for (const Cells roof : EachSubset(ranking_.roof().supported_by(floor))) {
        const Cells cube = cube_sites(layout_.sites, roof);
        const auto free_pieces = static_cast<std::uint32_t>(extract_bits<Path>(floor, cube));
        const std::uint32_t cube_size = 1U << count_bits(cube);
        std::uint32_t place = group_start<Path>(layout_, roof) + free_pieces;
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
          floor_hands[place] = std::max<Byte>(worth, ~least_after_take & second_take_);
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

  /// Completes the base hands of a solved layer, and passes them to the layer with one more loose
  /// piece, from which lifting that piece leads here.
  template <CpuPath Path>
  void finish_group(const Layer& layer, Cells roof, std::uint64_t loose) const {
    const int axes = count_bits(cube_sites(layout_.sites, roof));
    const std::uint32_t start = group_start<Path>(layout_, roof);
    const std::uint32_t size = tops_.count_on(roof) << axes;
    Byte* const cells = layer.cells + start;
    Byte* const hands = layer.base_hands + start;
    raise_to_cube_neighbours(hands, cells, size, ranking_.readings().raise > 0 ? axes : 0);
    if (loose + 1 == layers_) return;
    raise_each(cells + layout_.layer_size(), hands, size, 0);
    if (second_take_ != 0) raise_each(hands + layout_.layer_size(), cells, size, 0xFF);
  }

  const Ranking& ranking_;
  const Tops& tops_;
  const TopMoves& top_moves_;
  const Layout& layout_;
  const TierWork& work_;
  std::vector<Ranking::Child> children_;
  std::uint64_t layers_;
  /// All ones if a second piece may be taken.
  Byte second_take_;
  bool shared_;
};

}  // namespace

void Ranking::solve_tier(const TierWork& work) const { TierSolver(*this, work).solve(); }

}  // namespace solve::fourmi
