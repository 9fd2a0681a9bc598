// Level d finds the lanes at distance d: wins when d is odd, and losses when it is even. A level
// reads one set of planes and writes the other, so groups need no order and no locks.
//
// In both sets a row is the *winner's* state and a column the loser's. A move then keeps rows as
// rows, although the players change roles, and no plane is transposed on the way along a wire.
#include "solver/retrograde/lanes/lanes.hpp"

#include <algorithm>

#include "solver/base/buffer.hpp"
#include "solver/base/parallel.hpp"
#include "solver/bits.hpp"
#include "solver/retrograde/cells.hpp"
#include "solver/retrograde/lanes/halo.hpp"
#include "solver/retrograde/lanes/plane.hpp"

namespace solve::lanes {
namespace {

constexpr int distance_bits = 7;
constexpr std::uint32_t nodes_per_task = 1 << 14;

class FixedPoint {
 public:
  FixedPoint(const Graph& graph, const Halo& halo, std::span<std::uint8_t> cells,
             const Budget& budget)
      : graph_(graph),
        halo_(halo),
        size_(graph.group_size()),
        cells_(cells.data()),
        budget_(budget),
        unwon_(halo.groups() * size_ * sizeof(Plane)),
        lost_(unwon_.size()),
        changed_(halo.groups(), 1),
        changing_(halo.groups()) {
    for (const LaneMap& map : graph.maps) {
      win_maps_.emplace_back(map.mover, map.opponent);
      loss_maps_.emplace_back(map.opponent, map.mover);
    }
    for (int mover = 0; mover < states; ++mover) {
      for (int opponent = 0; opponent < states; ++opponent) {
        const Lane lane = graph.lanes[lane_of(mover, opponent)];
        if (lane == Lane::open) open_.set(mover, opponent);
        if (lane != Lane::unused) used_.set(mover, opponent);
      }
    }
    open_as_loser_ = open_;
    open_as_loser_.transpose();
  }

  void run() {
    each_group([&](auto /*path*/, std::uint64_t group, Plane* /*sums*/) { begin(group); });
    halo_.refresh(changed_, unwon_.bytes());
    bool found = halo_.refresh(changed_, lost_.bytes());
    for (int distance = 1; found; ++distance) {
      budget_.report("distance", distance, 0);
      each_group([&](auto path, std::uint64_t group, Plane* sums) {
        changing_[group] = distance % 2 == 1 ? find_wins<path()>(group, distance, sums)
                                             : find_losses<path()>(group, distance, sums);
      });
      changed_.swap(changing_);
      found = halo_.refresh(changed_, (distance % 2 == 1 ? unwon_ : lost_).bytes());
    }
    each_group([&](auto /*path*/, std::uint64_t group, Plane* sums) { write_cells(group, sums); });
  }

 private:
  template <class Work>
  void each_group(const Work& work) {
    const std::uint64_t grain = std::max(1U, nodes_per_task / size_);
    parallel_ranges(graph_.groups(), grain, [&](std::uint64_t first, std::uint64_t end) {
      budget_.check();
      std::vector<Plane> scratch(size_ * distance_bits);
      on_best_cpu_path([&](auto path) {
        for (std::uint64_t group = first; group < end; ++group) work(path, group, scratch.data());
      });
    });
  }

  Plane* unwon(std::uint64_t group) const { return unwon_.as<Plane>().data() + group * size_; }
  Plane* lost(std::uint64_t group) const { return lost_.as<Plane>().data() + group * size_; }

  // Until the end, a group's cells hold its halved distances as bit planes, [bit][node], with the
  // mover's state as the row. A level then writes to two or three planes of a node, not to eight.
  Plane* distances(std::uint64_t group) const {
    return reinterpret_cast<Plane*>(cells_ + group * size_ * lane_count);
  }

  void record(std::uint64_t group, std::uint32_t node, const Plane& fresh, int distance) const {
    if (distance > max_narrow_distance) throw_distance_overflow();
    const unsigned code = distance / 2 + (distance % 2 == 0 ? 1 : 0);
    for (const int place : EachBit(code)) distances(group)[place * size_ + node].bits |= fresh.bits;
  }

  void begin(std::uint64_t group) const {
    for (std::uint32_t node = 0; node < size_; ++node) {
      Plane over = used_;
      if (graph_.finished[group * size_ + node] == 0) over.bits &= ~open_.bits;
      record(group, node, over, 0);
      over.transpose();
      lost(group)[node] = over;
      unwon(group)[node] = used_;
    }
  }

