// Ranks cut a tier into parts by the pieces on a few sites of its floor, and each holds some parts.
// A part depends only on those with one pinned piece less, and its base hands on those with one
// more. At the end the parts are put back in the ranking's order, as shares.

#include <algorithm>
#include <map>

#include <boost/iterator/counting_iterator.hpp>

#include "games/fourmi/engines/cubes.hpp"
#include "games/fourmi/engines/part.hpp"
#include "solver/base/parallel.hpp"

namespace solve::fourmi {
namespace {

/// With 2^4 parts or more for each rank, the first and the last steps leave few of them idle.
constexpr int spare_fixed_sites = 4;
constexpr int most_fixed_sites = 9;

/// The sites that the fewest roof cells rest on, which cut the tier most evenly.
Cells sites_to_fix(const Ranking& ranking, const Layout& whole, int ranks) {
  std::vector<std::pair<int, int>> by_load;
  for (const int site : EachBit(whole.sites)) {
    by_load.emplace_back(count_bits(ranking.roof().over(bit<Cells>(site)) & whole.roof_sites),
                         -site);
  }
  std::ranges::sort(by_load);
  const int wanted = spare_fixed_sites + static_cast<int>(std::bit_width(ranks - 1U));
  by_load.resize(std::min({wanted, most_fixed_sites, static_cast<int>(by_load.size())}));
  Cells fixed = 0;
  for (const auto& [load, negated_site] : by_load) fixed |= bit<Cells>(-negated_site);
  return fixed;
}

/// A part's number is its pinned pieces, packed to the fixed sites. Every rank makes the same
/// schedule.
struct Schedule {
  Schedule(const Ranking& ranking, TierId tier, int ranks) {
    const Cells fixed = sites_to_fix(ranking, ranking.layout(tier), ranks);
    axes = count_bits(fixed);
    std::vector<unsigned> waiting;
    for (const Cells pinned : EachSubset(fixed)) {
      waiting.push_back(layouts.size());
      layouts.push_back(ranking.part_layout(tier, fixed, pinned));
    }
    std::ranges::stable_sort(waiting, {}, [&](unsigned part) {
      return std::pair(count_bits(part), layouts[part].layer_size());
    });
    holders.assign(layouts.size(), -1);
    // The slots dealt so far, and the rank.
    std::vector<std::pair<std::uint64_t, int>> loads;
    loads.reserve(ranks);
    for (int rank = 0; rank < ranks; ++rank) loads.emplace_back(0, rank);
    while (!waiting.empty()) {
      std::vector<unsigned>& step = steps.emplace_back();
      std::erase_if(waiting, [&](unsigned part) {
        if (std::ssize(step) == ranks || !is_ready(part)) return false;
        step.push_back(part);
        return true;
      });
      std::ranges::stable_sort(step, std::greater{},
                               [&](unsigned part) { return layouts[part].layer_size(); });
      std::ranges::sort(loads);
      for (std::size_t i = 0; i < step.size(); ++i) {
        holders[step[i]] = loads[i].second;
        loads[i].first += layouts[step[i]].layer_size();
      }
    }
  }

  bool is_ready(unsigned part) const {
    bool ready = true;
    for (const int axis : EachBit(part)) ready = ready && holders[part ^ 1U << axis] >= 0;
    return ready;
  }

  /// Whether the rank holds a part that differs from this one along one of the `along` axes.
  bool holds_neighbour(int rank, unsigned part, unsigned along) const {
    bool holds = false;
    for (const int axis : EachBit(along & low_bits<unsigned>(axes))) {
      holds = holds || holders[part ^ 1U << axis] == rank;
    }
    return holds;
  }

  int axes = 0;
  /// By part.
  std::vector<Layout> layouts;
  std::vector<int> holders;
  /// Parts that are solved at the same time, at most one by each rank.
  std::vector<std::vector<unsigned>> steps;
};

class ShareSolver {
 public:
  ShareSolver(const Ranking& ranking, const TierWork& work)
      : ranking_(ranking),
        work_(work),
        exchange_(work.exchange),
        rank_(exchange_.rank()),
        whole_(ranking.layout(work.tier)),
        layers_(ranking.layer_count(work.tier)),
        planes_(ranking.hand_planes()),
        schedule_(ranking, work.tier, exchange_.size()) {
    for (unsigned part = 0; part < schedule_.layouts.size(); ++part) {
      if (schedule_.holders[part] == rank_) {
        held_.try_emplace(part, ranking, schedule_.layouts[part], layers_, work.budget);
      }
    }
  }

