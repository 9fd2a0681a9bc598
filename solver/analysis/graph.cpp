#include "solver/analysis/graph.hpp"

#include <limits>

#include <boost/unordered/unordered_flat_set.hpp>
#include <fmt/format.h>

#include "solver/parallel.hpp"
#include "solver/text.hpp"

namespace solve {
namespace {

constexpr NodeId unseen = std::numeric_limits<NodeId>::max();
/// A state, its place in the set and in the list of moves, and room for the vectors to double.
constexpr std::uint64_t bytes_a_node = 2 * (sizeof(State) + 16);
constexpr std::uint64_t batch = 512;
constexpr std::uint64_t grain = 32;

/// Hashes and compares nodes by their states, reading only the words that the game uses.
struct ByState {
  using is_transparent = void;
  using is_avalanching = void;

  const std::vector<State>* states;
  std::size_t words;

  const State& of(const State& state) const { return state; }
  const State& of(NodeId node) const { return (*states)[node]; }

  template <class A>
  std::size_t operator()(const A& a) const {
    return hash_words({of(a).words.data(), words});
  }
  template <class A, class B>
  bool operator()(const A& a, const B& b) const {
    for (std::size_t i = 0; i < words; ++i) {
      if (of(a).words[i] != of(b).words[i]) return false;
    }
    return true;
  }
};

/// What one task found, in the order of its nodes and their moves.
struct Found {
  std::vector<std::uint32_t> move_counts;
  std::vector<NodeId> targets;
  std::vector<State> unseen_states;
};

void list_next(const AnyGame& game, const State& from, const PositionGraph::Walk& walk,
               std::vector<State>& next) {
  if (walk.up_to_symmetry) {
    game.successor_classes(from, next);
  } else {
    std::vector<Successor> successors;
    game.successors(from, successors);
    next.clear();
    for (const Successor& one : successors) next.push_back(one.next);
  }
  if (walk.prune) walk.prune(from, next);
}

void require_bytes(double bytes, std::uint64_t positions, const Budget& budget) {
  if (bytes <= static_cast<double>(budget.memory) && positions < unseen / 2) return;
  throw ResourceError(fmt::format(
      "this visits real positions, {} or more, which need at least {} of memory, and {} is "
      "allowed; raise --memory, or choose smaller rules",
      grouped(positions), in_bytes(bytes), in_bytes(static_cast<double>(budget.memory))));
}

}  // namespace

void PositionGraph::require_room(std::uint64_t positions, const Budget& budget) {
  require_bytes(static_cast<double>(positions) * bytes_a_node, positions, budget);
}

// Threads expand a batch and look its successors up, while nothing changes. One thread then adds
// the new ones, so the numbering is the same at any thread count.
PositionGraph::PositionGraph(const AnyGame& game, const State& root, const Walk& walk,
                             const Budget& budget)
    : states_{walk.up_to_symmetry ? game.least_image(root) : root} {
  const ByState by_state{&states_, (game.position_bytes() + 7) / 8};
  boost::unordered_flat_set<NodeId, ByState, ByState> nodes({0}, 0, by_state, by_state);
  std::vector<Found> found(batch / grain);
  for (std::uint64_t done = 0; done < states_.size();) {
    const std::uint64_t count = std::min(batch, states_.size() - done);
    parallel_ranges(count, grain, [&](std::uint64_t begin, std::uint64_t end) {
      Found& own = found[begin / grain];
      std::vector<State> next;
      for (std::uint64_t node = done + begin; node < done + end; ++node) {
        list_next(game, states_[node], walk, next);
        own.move_counts.push_back(next.size());
        for (const State& state : next) {
          const auto known = nodes.find(state);
          own.targets.push_back(known == nodes.end() ? unseen : *known);
          if (known == nodes.end()) own.unseen_states.push_back(state);
        }
      }
    });
    for (Found& own : found) {
      auto state = own.unseen_states.begin();
      for (NodeId& target : own.targets) {
        if (target != unseen) continue;
        states_.push_back(*state++);
        const auto [place, added] = nodes.insert(size() - 1);
        if (!added) states_.pop_back();
        target = *place;
      }
      if (walk.keep_moves) {
        targets_.insert(targets_.end(), own.targets.begin(), own.targets.end());
        for (const auto moves : own.move_counts) first_move_.push_back(first_move_.back() + moves);
      }
      own.move_counts.clear();
      own.targets.clear();
      own.unseen_states.clear();
    }
    done += count;
    require_bytes(static_cast<double>(size() * bytes_a_node + 2 * targets_.size() * sizeof(NodeId)),
                  size(), budget);
    budget.check();
    budget.report("visiting positions", done, 0);
  }
}

std::optional<std::vector<NodeId>> PositionGraph::ends_first() const {
  enum class Mark : std::uint8_t { fresh, on_path, finished };
  std::vector<Mark> marks(size(), Mark::fresh);
  std::vector<NodeId> order;
  std::vector<std::pair<NodeId, std::uint64_t>> path = {{0, 0}};
  marks[0] = Mark::on_path;
  while (!path.empty()) {
    auto& [node, move] = path.back();
    while (move < first_move_[node + 1] && marks[targets_[move]] == Mark::finished) ++move;
    if (move == first_move_[node + 1]) {
      marks[node] = Mark::finished;
      order.push_back(node);
      path.pop_back();
      continue;
    }
    const NodeId next = targets_[move];
    if (marks[next] == Mark::on_path) return std::nullopt;
    marks[next] = Mark::on_path;
    path.emplace_back(next, first_move_[next]);
  }
  return order;
}

}  // namespace solve
