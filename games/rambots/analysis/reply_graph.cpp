#include "games/rambots/analysis/reply_graph.hpp"

#include <algorithm>
#include <limits>

#include <boost/unordered/unordered_flat_map.hpp>

#include "games/rambots/analysis/standing.hpp"
#include "games/rambots/round.hpp"
#include "solver/base/hash.hpp"
#include "solver/base/parallel.hpp"
#include "solver/error.hpp"

namespace solve::rambots {
namespace {

constexpr std::uint32_t no_edge = std::numeric_limits<std::uint32_t>::max();

struct Progress {
  Reached reached{};
  /// How many of the others' actions have run.
  std::uint16_t turns = 0;
  std::uint16_t is_won = 0;
};

struct Key {
  Board board;
  Progress progress;
};

/// A node that is yet to be expanded.
struct Open {
  Key key;
  /// The pieces that every path to it has used up.
  PieceSet exhausted;
};

struct Play {
  Field field;
  Progress progress;

  void run(const Setup& setup, Colour robot, Action action) {
    if (progress.is_won != 0) return;
    const Effect effect = perform(setup, field, robot, action, progress.reached[robot]);
    if (effect.goals == 0) return;
    progress.reached[robot] += effect.goals;
    progress.is_won = effect.won ? 1 : 0;
  }
};

void widen(ReplyGraph::Node& node, std::int8_t least, std::int8_t most) {
  node.least = std::min(node.least, least);
  node.most = std::max(node.most, most);
}

}  // namespace

class ReplyGraph::Builder {
 public:
  Builder(ReplyGraph& graph, const Scenario& scenario, const Chooser& chooser, Turns turns,
          const Budget& budget)
      : graph_(graph),
        scenario_(scenario),
        setup_(scenario.setup),
        chooser_(chooser),
        turns_(std::move(turns)),
        budget_(budget),
        next_{{{scenario.start.board, {scenario.start.reached}}, 0}} {}

  void build() {
    const int depths = std::max(1, chooser_.choices.longest());
    graph_.layers_.resize(depths);
    for (int depth = 0; depth < depths; ++depth) {
      if (depth < chooser_.choices.longest()) options_ = chooser_.choices.options(depth);
      const std::vector<Open> open = std::exchange(next_, {});
      ids_.clear();
      Layer& layer = graph_.layers_[depth];
      layer.width = options_.size();
      const bool is_last = depth + 1 == depths;
      const std::size_t edge_bytes = is_last ? 1 : sizeof(std::uint32_t);
      check(open.size() * (sizeof(Node) + layer.width * edge_bytes));
      layer.nodes.resize(open.size());
      if (is_last) graph_.last_scores_.resize(open.size() * layer.width);
      if (!is_last) layer.edges.resize(open.size() * layer.width, no_edge);
      for (std::size_t id = 0; id < open.size(); ++id) {
        if (id % 256 == 255) check(0);
        expand(depth, id, open[id], is_last);
      }
    }
    for (int depth = depths - 2; depth >= 0; --depth) bound(depth);
  }

 private:
  void check(std::uint64_t more_bytes) const {
    budget_.check();
    // A node's entries in `next_` and `ids_`, with room for both to grow.
    constexpr std::uint64_t bytes_a_node = 6 * sizeof(Open);
    const std::uint64_t building = ids_.max_load() * bytes_a_node;
    if (graph_.bytes() + building + more_bytes > budget_.memory) {
      throw ResourceError("the robots' programs need more memory than --memory allows");
    }
  }

  std::int8_t score(const Play& play) const {
    const Progress& progress = play.progress;
    if (chooser_.scores_standing) {
      return standing_gain(scenario_, chooser_.robot, play.field.board, progress.reached);
    }
    if (progress.reached == Reached{}) return 0;
    const int payoff = setup_.payoff(chooser_.scored, progress.reached);
    return static_cast<std::int8_t>(chooser_.scored == chooser_.robot ? payoff : -payoff);
  }