  void solve() {
    for (const TierId child : ranking_.children(work_.tier)) lift_from(child);
    for (std::uint64_t loose = 0; loose < layers_; ++loose) {
      for (const std::vector<unsigned>& step : schedule_.steps) solve_step(step, loose);
      for (const auto& [number, held] : held_) held.part.finish_layer(loose);
    }
    const Shares shares(exchange_.all_gather(work_.slots.size()));
    for (const std::vector<unsigned>& step : schedule_.steps) {
      move_to_shares(step, shares, &Held::cells, 0, 1, work_.cells);
      for (int plane = 0; plane < planes_; ++plane) {
        move_to_shares(step, shares, &Held::hands, plane, planes_, work_.notes);
      }
      for (const unsigned part : step) held_.erase(part);
    }
  }

 private:
  using Byte = Part::Byte;

  struct Held {
    Held(const Ranking& ranking, const Layout& layout, std::uint64_t layers, const Budget& budget)
        : cells(layers * layout.layer_size()),
          hands(cells.size() * ranking.hand_planes()),
          part(ranking, layout, cells.bytes(), hands.bytes(), budget) {}

    Buffer cells;
    Buffer hands;
    Part part;
  };

  /// A part's slots lie all over the child, so each rank's share of the child is sent to every rank
  /// in turn.
  void lift_from(TierId child) const {
    const TierData& own = work_.solved[child];
    const Shares shares(exchange_.all_gather(own.slots.size()));
    const auto borrow = [&](int holder, const Byte* array, int width) {
      const SlotRange all{0, shares.of(holder).size() * width};
      const Loan loan{holder, array, [&](int /*rank*/) { return all; }};
      return std::move(exchange_.borrow({&loan, 1}).front());
    };
    std::vector<Part::Source> sources;
    for (const Ranking::Child& each : ranking_.after_core_moves(work_.tier)) {
      if (each.tier == child) sources.push_back({each, {}});
    }
    for (int from = 0; from < exchange_.size(); ++from) {
      work_.budget.check();
      const Borrowed cells = borrow(from, own.cells, 1);
      const Borrowed notes = borrow(from, own.notes, planes_);
      const TierData visiting{cells.bytes, notes.bytes, shares.of(from)};
      for (Part::Source& source : sources) source.data = visiting;
      for (const auto& [number, held] : held_) held.part.lift_core_pieces(sources);
    }
  }

  void solve_step(const std::vector<unsigned>& step, std::uint64_t loose) const {
    work_.budget.check();
    for (const unsigned part : step) {
      if (held_.contains(part)) held_.at(part).part.solve_layer(loose);
    }
    const auto cells = send_to_neighbours(step, loose, &Part::Layer::cells, 1, true);
    const auto floor_hands =
        send_to_neighbours(step, loose, &Part::Layer::floor_hands, planes_, false);
    for (std::size_t i = 0; i < step.size(); ++i) {
      const Layout& layout = schedule_.layouts[step[i]];
      for (int axis = 0; axis < schedule_.axes; ++axis) {
        const auto neighbour = held_.find(step[i] ^ 1U << axis);
        if (neighbour == held_.end()) continue;
        if (neighbour->first > step[i]) {
          neighbour->second.part.update_from_emptier(loose, layout, cells[i].bytes,
                                                     floor_hands[i].bytes);
        } else {
          neighbour->second.part.update_from_fuller(loose, layout, cells[i].bytes);
        }
      }
    }
  }

  /// Lends an array of each part of the step to the ranks that hold its fuller neighbours.
  std::vector<Borrowed> send_to_neighbours(const std::vector<unsigned>& step, std::uint64_t loose,
                                           Byte* Part::Layer::*array, std::uint64_t planes,
                                           bool to_emptier_too) const {
    std::vector<Loan> loans;
    for (const unsigned part : step) {
      const auto needed_by = [=, this](int rank) {
        const bool needs = schedule_.holds_neighbour(rank, part, to_emptier_too ? ~0U : ~part);
        return SlotRange{0, needs ? planes * schedule_.layouts[part].layer_size() : 0};
      };
      const Byte* bytes = held_.contains(part) ? held_.at(part).part.layer(loose).*array : nullptr;
      loans.push_back({schedule_.holders[part], bytes, needed_by});
    }
    return exchange_.borrow(loans);
  }

