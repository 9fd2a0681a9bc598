#include "solver/odds/iteration.hpp"

#include <fmt/format.h>

#include "solver/base/parallel.hpp"
#include "solver/base/prefetch.hpp"
#include "solver/odds/end_components.hpp"

namespace solve::odds {
namespace {

/// A large component is swept in waves. Threads back up one wave from the bounds as they stood
/// before it, so that the result does not depend on which thread comes first.
constexpr std::size_t task_nodes = 1024;
constexpr std::size_t least_parallel_nodes = 32 * task_nodes;
constexpr std::size_t most_waves = 128;
constexpr int sweeps_between_deflations = 32;
/// Moves are pruned each time that the width has fallen by this factor.
constexpr double fall_between_prunings = 8;

/// The root is solved last. So that a stopped run has something to show, a first pass over the game
/// gives each component only so many sweeps, which for most games is all that they need.
constexpr std::uint64_t most_first_sweeps = 256;
/// A game that is one part can be passed over again at no cost, so its first pass is a rough one.
constexpr double rough_precision = 0.02;

struct Pass {
  /// The width that it aims for, as a payoff.
  double width;
  bool is_first;
};

class Iteration {
 public:
  /// `left` counts the positions of this part and of all later ones.
  Iteration(Part& part, Pass pass, Node left, Node total, const Budget& budget)
      : part_(part),
        pass_(pass),
        left_(left),
        total_(total),
        budget_(budget),
        deflater_(part, budget) {}

  void run() {
    const Components& components = part_.components();
    for (Node exit = part_.size(); exit < part_.node_count(); ++exit) {
      widest_so_far_ = std::max(widest_so_far_, width_of(part_[exit]));
    }
    for (std::uint32_t component = 0; component < components.count(); ++component) {
      const std::span<const Node> nodes = components.nodes(component);
      const double width = part_.has_cycle(component) ? solve(component) : sweep(nodes).width;
      widest_so_far_ = std::max(widest_so_far_, width);
      left_ -= nodes.size();
    }
  }

 private:
  struct Swept {
    void add(Swept other) {
      width = std::max(width, other.width);
      has_changed |= other.has_changed;
    }

    double width = 0;
    bool has_changed = false;
  };

  void count_work(std::size_t nodes) {
    work_ += nodes;
    if (work_ < 16 * task_nodes) return;
    work_ = 0;
    budget_.check();
    budget_.report(pass_.is_first ? "finding the odds" : "narrowing the odds", total_ - left_,
                   total_);
  }

  Swept lower(Node node, Bounds bounds) {
    const Bounds old = part_[node];
    const Bounds own = part_[node] = narrower(old, bounds);
    return {width_of(own), own != old};
  }

  /// A position's moves lead far apart. While it reads one entry, it asks for the bounds that a
  /// later one leads to, so that many cache misses overlap.
  template <bool CountsTurns>
  void back_up_together(std::span<const Node> nodes, Bounds* out) const {
    const auto fetch = [&](const Entry* entry) {
      prefetch_memory(&part_[entry->target_or_zero()]);
    };
    const Entry* first = part_.entries(nodes.back()).data();
    for (std::size_t i = 0; i < Part::entries_ahead; ++i) fetch(first + i);
    for (std::size_t i = nodes.size(); i-- > 0;) {
      const Entries entries = part_.entries(nodes[i]);
      fetch(entries.data() + Part::entries_ahead - 1);
      out[i] = part_.backed_up<CountsTurns>(
          entries, [&](const Entry* entry) { fetch(entry + Part::entries_ahead); });
    }
  }

  Swept sweep_wave(std::span<const Node> wave) {
    wave_.resize(wave.size());
    std::vector<Swept> tasks((wave.size() + task_nodes - 1) / task_nodes);
    parallel_ranges(wave.size(), task_nodes, [&](std::uint64_t begin, std::uint64_t end) {
      const auto nodes = wave.subspan(begin, end - begin);
      if (part_.counts_turns()) return back_up_together<true>(nodes, &wave_[begin]);
      back_up_together<false>(nodes, &wave_[begin]);
    });
    parallel_ranges(wave.size(), 8 * task_nodes, [&](std::uint64_t begin, std::uint64_t end) {
      Swept swept;
      for (std::size_t i = begin; i < end; ++i) swept.add(lower(wave[i], wave_[i]));
      tasks[begin / task_nodes] = swept;
    });
    Swept swept;
    for (const Swept task : tasks) swept.add(task);
    return swept;
  }

  Swept sweep(std::span<const Node> nodes) {
    Swept swept;
    if (nodes.size() < least_parallel_nodes) {
      for (const Node node : nodes) swept.add(lower(node, part_.backed_up(part_.entries(node))));
      count_work(nodes.size());
      return swept;
    }
    const std::size_t size = (nodes.size() / most_waves / task_nodes / 2 + 1) * 2 * task_nodes;
    for (std::size_t first = 0; first < nodes.size(); first += size) {
      swept.add(sweep_wave(nodes.subspan(first, std::min(size, nodes.size() - first))));
      count_work(size);
    }
    return swept;
  }

  /// Whether it is worth doing again.
  bool prune(std::span<const Node> nodes) {
    std::atomic<std::uint64_t> spare = 0;
    parallel_ranges(nodes.size(), task_nodes, [&](std::uint64_t begin, std::uint64_t end) {
      if (begin != 0) budget_.check();
      spare += part_.prune(nodes.subspan(begin, end - begin));
    });
    return spare > nodes.size() / 8;
  }

