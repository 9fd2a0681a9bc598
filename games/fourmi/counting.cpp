#include "games/fourmi/counting.hpp"

#include <cmath>
#include <map>
#include <utility>

#include "games/fourmi/level.hpp"

namespace solve::fourmi {
namespace {

/// The stable positions that a symmetry leaves as they are, built from the top down. A level is a
/// union of orbits, and the level below needs to know only which of its cells are required.
std::uint64_t count_fixed(const pyramid::Pyramid& pyramid, int symmetry) {
  std::vector<Uint128> orbits(pyramid.cell_count());
  Uint128 leaders = 0;
  for (int cell = 0; cell < pyramid.cell_count(); ++cell) {
    for (int at = cell; (orbits[cell] & bit<Uint128>(at)) == 0; at = pyramid.image(at, symmetry)) {
      orbits[cell] |= bit<Uint128>(at);
    }
    leaders |= bit<Uint128>(lowest_bit(orbits[cell]));
  }
  const auto base_leaders = static_cast<Cells>(leaders & pyramid.level_cells(0));
  const auto bases_under = [&](Cells required) {
    return bit<std::uint64_t>(count_bits(base_leaders & ~required));
  };
  if (pyramid.size() < 2) return bases_under(0);

  std::uint64_t fixed = 0;
  std::map<Cells, std::uint64_t> ways = {{0, 1}};
  for (int number = pyramid.size() - 1; number > 0; --number) {
    const Level level(pyramid, number);
    const pyramid::CellMap<Cells> whole_orbits(
        level.size(), [&](int cell) { return level.part_of(orbits[level.first_cell() + cell]); });
    for (const auto& [required, count] : std::exchange(ways, {})) {
      for (const Cells chosen : EachSubset(level.part_of(leaders) & ~required)) {
        const Cells under = level.under(required | whole_orbits(chosen));
        if (number == 1) {
          fixed += count * bases_under(under);
        } else {
          ways[under] += count;
        }
      }
    }
  }
  return fixed;
}

}  // namespace

// Burnside's lemma: the classes are the mean number of positions that a symmetry fixes.
std::uint64_t count_classes(const pyramid::Pyramid& pyramid, std::uint64_t positions) {
  std::uint64_t fixed = positions;
  for (int symmetry = 1; symmetry < pyramid.symmetry_count(); ++symmetry) {
    fixed += count_fixed(pyramid, symmetry);
  }
  return fixed / pyramid.symmetry_count();
}

// A full base carries any position of the next smaller pyramid. The other cores multiply that by
// a factor that grows steadily with the number of sites, fitted to the sizes that can be ranked.
double estimated_slots(const pyramid::Pyramid& pyramid) {
  const pyramid::Pyramid upper(pyramid.shape(), pyramid.size() - 1);
  const double cores = pyramid.shape() == pyramid::Shape::square ? 2.9 : 2.25;
  return static_cast<double>(count_fixed(upper, 0)) * cores * std::pow(1.1, upper.first_cell(1));
}

}  // namespace solve::fourmi
