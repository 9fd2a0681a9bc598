#include "solver/odds/iteration.hpp"

#include "solver/base/parallel.hpp"
#include "solver/base/prefetch.hpp"
#include "solver/odds/end_components.hpp"

namespace solve::odds {
namespace {

/// A large component is swept in waves. Threads back up one wave from the bounds as they stood
/// before it, so that the result does not depend on which thread comes first.
constexpr std::size_t wave_nodes = 2048;
constexpr std::size_t least_parallel_nodes = 16 * wave_nodes;
constexpr int sweeps_between_deflations = 32;
/// The share of the width that is still allowed which one component may add to that of its exits.
constexpr double component_share = 1.0 / 64;
/// The root is solved last. So a rough pass comes first, and a stopped run has something to show.
constexpr double rough_precision = 1e-2;

double width_of(Bounds bounds) {
  return bounds[mover] == -infinity ? 0 : bounds[mover] + bounds[opponent];
}

class Iteration {
 public:
  Iteration(OddsTable& table, const Budget& budget)
      : table_(table), graph_(table.graph()), budget_(budget), deflater_(table, budget) {}

  void run(double width) {
    const Components& components = graph_.components();
    for (std::uint32_t component = 0; component < components.count(); ++component) {
      done_ = components.starts[component];
      if (graph_.has_cycle(component)) {
        solve(component, width);
      } else {
        sweep(components.nodes(component));
      }
    }
  }

 private:
  struct Swept {
    double width = 0;
    bool has_changed = false;
  };

  void count_work(std::size_t nodes) {
    work_ += nodes;
    if (work_ < 8 * wave_nodes) return;
    work_ = 0;
    budget_.check();
    budget_.report("narrowing the odds", done_, graph_.size());
  }

  void lower(Node node, Bounds bounds, Swept& swept) {
    Bounds& own = table_[node];
    swept.has_changed |= bounds[0] < own[0] || bounds[1] < own[1];
    own = {std::min(own[0], bounds[0]), std::min(own[1], bounds[1])};
    swept.width = std::max(swept.width, width_of(own));
  }

  /// A component's nodes lie far apart. Each pass asks for what the next one reads, so that the
  /// cache misses of many nodes overlap.
  void back_up_together(std::span<const Node> nodes, Bounds* out) const {
    for (const Node node : nodes) {
      const Entries entries = graph_.entries(node);
      prefetch_memory(&entries.back());
      prefetch_memory(&table_[node]);
    }
    for (const Node node : nodes) {
      for (const Entry entry : graph_.entries(node)) {
        prefetch_memory(&table_[entry.is_move() ? entry.target() : node]);
      }
    }
    for (const Node node : nodes) *out++ = table_.backed_up(node);
  }

  Swept sweep(std::span<const Node> nodes) {
    Swept swept;
    if (nodes.size() < least_parallel_nodes) {
      for (const Node node : nodes) lower(node, table_.backed_up(node), swept);
      count_work(nodes.size());
      return swept;
    }
    for (std::size_t first = 0; first < nodes.size(); first += wave_nodes) {
      const auto wave = nodes.subspan(first, std::min(wave_nodes, nodes.size() - first));
      parallel_ranges(wave.size(), wave_nodes / 8, [&](std::uint64_t begin, std::uint64_t end) {
        back_up_together(wave.subspan(begin, end - begin), &wave_[begin]);
      });
      for (std::size_t i = 0; i < wave.size(); ++i) lower(wave[i], wave_[i], swept);
      count_work(wave.size());
    }
    return swept;
  }

  double widest_exit(std::uint32_t component) const {
    double widest = 0;
    for (const Node node : graph_.components().nodes(component)) {
      for (const Entry entry : graph_.entries(node)) {
        if (!entry.is_move() || graph_.components().number[entry.target()] == component) continue;
        widest = std::max(widest, width_of(table_[entry.target()]));
      }
    }
    return widest;
  }

  /// Backing up never makes an infinite number of turns finite in a cycle. So this counts up from
  /// zero, with one turn too many at each step. Once a sweep adds less than that to every count,
  /// a true step lowers them all, which proves that they are upper bounds.
  void bound_turns(std::span<const Node> component) {
    std::vector<Node> nodes;
    std::ranges::copy_if(component, std::back_inserter(nodes),
                         [&](Node node) { return !table_.is_hopeless(node); });
    if (std::ranges::none_of(nodes,
                             [&](Node node) { return table_[node][opponent] == infinity; })) {
      return;
    }
    for (const Node node : nodes) table_[node][opponent] = 0;
    try {
      for (double most_added = 1; std::exchange(most_added, 0) > 0.5;) {
        for (const Node node : nodes) {
          const double turns = table_.backed_up(node)[opponent] + 1;
          most_added = std::max(most_added, turns - std::exchange(table_[node][opponent], turns));
          count_work(1);
        }
      }
    } catch (...) {
      for (const Node node : nodes) table_[node][opponent] = infinity;
      throw;
    }
  }

  void solve(std::uint32_t component, double width) {
    const std::span<const Node> nodes = graph_.components().nodes(component);
    if (table_.counts_turns()) bound_turns(nodes);
    const double inherited = widest_exit(component);
    // The other half of the width is left for rounding.
    const double target = inherited + std::max(0.0, width / 2 - inherited) * component_share;
    double earlier_width = infinity;
    for (std::uint64_t sweeps = 1;; ++sweeps) {
      const Swept swept = sweep(nodes);
      if (swept.width <= target) return;
      if (!swept.has_changed && !deflater_.deflate(component)) return;
      if (sweeps % sweeps_between_deflations != 0) continue;
      if (swept.width > std::exchange(earlier_width, swept.width) / 2) deflater_.deflate(component);
    }
  }

  OddsTable& table_;
  const ChanceGraph& graph_;
  const Budget& budget_;
  Deflater deflater_;
  std::vector<Bounds> wave_ = std::vector<Bounds>(wave_nodes);
  std::size_t work_ = 0;
  std::uint64_t done_ = 0;
};

}  // namespace

bool narrow(OddsTable& table, double precision, const Budget& budget) {
  // A chance of 0 to 1 is held as a payoff of -1 to 1.
  const double unit = table.goal() == Goal::win ? 2 : 1;
  Iteration iteration(table, budget);
  try {
    if (precision < rough_precision) iteration.run(rough_precision * unit);
    iteration.run(precision * unit);
  } catch (const Stopped&) {
    return false;
  }
  return true;
}

}  // namespace solve::odds
