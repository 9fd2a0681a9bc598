// Ranks cut a tier into parts by the pieces on a few sites of its floor, and each holds some parts.
// A part depends only on those with one pinned piece less, and its base hands on those with one
// more. At the end the parts are put back in the ranking's order, as shares.
#include "games/fourmi/engines/spread.hpp"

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

/// A part's number is its pinned pieces, packed to the fixed sites. Every rank makes the same one.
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
        cluster_(work.cluster),
        rank_(cluster_.rank()),
        whole_(ranking.layout(work.tier)),
        layers_(ranking.layer_count(work.tier)),
        schedule_(ranking, work.tier, cluster_.size()) {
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
    const Shares shares(cluster_.gather(work_.slots.size()));
    for (const std::vector<unsigned>& step : schedule_.steps) {
      hand_over(step, shares, &Held::cells, work_.cells);
      hand_over(step, shares, &Held::notes, work_.notes);
      for (const unsigned part : step) held_.erase(part);
    }
  }

 private:
  using Byte = Part::Byte;

  struct Held {
    Held(const Ranking& ranking, const Layout& layout, std::uint64_t layers, const Budget& budget)
        : cells(layers * layout.layer_size()),
          notes(cells.size()),
          part(ranking, layout, cells.bytes(), notes.bytes(), budget) {}

    Buffer cells;
    Buffer notes;
    Part part;
  };

  /// A part's slots lie all over the child, so each rank's share of it visits every rank in turn.
  void lift_from(TierId child) const {
    const TierData& own = work_.solved[child];
    const Shares shares(cluster_.gather(own.slots.size()));
    const Buffer cells(shares.largest());
    const Buffer notes(shares.largest());
    const auto copy = [&](int from, const Byte* source, const Buffer& target) {
      cluster_.broadcast(from, std::as_bytes(std::span(source, own.slots.size())),
                         std::as_writable_bytes(target.bytes().first(shares.of(from).size())));
      return from == rank_ ? source : target.data();
    };
    std::vector<Part::Source> sources;
    for (const Ranking::Child& each : ranking_.after_core_moves(work_.tier)) {
      if (each.tier == child) sources.push_back({each, {}});
    }
    for (int from = 0; from < cluster_.size(); ++from) {
      work_.budget.check();
      const TierData visiting{copy(from, own.cells, cells), copy(from, own.notes, notes),
                              shares.of(from)};
      for (Part::Source& source : sources) source.data = visiting;
      for (const auto& [number, held] : held_) held.part.lift_core_pieces(sources);
    }
  }

  void solve_step(const std::vector<unsigned>& step, std::uint64_t loose) const {
    work_.budget.check();
    for (const unsigned part : step) {
      if (held_.contains(part)) held_.at(part).part.solve_layer(loose);
    }
    const auto cells = pass_on(step, loose, &Part::Layer::cells, true);
    const auto floor_hands = pass_on(step, loose, &Part::Layer::floor_hands, false);
    for (std::size_t i = 0; i < step.size(); ++i) {
      const Layout& layout = schedule_.layouts[step[i]];
      for (int axis = 0; axis < schedule_.axes; ++axis) {
        const auto neighbour = held_.find(step[i] ^ 1U << axis);
        if (neighbour == held_.end()) continue;
        if (neighbour->first > step[i]) {
          neighbour->second.part.learn_from_emptier(loose, layout, cells[i].data,
                                                    floor_hands[i].data);
        } else {
          neighbour->second.part.learn_from_fuller(loose, layout, cells[i].data);
        }
      }
    }
  }

  /// Null on a rank that has no need of it.
  struct Passed {
    const Byte* data = nullptr;
    Buffer copy;
  };

  /// Gives an array of each part of the step to the ranks that hold its fuller neighbours.
  std::vector<Passed> pass_on(const std::vector<unsigned>& step, std::uint64_t loose,
                              Byte* Part::Layer::*array, bool to_emptier_too) const {
    std::vector<Passed> passed(step.size());
    Cluster::Outgoing out(cluster_.size());
    Cluster::Incoming in(cluster_.size());
    for (std::size_t i = 0; i < step.size(); ++i) {
      const unsigned part = step[i];
      const unsigned along = to_emptier_too ? ~0U : ~part;
      const std::size_t size = schedule_.layouts[part].layer_size();
      if (held_.contains(part)) {
        passed[i].data = held_.at(part).part.layer(loose).*array;
        for (int other = 0; other < cluster_.size(); ++other) {
          if (other == rank_ || !schedule_.holds_neighbour(other, part, along)) continue;
          out[other] = std::as_bytes(std::span(passed[i].data, size));
        }
      } else if (schedule_.holds_neighbour(rank_, part, along)) {
        passed[i].copy = Buffer(size);
        passed[i].data = passed[i].copy.data();
        in[schedule_.holders[part]] = std::as_writable_bytes(passed[i].copy.bytes());
      }
    }
    cluster_.trade(out, in);
    return passed;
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

  /// Moves an array of each part of the step into the shares.
  void hand_over(const std::vector<unsigned>& step, const Shares& shares, Buffer Held::*array,
                 std::span<Byte> share) const {
    const auto slice = [&](unsigned part, int rank) {
      const Layout& layout = schedule_.layouts[part];
      const SlotRange groups = groups_in(layout, shares.of(rank));
      return SlotRange{start_in_part(layout, groups.first), start_in_part(layout, groups.end)};
    };
    std::vector<Passed> passed(step.size());
    Cluster::Outgoing out(cluster_.size());
    Cluster::Incoming in(cluster_.size());
    for (std::size_t i = 0; i < step.size(); ++i) {
      if (!held_.contains(step[i])) {
        passed[i].copy = Buffer(slice(step[i], rank_).size());
        passed[i].data = passed[i].copy.data();
        in[schedule_.holders[step[i]]] = std::as_writable_bytes(passed[i].copy.bytes());
        continue;
      }
      for (int other = 0; other < cluster_.size(); ++other) {
        const SlotRange slots = slice(step[i], other);
        const auto bytes = (held_.at(step[i]).*array).bytes().subspan(slots.first, slots.size());
        if (other == rank_) {
          passed[i].data = bytes.data();
        } else {
          out[other] = std::as_bytes(bytes);
        }
      }
    }
    cluster_.trade(out, in);
    for (std::size_t i = 0; i < step.size(); ++i) {
      scatter(schedule_.layouts[step[i]], passed[i].data, share);
    }
  }

  /// Each cube of the part is a face of a cube of the tier. The share is still zeros there.
  void scatter(const Layout& part, const Byte* slice, std::span<Byte> share) const {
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
        Byte* out = &share[start_in_tier(part, group) - work_.slots.first +
                           extract_bits(part.pinned, cube)];
        map.for_each_tile([&](const CubeMap::Tile& tile) {
          for (TopId top = 0; top < ranking_.tops().count_on(roof); ++top) {
            tile.raise(out + (top << count_bits(cube)), in + (top << count_bits(face)), 0);
          }
        });
      }
    });
  }

  const Ranking& ranking_;
  const TierWork& work_;
  Cluster& cluster_;
  int rank_;
  const Layout& whole_;
  std::uint64_t layers_;
  Schedule schedule_;
  std::map<unsigned, Held> held_;
};

}  // namespace

void solve_share(const Ranking& ranking, const TierWork& work) {
  ShareSolver(ranking, work).solve();
}

}  // namespace solve::fourmi