  /// Where a part's group, counted over all its layers, starts in the part and in the tier.
  std::uint64_t start_in_part(const Layout& part, std::uint64_t group) const {
    const std::uint64_t groups = part.group_starts.size() - 1;
    return group / groups * part.layer_size() + part.group_starts[group % groups];
  }
  std::uint64_t start_in_tier(const Layout& part, std::uint64_t group) const {
    const std::uint64_t groups = part.group_starts.size() - 1;
    return group / groups * whole_.layer_size() +
           whole_.group_start(deposit_bits(group % groups, part.roof_sites));
  }

  /// The part's groups that belong to a share. They are consecutive, as both go by rising roof.
  SlotRange groups_in(const Layout& part, SlotRange share) const {
    const auto first_from = [&](std::uint64_t slot) {
      const boost::counting_iterator<std::uint64_t> end(layers_ * (part.group_starts.size() - 1));
      return *std::partition_point(decltype(end)(0), end, [&](std::uint64_t group) {
        return start_in_tier(part, group) < slot;
      });
    };
    return {first_from(share.first), first_from(share.end)};
  }

  /// Moves one plane of each part of the step into the shares, which have `planes` bytes a slot.
  void move_to_shares(const std::vector<unsigned>& step, const Shares& shares, Buffer Held::*array,
                      int plane, int planes, std::span<Byte> share) const {
    std::vector<Loan> loans;
    for (const unsigned part : step) {
      const auto needed_by = [&, part](int rank) {
        const Layout& layout = schedule_.layouts[part];
        const SlotRange groups = groups_in(layout, shares.of(rank));
        const std::uint64_t first = plane * layers_ * layout.layer_size();
        return SlotRange{first + start_in_part(layout, groups.first),
                         first + start_in_part(layout, groups.end)};
      };
      const Byte* bytes = held_.contains(part) ? (held_.at(part).*array).data() : nullptr;
      loans.push_back({schedule_.holders[part], bytes, needed_by});
    }
    const std::vector<Borrowed> slices = exchange_.borrow(loans);
    for (std::size_t i = 0; i < step.size() && !share.empty(); ++i) {
      scatter(schedule_.layouts[step[i]], slices[i].bytes, &share[plane], planes);
    }
  }

  /// Each cube of the part is a face of a cube of the tier. The share is still zeros there.
  void scatter(const Layout& part, const Byte* slice, Byte* share, std::size_t stride) const {
    const SlotRange groups = groups_in(part, work_.slots);
    parallel_ranges(groups.size(), 64, [&](std::uint64_t begin, std::uint64_t end) {
      for (std::uint64_t group = groups.first + begin; group < groups.first + end; ++group) {
        const Cells roof = deposit_bits(group % (part.group_starts.size() - 1), part.roof_sites);
        const Cells cube = whole_.sites & ~ranking_.roof().under(roof);
        const Cells face = cube & part.sites;
        CubeMap map;
        for (const int site : EachBit(face)) {
          const auto lower = low_bits<Cells>(site);
          map.add_axis(count_bits(face & lower), count_bits(cube & lower));
        }
        const Byte* in = slice + (start_in_part(part, group) - start_in_part(part, groups.first));
        Byte* out = share + stride * (start_in_tier(part, group) - work_.slots.first +
                                      extract_bits(part.pinned, cube));
        map.for_each_tile([&](const CubeMap::Tile& tile) {
          for (TopId top = 0; top < ranking_.tops().count_on(roof); ++top) {
            tile.max_strided(out + stride * (top << count_bits(cube)), stride,
                             in + (top << count_bits(face)), 1, 0);
          }
        });
      }
    });
  }

  const Ranking& ranking_;
  const TierWork& work_;
  Exchange& exchange_;
  int rank_;
  const Layout& whole_;
  std::uint64_t layers_;
  int planes_;
  Schedule schedule_;
  std::map<unsigned, Held> held_;
};

}  // namespace

void solve_share(const Ranking& ranking, const TierWork& work) {
  ShareSolver(ranking, work).solve();
}

}  // namespace solve::fourmi
