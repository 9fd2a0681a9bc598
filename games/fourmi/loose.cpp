#include "games/fourmi/loose.hpp"

#include <array>

#include <boost/container/static_vector.hpp>

namespace solve::fourmi {
namespace {

constexpr int most_base_cells = 36;
constexpr int longest_row = pyramid::max_size(pyramid::Shape::triangle);

/// All the ways to fill the rows so far that end with one given row.
struct Prefix {
  std::uint64_t last_row = 0;
  boost::container::static_vector<std::uint64_t, most_base_cells + 1> placements{};
  std::uint64_t fullest = 0;

  /// Adds the ways of `earlier`, each with the further loose cells `added`.
  void absorb(const Prefix& earlier, std::uint64_t added, int count) {
    if (earlier.placements.size() + count > placements.size()) {
      placements.resize(earlier.placements.size() + count);
      fullest = earlier.fullest | added;
    }
    for (std::size_t n = 0; n < earlier.placements.size(); ++n) {
      placements[n + count] += earlier.placements[n];
    }
  }
};

using Prefixes = boost::container::static_vector<Prefix, 1 << longest_row>;

std::uint64_t row_of(const pyramid::Pyramid& pyramid, std::uint64_t cells, int level, int row) {
  return cells >> (pyramid.cell_at({level, row, 0}) - pyramid.first_cell(level)) &
         low_bits<std::uint64_t>(pyramid.row_length(level, row));
}

std::uint64_t sites_between(pyramid::Shape shape, std::uint64_t row, std::uint64_t next) {
  return row & next & next >> 1 & (shape == pyramid::Shape::square ? row >> 1 : row);
}

}  // namespace

// A site rests on two neighbouring rows, so the base can be filled one row at a time.
LoosePieces loose_pieces(const pyramid::Pyramid& pyramid, std::uint64_t sites) {
  std::uint64_t core = 0;
  for (const int site : EachBit(sites)) {
    core |= static_cast<std::uint64_t>(pyramid.supports(pyramid.first_cell(1) + site));
  }
  std::array<Prefixes, 2> buffers;
  buffers[0].push_back({0, {1}});
  for (int row = 0; row < pyramid.size(); ++row) {
    const Prefixes& before = buffers[row % 2];
    Prefixes& after = buffers[1 - row % 2];
    after.clear();
    const std::uint64_t core_row = row_of(pyramid, core, 0, row);
    const std::uint64_t spare = low_bits<std::uint64_t>(pyramid.row_length(0, row)) & ~core_row;
    const std::uint64_t wanted = row == 0 ? 0 : row_of(pyramid, sites, 1, row - 1);
    const int first = pyramid.cell_at({0, row, 0});
    for (const std::uint64_t loose : EachSubset(spare)) {
      Prefix& longer = after.emplace_back(Prefix{core_row | loose});
      const int count = count_bits(loose);
      for (const Prefix& earlier : before) {
        if (sites_between(pyramid.shape(), earlier.last_row, longer.last_row) == wanted) {
          longer.absorb(earlier, loose << first, count);
        }
      }
      if (longer.placements.empty()) after.pop_back();
    }
  }
  Prefix all;
  for (const Prefix& whole : buffers[pyramid.size() % 2]) all.absorb(whole, 0, 0);
  return {{all.placements.begin(), all.placements.end()}, all.fullest};
}

}  // namespace solve::fourmi