  /// No narrower than its widest exit, which is as near as a component's bounds may ever come.
  double inherited_width(std::uint32_t component) const {
    const std::span<const Node> nodes = part_.components().nodes(component);
    if (nodes.size() >= least_parallel_nodes) return widest_so_far_;
    double widest = 0;
    for (const Node node : nodes) {
      for (const Entry entry : part_.entries(node)) {
        if (!entry.is_move() || part_.is_in(entry.target(), component)) continue;
        widest = std::max(widest, width_of(part_[entry.target()]));
      }
    }
    return widest;
  }

  /// Backing up never makes an infinite number of turns finite in a cycle. So this counts up from
  /// zero, with one turn too many at each step. Once a sweep adds less than that to every count,
  /// a true step lowers them all, which proves that they are upper bounds.
  void bound_turns(std::span<const Node> component) {
    std::vector<Node> nodes;
    std::ranges::copy_if(component, std::back_inserter(nodes), [&](Node node) {
      return !part_.is_hopeless(node) && part_[node][opponent] == infinity;
    });
    for (const Node node : nodes) part_[node][opponent] = 0;
    try {
      for (double most_added = 1; std::exchange(most_added, 0) > 0.5;) {
        for (const Node node : nodes) {
          const double turns = part_.backed_up(part_.entries(node))[opponent] + 1;
          most_added = std::max(most_added, turns - std::exchange(part_[node][opponent], turns));
          count_work(1);
        }
      }
    } catch (...) {
      for (const Node node : nodes) part_[node][opponent] = infinity;
      throw;
    }
  }

  /// Returns the width that is left.
  double solve(std::uint32_t component) {
    const std::span<const Node> nodes = part_.components().nodes(component);
    if (part_.counts_turns()) bound_turns(nodes);
    // Each component adds a share of the width that is still allowed, and a large one may add more,
    // since its sweeps cost more. A tenth is left for rounding.
    const double inherited = inherited_width(component);
    const double share = std::max(1.0 / 64, static_cast<double>(nodes.size()) / left_ * 0.75);
    const bool is_out_of_reach = pass_.is_first && inherited > pass_.width;
    const double allowed = is_out_of_reach ? inherited / 4 : 0.9 * pass_.width - inherited;
    const double target = inherited + std::max(0.0, allowed) * share;
    double earlier_width = infinity;
    double pruning_width = part_.counts_turns() ? 1 : width_of(part_.widest()) / 32;
    for (std::uint64_t sweeps = 1;; ++sweeps) {
      const Swept swept = sweep(nodes);
      if (swept.width <= target || (pass_.is_first && sweeps == most_first_sweeps))
        return swept.width;
      if (!swept.has_changed && !deflater_.deflate(component)) return swept.width;
      if (swept.width < pruning_width && swept.width > 16 * target) {
        pruning_width = prune(nodes) ? swept.width / fall_between_prunings : 0;
      }
      if (sweeps % sweeps_between_deflations != 0) continue;
      if (swept.width > std::exchange(earlier_width, swept.width) / 2) deflater_.deflate(component);
    }
  }

  Part& part_;
  Pass pass_;
  Node left_;
  Node total_;
  const Budget& budget_;
  Deflater deflater_;
  /// Among the exits and the components that have been solved.
  double widest_so_far_ = 0;
  std::vector<Bounds> wave_;
  std::size_t work_ = 0;
};

void mark_hopeless(Part& part, const OddsTable& table, const Budget& budget) {
  if (part.goal() == Goal::win) return;
  const std::vector<bool> is_unsure = unsure_to_end(part, budget);
  for (const Node node : part.components().order) {
    if (!is_unsure[node]) continue;
    if (part.is_for_score()) {
      throw EndlessGame(
          fmt::format("the game can never end from the position \"{}\", so it has no score there",
                      table.game().format(table.position(part.node_in_table(node)))));
    }
    part[node] = {-infinity, infinity};
  }
}

void solve_part(Part& part, OddsTable& table, Pass pass, Node left, const Budget& budget) {
  try {
    Iteration(part, pass, left, table.size(), budget).run();
  } catch (const Stopped&) {
    part.store_in(table);
    throw;
  }
  part.store_in(table);
}

}  // namespace

bool is_within(const OddsTable& table, double precision) {
  for (Node node = 0; node < table.size(); ++node) {
    const Interval odds = interval_of(table[node], table.goal());
    if (!table.is_hopeless(node) && odds.high - odds.low > precision) return false;
  }
  return true;
}

bool narrow(OddsTable& table, double precision, Node part_size, const Budget& budget) {
  // A chance of 0 to 1 is held as a payoff of -1 to 1.
  const double unit = table.goal() == Goal::win ? 2 : 1;
  const Pass last{precision * unit, false};
  const auto pass_over_parts = [&](Pass pass) {
    // Equal scores make even the widest bounds narrow, but the game may still have no end.
    const auto is_narrow = [&](Node node) {
      return width_of(table[node]) <= pass.width / 2 && table[node] != table.widest();
    };
    for (PartFinder finder(table, is_narrow, part_size, budget); finder.left() > 0;) {
      Part part = finder.next();
      mark_hopeless(part, table, budget);
      const Node left = finder.left() + part.size();
      if (table.size() <= part_size) {
        solve_part(part, table, {rough_precision * unit, true}, left, budget);
        solve_part(part, table, last, left, budget);
      } else {
        solve_part(part, table, pass, left, budget);
      }
    }
  };
  try {
    pass_over_parts({last.width, true});
    if (table.size() > part_size && !is_within(table, precision)) pass_over_parts(last);
  } catch (const Stopped&) {
    return false;
  }
  return true;
}

}  // namespace solve::odds
