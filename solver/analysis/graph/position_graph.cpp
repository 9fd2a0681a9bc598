#include "solver/analysis/graph/position_graph.hpp"

#include <limits>

#include <boost/unordered/unordered_flat_set.hpp>
#include <fmt/format.h>

#include "solver/base/memory.hpp"
#include "solver/base/parallel.hpp"
#include "solver/model/game_engines.hpp"
#include "solver/text.hpp"

namespace solve {
namespace {

constexpr NodeId unseen = std::numeric_limits<NodeId>::max();
/// A state, its place in the set and in the list of moves, and room for the vectors to double.
constexpr std::uint64_t bytes_a_node = 2 * (sizeof(State) + 16);
constexpr std::uint64_t batch = 512;
constexpr std::uint64_t grain = 32;

using Words = std::vector<std::uint64_t>;

/// Hashes and compares nodes by their states' words.
struct ByState {
  using is_transparent = void;
  using is_avalanching = void;

  const Words* all;
  std::size_t width;

  const std::uint64_t* of(const std::uint64_t* state) const { return state; }
  const std::uint64_t* of(NodeId node) const { return all->data() + node * width; }

  template <class A>
  std::size_t operator()(A a) const {
    // Most positions are one word, and then both loops fold away.
    return width == 1 ? hash_words({of(a), 1}) : hash_words({of(a), width});
  }
  template <class A, class B>
  bool operator()(A a, B b) const {
    if (width == 1) return *of(a) == *of(b);
    for (std::size_t i = 0; i < width; ++i) {
      if (of(a)[i] != of(b)[i]) return false;
    }
    return true;
  }
};

/// What one task found, in the order of its nodes and their moves. Tasks share no cache line.
struct alignas(64) Found {
  std::vector<std::uint32_t> move_counts;
  std::vector<NodeId> targets;
  Words next;
  std::vector<Turn> turns;
  std::vector<std::uint32_t> unseen_moves;
};

void append(const State& state, std::size_t width, Words& words) {
  words.insert(words.end(), state.words.data(), state.words.data() + width);
}

void append_next(const AnyGame& game, const State& from, const PositionGraph::Walk& walk,
                 std::size_t width, Found& found) {
  if (walk.up_to_symmetry && !game.has_extra_turns())
    return game.engines().successor_classes(from, found.next);
  std::vector<Successor> successors;
  game.successors(from, successors);
  for (const Successor& one : successors) {
    append(walk.up_to_symmetry ? game.least_image(one.next) : one.next, width, found.next);
    if (game.has_extra_turns()) found.turns.push_back(one.turn);
  }
}

void require_bytes(double bytes, std::uint64_t positions, const Budget& budget) {
  if (bytes <= static_cast<double>(budget.memory) && positions < unseen / 2) return;
  throw ResourceError(fmt::format(
      "this visits real positions, {} or more, which need at least {} of memory, and {} is "
      "allowed; raise --memory, or choose smaller rules",
      grouped(positions), memory_text(bytes), memory_text(static_cast<double>(budget.memory))));
}

}  // namespace

std::unique_ptr<PositionGraph> PositionGraph::if_small(const AnyGame& game, const State& root,
                                                       const Walk& walk, const Budget& budget) {
  try {
    return with_shortage_reported(
        [&] { return std::make_unique<PositionGraph>(game, root, walk, budget); });
  } catch (const ResourceError&) {
    return nullptr;
  }
}

void PositionGraph::require_room(std::uint64_t positions, const Budget& budget) {
  require_bytes(static_cast<double>(positions) * bytes_a_node, positions, budget);
}

// Threads expand a batch and look its successors up, while nothing changes. One thread then adds
// the new ones, so the numbering is the same at any thread count.
PositionGraph::PositionGraph(const AnyGame& game, const State& root, const Walk& walk,
                             const Budget& budget)
    : width_((game.engines().position_bytes() + 7) / 8) {
  append(walk.up_to_symmetry ? game.least_image(root) : root, width_, words_);
  const ByState by_state{&words_, width_};
  boost::unordered_flat_set<NodeId, ByState, ByState> nodes({0}, 0, by_state, by_state);
  const auto node_of = [&](const std::uint64_t* words) {
    const auto known = nodes.find(words);
    return known == nodes.end() ? unseen : *known;
  };
  std::vector<Found> found(batch / grain);
  std::uint64_t kept_moves = 0;
  for (std::uint64_t done = 0; done < size();) {
    const std::uint64_t count = std::min(batch, size() - done);
    parallel_ranges(count, grain, [&](std::uint64_t begin, std::uint64_t end) {
      Found& own = found[begin / grain];
      for (std::uint64_t node = done + begin; node < done + end; ++node) {
        const std::size_t before = own.next.size();
        append_next(game, state(node), walk, width_, own);
        own.move_counts.push_back((own.next.size() - before) / width_);
      }
      own.targets.resize(own.next.size() / width_);
      for (std::uint32_t move = 0; move < own.targets.size(); ++move) {
        own.targets[move] = node_of(&own.next[move * width_]);
        if (own.targets[move] == unseen) own.unseen_moves.push_back(move);
      }
    });
    for (Found& own : found) {
      for (const std::uint32_t move : own.unseen_moves) {
        NodeId& target = own.targets[move];
        const std::uint64_t* words = &own.next[move * width_];
        target = node_of(words);
        if (target != unseen) continue;
        target = size();
        words_.insert(words_.end(), words, words + width_);
        nodes.insert(target);
      }
      if (walk.keep_moves && !own.move_counts.empty()) {
        kept_moves += own.targets.size();
        const NodeId* first = targets_.emplace_back(std::move(own.targets)).data();
        for (const auto moves : own.move_counts) {
          if (game.has_extra_turns()) {
            first_turn_.push_back(turns_.size() + (first - targets_.back().data()));
          }
          moves_.emplace_back(first, moves);
          first += moves;
        }
        turns_.insert(turns_.end(), own.turns.begin(), own.turns.end());
      }
      own.move_counts.clear();
      own.targets.clear();
      own.next.clear();
      own.turns.clear();
      own.unseen_moves.clear();
    }
    done += count;
    require_bytes(static_cast<double>(size() * bytes_a_node + kept_moves * sizeof(NodeId) +
                                      turns_.capacity()),
                  size(), budget);
    budget.check();
    budget.report("visiting positions", done, 0);
  }
}

std::optional<std::vector<NodeId>> PositionGraph::ends_first() const {
  enum class Mark : std::uint8_t { fresh, on_path, finished };
  std::vector<Mark> marks(size(), Mark::fresh);
  std::vector<NodeId> order;
  std::vector<std::pair<NodeId, std::span<const NodeId>>> path = {{0, moves(0)}};
  marks[0] = Mark::on_path;
  while (!path.empty()) {
    auto& [node, untried] = path.back();
    const auto move =
        std::ranges::find_if(untried, [&](NodeId to) { return marks[to] != Mark::finished; });
    if (move == untried.end()) {
      marks[node] = Mark::finished;
      order.push_back(node);
      path.pop_back();
      continue;
    }
    const NodeId next = *move;
    if (marks[next] == Mark::on_path) return std::nullopt;
    marks[next] = Mark::on_path;
    untried = {move + 1, untried.end()};
    path.emplace_back(next, moves(next));
  }
  return order;
}

namespace {

[[noreturn]] void refuse_loops() {
  throw Inapplicable(
      "this measure needs a game in which play cannot loop; `playtest` gives estimates instead");
}

}  // namespace

SolvedGraph::SolvedGraph(const AnyGame& game, const Table& table, const State& root,
                         const Budget& budget)
    : PositionGraph(game, root, {}, budget), game_(game), root_(root), outcomes_(size()) {
  parallel_ranges(size(), 1024, [&](std::uint64_t begin, std::uint64_t end) {
    budget.check();
    for (auto node = begin; node < end; ++node) outcomes_[node] = table.probe(state(node));
  });
}

const std::vector<NodeId>& SolvedGraph::order() const {
  if (!order_) order_ = ends_first();
  if (!order_) refuse_loops();
  return *order_;
}

void require_no_loops(const AnyGame& game) {
  if (game.can_loop() == true) refuse_loops();
}

std::vector<ListedPosition> listed_positions(const AnyGame& game, const State& root, bool all,
                                             const Budget& budget) {
  // The names take as much memory again as the graph.
  const PositionGraph graph(game, root, {.up_to_symmetry = !all, .keep_moves = false},
                            budget.portion(0.5));
  std::vector<ListedPosition> positions(graph.size());
  parallel_ranges(graph.size(), 256, [&](std::uint64_t begin, std::uint64_t end) {
    budget.check();
    for (auto node = begin; node < end; ++node) {
      positions[node] = listed_position(game, graph.state(node), all);
    }
  });
  std::ranges::sort(positions, {}, &ListedPosition::name);
  return positions;
}

}  // namespace solve