  void run_next_turn(Play& play) const {
    const Turn& turn = turns_[play.progress.turns++];
    play.run(setup_, turn.robot, turn.action);
  }

  void expand(int depth, std::size_t id, const Open& open, bool is_last) {
    // The round after each further turn of the others, while the chooser waits.
    ShortList<Play, Turns::static_capacity + 1> waits;
    waits.push_back({setup_.field(open.key.board), open.key.progress});
    while (waits.back().progress.turns < turns_.size()) {
      waits.push_back(waits.back());
      run_next_turn(waits.back());
    }
    Layer& layer = graph_.layers_[depth];
    Node& node = layer.nodes[id];
    const std::int8_t stop = score(waits.back());
    node = {stop, stop, stop};
    if (open.key.progress.is_won != 0) return;

    const Play* wait = nullptr;
    for (std::size_t i = 0; i < options_.size(); ++i) {
      const auto [action, draws] = options_[i];
      const PieceSet piece = 1U << action.piece.index;
      if (draws && (open.exhausted & piece) != 0) continue;
      if (i == 0 || action.piece != options_[i - 1].action.piece) {
        const Priority priority = setup_.priority(chooser_.robot, action.piece, depth);
        wait = waits.data();
        while (wait != &waits.back() && turns_[wait->progress.turns].priority < priority) ++wait;
      }
      Play play = *wait;
      play.run(setup_, chooser_.robot, action);
      if (is_last) {
        while (play.progress.turns < turns_.size()) run_next_turn(play);
        const std::int8_t final_score = score(play);
        graph_.last_scores_[id * layer.width + i] = final_score;
        widen(node, final_score, final_score);
      } else {
        const bool uses_up = draws && chooser_.choices.free_pieces().count(action.piece) == 1;
        layer.edges[id * layer.width + i] = id_of(play, open.exhausted | (uses_up ? piece : 0));
      }
    }
  }

  std::uint32_t id_of(const Play& play, PieceSet exhausted) {
    const Key key{play.field.board, play.progress};
    const auto [entry, is_new] = ids_.try_emplace(key, next_.size());
    if (is_new) next_.push_back({key, exhausted});
    next_[entry->second].exhausted &= exhausted;
    return entry->second;
  }

  void bound(int depth) {
    Layer& layer = graph_.layers_[depth];
    for (std::size_t i = 0; i < layer.edges.size(); ++i) {
      if (layer.edges[i] == no_edge) continue;
      const Node& child = graph_.node(depth + 1, layer.edges[i]);
      widen(layer.nodes[i / layer.width], child.least, child.most);
    }
  }

  ReplyGraph& graph_;
  const Scenario& scenario_;
  const Setup& setup_;
  const Chooser& chooser_;
  Turns turns_;
  const Budget& budget_;
  std::vector<Choices::Option> options_;
  std::vector<Open> next_;
  boost::unordered_flat_map<Key, std::uint32_t, ByBytes, ByBytes> ids_;
};

ReplyGraph::ReplyGraph(const Scenario& scenario, const Chooser& chooser, Programs others,
                       const Budget& budget) {
  others[chooser.robot] = {};
  Builder(*this, scenario, chooser, turn_order(scenario.setup, others), budget).build();
}

Budget graph_budget(const Budget& budget, std::uint64_t kept, std::uint64_t count) {
  Budget each = budget;
  each.memory = (budget.memory - std::min(kept, budget.memory)) /
                std::clamp<std::uint64_t>(count, 1, thread_count());
  return each;
}

std::uint64_t ReplyGraph::bytes() const {
  std::uint64_t total = sizeof(*this) + last_scores_.size();
  for (const Layer& layer : layers_) {
    total += layer.nodes.size() * sizeof(Node) + layer.edges.size() * sizeof(std::uint32_t);
  }
  return total;
}

}  // namespace solve::rambots
