#include "games/fourmi/engines/ranking.hpp"

#include <algorithm>
#include <array>
#include <atomic>

#include "games/fourmi/counting.hpp"
#include "solver/base/cpu.hpp"
#include "solver/base/parallel.hpp"

namespace solve::fourmi {
namespace {

/// Past this a layer outgrows 32 bits. Only triangle 8 does, with some 10^12 positions to store.
constexpr int most_sites = 25;

/// A direct-mapped cache. No key may be 0.
template <class Item>
class Cache {
 public:
  template <class Make>
  const Item& get(std::uint64_t key, Make make) {
    Entry& entry = entries_[key * 0x9E3779B97F4A7C15U >> (64 - bits)];
    if (entry.key != key) entry = {key, make()};
    return entry.item;
  }

 private:
  /// Both of a thread's lists must fit in MemoryLimit::thread_bytes.
  static constexpr int bits = 11;
  struct Entry {
    std::uint64_t key;
    Item item;
  };
  /// On the heap, or every thread of every game would carry it.
  std::vector<Entry> entries_ = std::vector<Entry>(1 << bits);
};

/// A number for each ranking, put in the high bits of its cache keys, since rankings share the
/// caches.
std::uint64_t next_serial() {
  constexpr int first_bit = 38;
  static std::atomic<std::uint64_t> rankings = 0;
  const std::uint64_t serial = ++rankings << first_bit;
  if (serial == 0) throw ResourceError("too many solves in one process");
  return serial;
}

bool is_least_image(const Level& floor, Cells sites, int symmetries) {
  for (int symmetry = 1; symmetry < symmetries; ++symmetry) {
    if (floor.image(sites, symmetry) < sites) return false;
  }
  return true;
}

/// The sets of sites that some base has, one for each class.
std::vector<std::uint32_t> possible_sites(const Level& floor, int symmetries,
                                          const Budget& budget) {
  constexpr std::uint64_t grain = 1 << 14;
  std::vector<std::vector<std::uint32_t>> parts(floor.all() / grain + 1);
  parallel_ranges(floor.all() + 1, grain, [&](Cells begin, Cells end) {
    budget.check();
    // The sets in this range share their high bits. If the supports of those sites also support a
    // high site that is missing, no set in the range is possible.
    if ((floor.supported_by(floor.under(begin)) ^ begin) >= grain) return;
    for (Cells sites = begin; sites < end; ++sites) {
      if (floor.supported_by(floor.under(sites)) == sites &&
          is_least_image(floor, sites, symmetries)) {
        parts[begin / grain].push_back(sites);
      }
    }
  });
  std::vector<std::uint32_t> all;
  for (const auto& part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

}  // namespace

SizeEstimate Ranking::estimate(const Readings& readings) {
  const double slots = estimated_slots(readings.pyramid);
  return {slots, 1.5 * slots, count_bits(readings.pyramid.level_cells(1)) <= most_sites};
}

Ranking::Ranking(const Readings& readings, const Budget& budget)
    : readings_(readings),
      serial_(next_serial()),
      has_bmi2_(cpu_path() != CpuPath::plain),
      floor_(readings.pyramid, 1),
      roof_(readings.pyramid, 2),
      tops_(readings.pyramid),
      sites_(possible_sites(floor_, readings.pyramid.symmetry_count(), budget)),
      layouts_(sites_.size()),
      loose_(sites_.size()) {}

std::uint64_t Ranking::own_bytes() const {
  constexpr std::uint64_t bytes_a_tier = 400;
  constexpr std::uint64_t bytes_a_top = 300;
  return tier_count() * bytes_a_tier + tops_.size() * bytes_a_top;
}

std::pair<TierId, int> Ranking::tier_of(Cells sites) const {
  std::pair least(sites, 0);
  for (int symmetry = 1; symmetry < readings_.pyramid.symmetry_count(); ++symmetry) {
    least = std::min(least, {floor_.image(sites, symmetry), symmetry});
  }
  return {std::ranges::lower_bound(sites_, least.first) - sites_.begin(), least.second};
}

const Layout& Ranking::layout(TierId tier) const {
  return layouts_[tier].get([&] { return part_layout(tier, 0, 0); });
}

Layout Ranking::part_layout(TierId tier, Cells fixed, Cells pinned) const {
  const Cells sites = sites_[tier] & ~fixed;
  Layout made{sites, pinned, roof_.supported_by(sites | pinned), sites_[tier] == 0, {0}};
  made.group_starts.reserve(bit<std::size_t>(count_bits(made.roof_sites)) + 1);
  for (const Cells roof : EachSubset(made.roof_sites)) {
    const int cube_bits = count_bits(sites & ~roof_.under(roof));
    made.group_starts.push_back(made.group_starts.back() + (tops_.count_on(roof) << cube_bits));
  }
  return made;
}

std::uint64_t Ranking::share_start(Slot slot) const {
  const Layout& shape = layout(slot.tier);
  const std::uint64_t in_layer = slot.index % shape.layer_size();
  return slot.index - in_layer + *(std::ranges::upper_bound(shape.group_starts, in_layer) - 1);
}

const LoosePieces& Ranking::loose(TierId tier) const {
  return loose_[tier].get([&] { return loose_pieces(readings_.pyramid, sites_[tier]); });
}

const TopMoves& Ranking::top_moves() const {
  return top_moves_.get([&] { return TopMoves(tops_, readings_); });
}

std::vector<Ranking::Child> Ranking::after_core_moves(TierId tier) const {
  const Cells core = floor_.under(sites_[tier]);
  std::vector<Child> children;
  for (const int cell : EachBit(core)) {
    const Cells sites = sites_[tier] & ~floor_.over(bit<Cells>(cell));
    if (std::ranges::find(children, sites, &Child::sites) != children.end()) continue;
    const auto [child, symmetry] = tier_of(sites);
    children.push_back({child, sites, symmetry, count_bits(core ^ floor_.under(sites)) - 1});
  }
  return children;
}

// The tier solver reads only the tiers that lose one piece: their notes cover the further takes.
std::vector<TierId> Ranking::children(TierId tier) const {
  std::vector<TierId> all;
  for (const Child& child : after_core_moves(tier)) all.push_back(child.tier);
  std::ranges::sort(all);
  all.erase(std::unique(all.begin(), all.end()), all.end());
  return all;
}

Ranking::BaseView Ranking::view_of_base(Cells base) const {
  const Cells sites = floor_.supported_by(base);
  const auto [tier, symmetry] = tier_of(sites);
  const Layout& shape = layout(tier);
  const std::uint64_t loose = count_bits(base ^ floor_.under(sites));
  return {&shape, loose * shape.layer_size(), tier, symmetry, count_bits(sites)};
}

Ranking::TopView Ranking::view_of_top(std::uint64_t board) const {
  const Cells roof = board & roof_.all();
  const Cells under = roof_.under(roof);
  return {roof, under, tops_.id_of(board) - tops_.first_on(roof), count_bits(under)};
}

// The successors of neighbouring positions share a few bases and tops, so a verifier or the plain
// solver finds nearly all of them among the recent ones.
Slot Ranking::locate(Uint128 filled) const {
  thread_local Cache<BaseView> bases;
  thread_local Cache<TopView> tops;
  const Cells base = static_cast<Cells>(filled) & low_bits<Cells>(floor_.first_cell());
  const auto board = static_cast<std::uint64_t>(filled >> roof_.first_cell());
  const BaseView& seen = bases.get(serial_ | base, [&] { return view_of_base(base); });
  const TopView& top = tops.get(serial_ | board << 3 | seen.symmetry,
                                [&] { return view_of_top(tops_.image(board, seen.symmetry)); });
  const Cells floor = floor_.image(floor_.part_of(filled), seen.symmetry);
  const auto extract = [&](Cells bits, Cells mask) {
    return has_bmi2_ ? extract_bits<CpuPath::avx2>(bits, mask) : extract_bits(bits, mask);
  };
  return {seen.tier, seen.layer_start +
                         seen.layout->group_starts[extract(top.roof, seen.layout->roof_sites)] +
                         (top.place << (seen.site_count - top.under_count)) +
                         extract(floor, seen.layout->sites & ~top.under)};
}

Uint128 Ranking::position_at(Slot slot) const {
  const Layout& shape = layout(slot.tier);
  const auto loose_count = static_cast<int>(slot.index / shape.layer_size());
  const std::uint64_t in_layer = slot.index % shape.layer_size();
  const auto group = std::ranges::upper_bound(shape.group_starts, in_layer) - 1;
  const std::uint64_t in_group = in_layer - *group;
  const Cells roof = deposit_bits(group - shape.group_starts.begin(), shape.roof_sites);
  const Cells cube = shape.sites & ~roof_.under(roof);
  const Cells base = floor_.under(shape.sites) |
                     deposit_bits(low_bits<Cells>(loose_count), loose(slot.tier).fullest);
  const Cells floor = roof_.under(roof) | deposit_bits(in_group, cube);
  const std::uint64_t top = tops_.board(tops_.first_on(roof) + (in_group >> count_bits(cube)));
  return base | Uint128{floor} << floor_.first_cell() | Uint128{top} << roof_.first_cell();
}

Counts Ranking::count(TierId tier, SlotRange slots, const std::uint8_t* cells) const {
  int fixing = 0;
  for (int symmetry = 0; symmetry < readings_.pyramid.symmetry_count(); ++symmetry) {
    if (floor_.image(sites_[tier], symmetry) == sites_[tier]) ++fixing;
  }
  const std::uint64_t images = readings_.pyramid.symmetry_count() / fixing;
  const std::uint64_t layer_size = layout(tier).layer_size();
  Counts counts;
  SlotRange layer;
  for (const std::uint64_t placements : loose(tier).placements) {
    layer = {layer.end, layer.end + layer_size};
    const std::uint32_t size = slots.within(layer).size();
    std::uint32_t wins = 0;
    for (std::uint32_t i = 0; i < size; ++i) wins += *cells++ > narrow_draw ? 1 : 0;
    counts.win += wins * placements * images;
    counts.loss += (size - wins) * placements * images;
  }
  return counts;
}

}  // namespace solve::fourmi