  // Turns the sums by wire start into sums over each node's legal moves.
  void share_within_families(Plane* sums) const {
    const std::uint32_t families = graph_.families;
    Plane* earlier = sums + size_;
    for (std::uint32_t family = 0; family < families; ++family) {
      Plane running = sums[family];
      for (std::uint32_t node = families + family; node < size_; node += families) {
        earlier[node] = running;
        running.bits |= sums[node].bits;
      }
      sums[family] = running;
      Plane later{};
      for (std::uint32_t node = size_ - families + family; node >= families; node -= families) {
        const Plane own = sums[node];
        sums[node].bits = earlier[node].bits | later.bits;
        later.bits |= own.bits;
      }
    }
  }

  bool has_changed_target(std::uint64_t group) const {
    return std::ranges::any_of(graph_.links_of(group),
                               [&](const Link& link) { return changed_[link.target] != 0; });
  }

  template <CpuPath Path>
  bool find_wins(std::uint64_t group, int distance, Plane* sums) const {
    if (!has_changed_target(group)) return false;
    std::fill_n(sums, size_, Plane{});
    for (const Link& link : graph_.links_of(group)) {
      if (changed_[link.target] == 0) continue;
      win_maps_[link.map].pull<Path>(graph_.wirings[link.wiring], lost(link.target), sums);
    }
    share_within_families(sums);
    bool found = false;
    Plane* planes = unwon(group);
    for (std::uint32_t node = 0; node < size_; ++node) {
      const Plane fresh{sums[node].bits & planes[node].bits & open_.bits};
      if (!fresh.any() || graph_.finished[group * size_ + node] != 0) continue;
      planes[node].bits &= ~fresh.bits;
      record(group, node, fresh, distance);
      found = true;
    }
    return found;
  }

  template <CpuPath Path>
  bool find_losses(std::uint64_t group, int distance, Plane* escapes) const {
    if (!has_changed_target(group)) return false;
    std::fill_n(escapes, size_, Plane{});
    for (const Link& link : graph_.links_of(group)) {
      loss_maps_[link.map].pull<Path>(graph_.wirings[link.wiring], unwon(link.target), escapes);
    }
    share_within_families(escapes);
    bool found = false;
    Plane* planes = lost(group);
    for (std::uint32_t node = 0; node < size_; ++node) {
      Plane fresh{open_as_loser_.bits & ~(escapes[node].bits | planes[node].bits)};
      if (!fresh.any()) continue;
      planes[node].bits |= fresh.bits;
      fresh.transpose();
      record(group, node, fresh, distance);
      found = true;
    }
    return found;
  }

  // A win's cell is the complement of its code, and a draw's is the top bit alone.
  void write_cells(std::uint64_t group, Plane* copy) const {
    std::copy_n(distances(group), size_ * distance_bits, copy);
    for (std::uint32_t node = 0; node < size_; ++node) {
      const Plane won{used_.bits & ~unwon(group)[node].bits};
      std::array<Plane, 8> planes;
      for (int place = 0; place < distance_bits; ++place) {
        planes[place].bits = copy[place * size_ + node].bits ^ won.bits;
      }
      Plane& top = planes.back();
      top = lost(group)[node];
      top.transpose();
      top.bits = used_.bits & ~top.bits;
      planes_to_cells(planes, cells_ + (group * size_ + node) * lane_count);
    }
  }

  Plane open_{};
  Plane open_as_loser_{};
  Plane used_{};
  const Graph& graph_;
  const Halo& halo_;
  std::uint32_t size_;
  std::uint8_t* cells_;
  const Budget& budget_;
  std::vector<PlaneMap> win_maps_;
  std::vector<PlaneMap> loss_maps_;
  Buffer unwon_;
  Buffer lost_;
  // By group: whether the last level found anything there, and whether this one has.
  std::vector<std::uint8_t> changed_;
  std::vector<std::uint8_t> changing_;
};

}  // namespace

void solve(Graph graph, std::span<std::uint8_t> cells, const Budget& budget, Exchange& exchange) {
  const Halo halo(graph, exchange);
  FixedPoint(graph, halo, cells, budget).run();
}

}  // namespace solve::lanes
