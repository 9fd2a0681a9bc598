#include "games/rambots/analysis/tree.hpp"

#include <algorithm>
#include <limits>
#include <set>
#include <span>
#include <tuple>

#include <boost/unordered/unordered_flat_map.hpp>

#include "games/rambots/analysis/choices.hpp"
#include "games/rambots/round.hpp"
#include "solver/base/hash.hpp"
#include "solver/base/parallel.hpp"

namespace solve::rambots {
namespace {

/// A round in progress.
class PartialRound {
 public:
  explicit PartialRound(const Scenario& scenario)
      : setup_(&scenario.setup),
        state_(scenario.start),
        shown_(scenario.programs),
        rest_(scenario.programs) {
    for (const Colour robot : colours) {
      held_[robot] = rest_[robot].pieces();
      free_[robot] = state_.pools[robot] - held_[robot];
    }
    advance();
  }

  /// What makes two points one node. Once the round is over, the way there is forgotten.
  struct Key {
    Board board;
    ByColour<Pool> pools;
    Reached reached;
    Programs rest{};
    ByColour<Pool> held{};
    ByColour<Pool> free{};
    /// By robot, the ways to fill the actions that a win leaves unplayed.
    ByColour<std::uint64_t> unplayed{};
  };

  Key key() const {
    Key key{state_.board, state_.pools, state_.reached};
    for (const Colour robot : setup_->robots()) {
      if (!needed_) {
        key.unplayed[robot] = choices(robot).count();
        continue;
      }
      key.rest[robot] = rest_[robot];
      key.held[robot] = held_[robot];
      if (hidden_pieces(robot) > 0) key.free[robot] = free_[robot];
    }
    return key;
  }

  TreeNode node() const {
    if (!needed_) return {state_, combinations()};
    return {state_, combinations(), needed_, played_[*needed_] + first_hidden(*needed_), rest_};
  }

  /// The whole programs, as far as they have been shown on the way here.
  const Programs& shown() const { return shown_; }
  /// Since the last action was shown.
  const ActionsRun& ran() const { return ran_; }
  bool is_final() const { return !needed_; }

  std::vector<Choices::Option> options() const {
    return needed_ ? choices(*needed_).options(first_hidden(*needed_))
                   : std::vector<Choices::Option>();
  }

  PartialRound after_showing(const Choices::Option& option) const {
    PartialRound next = *this;
    const Colour robot = *needed_;
    next.ran_.clear();
    next.shown_[robot].actions[played_[robot] + first_hidden(robot)] = option.action;
    next.rest_[robot].actions[first_hidden(robot)] = option.action;
    if (option.draws) {
      next.free_[robot] -= Pool(option.action.piece);
      next.held_[robot] += Pool(option.action.piece);
    }
    next.advance();
    return next;
  }

 private:
  Choices choices(Colour robot) const {
    return Choices::filling(rest_[robot], free_[robot] + rest_[robot].pieces());
  }

  Uint128 combinations() const {
    Uint128 product = 1;
    for (const Colour robot : setup_->robots()) product *= choices(robot).count();
    return product;
  }

  int first_hidden(Colour robot) const {
    return std::ranges::find_if(rest_[robot], &Action::is_hidden) - rest_[robot].begin();
  }

  int hidden_pieces(Colour robot) const {
    return std::ranges::count_if(rest_[robot], &Piece::is_hidden, &Action::piece);
  }

  /// The robot whose next action is, or may be, the first to run.
  std::optional<Colour> leader() const {
    std::optional<Colour> first;
    Priority least = std::numeric_limits<Priority>::max();
    for (const Colour robot : setup_->robots()) {
      if (rest_[robot].length == 0) continue;
      const Piece next = rest_[robot].actions[0].piece;
      for (const int kind : EachBit(next.is_hidden() ? free_[robot].kinds() : 1U << next.index)) {
        const Priority priority = setup_->priority(robot, Piece::at(kind), played_[robot]);
        if (priority < least) first = robot;
        least = std::min(least, priority);
      }
    }
    return first;
  }

  /// Runs the robot's next action, unless its beam takes a piece that may be hidden in a program.
  void run(Colour robot) {
    const Action action = rest_[robot].actions[0];
    Field field = setup_->field(state_.board);
    const Effect effect = perform(*setup_, field, robot, action, state_.reached[robot]);
    const Colour victim = colour_of(effect.victim);
    // If every free piece is needed to fill the hidden actions, none of them is in the pool.
    Pool surely_hidden;
    if (effect.victim != Event::nothing) {
      const int hidden = hidden_pieces(victim);
      if (free_[victim].size() == hidden) surely_hidden = free_[victim];
      const Pool pool = state_.pools[victim] - held_[victim] - surely_hidden;
      const Pool doubtful = free_[victim] - surely_hidden;
      const auto loot = setup_->loot(pool);
      if (loot && pool.count(*loot) == doubtful.count(*loot)) {
        if (pool.count(*loot) <= hidden) {
          needed_ = victim;
          return;
        }
        free_[victim] -= Pool(*loot);
      }
    }
    held_[victim] += surely_hidden;
    settle(*setup_, state_, held_, robot, action.piece, effect);
    held_[victim] -= surely_hidden;
    state_.board = field.board;
    std::shift_left(rest_[robot].actions.begin(), rest_[robot].actions.end(), 1);
    rest_[robot].pop();
    ++played_[robot];
    ran_.emplace_back(robot, action);
  }

  void advance() {
    needed_.reset();
    while (!needed_ && !setup_->winner(state_.reached)) {
      const auto robot = leader();
      if (!robot) return;
      if (rest_[*robot].actions[0].is_hidden()) needed_ = robot;
      if (!needed_) run(*robot);
    }
  }

  const Setup* setup_;
  State state_;
  Programs shown_;
  Programs rest_;
  ActionsRun ran_;
  ByColour<int> played_{};
  /// Known to be out of the pool.
  ByColour<Pool> held_;
  /// What a `?` may still be.
  ByColour<Pool> free_;
  std::optional<Colour> needed_;
};

/// The share of the combinations in which some robot reaches a goal.
double scoring_share(const GoalCounts& endings) {
  double scoring = 0;
  double all = 0;
  for (const auto& [reached, count] : endings) {
    all += static_cast<double>(count);
    if (reached != Reached{}) scoring += static_cast<double>(count);
  }
  return endings.empty() ? 0 : scoring / all;
}

class TreeBuilder {
 public:
  TreeBuilder(const Scenario& scenario, std::size_t most_nodes, const Budget& budget)
      : scenario_(scenario), most_nodes_(most_nodes), budget_(budget) {}

  Tree run(const TreeTotals& totals) {
    const PartialRound root(scenario_);
    show(root, totals.states, 0);
    const bool is_complete = link_waiting_values();
    for (std::size_t id = 0; id < nodes_.size(); ++id) {
      const std::vector<Value>& values = work_[id].values;
      std::ranges::sort(nodes_[id].children, {}, [&](const TreeNode::Child& child) {
        return std::ranges::find(values, child.action, &Value::action);
      });
    }
    return {root.ran(), std::move(nodes_), is_complete};
  }

 private:
  /// Counting this many states is always affordable.
  static constexpr std::uint64_t small_count = 20'000;
  /// More than count_tree takes for each of its states.
  static constexpr std::uint64_t bytes_a_state = 256;

  /// One value of a node's hidden action.
  struct Value {
    Choices::Option option;
    /// The states that counting its subtree visits, or an upper estimate.
    std::uint64_t cost;
    bool leads_branch;

    Action action() const { return option.action; }
  };

  /// What the unfolding needs to know of a node.
  struct NodeWork {
    PartialRound point;
    /// In the order of the node's branches.
    std::vector<Value> values{};
  };

  struct Subtree {
    Choices::Option option;
    PartialRound::Key key;
    Uint128 combinations;
    GoalCounts endings{};
    std::uint64_t cost = 0;
  };

  /// False if time ran out. The line that was being unfolded is then dropped.
  bool link_waiting_values() {
    std::size_t linked_nodes = nodes_.size();
    try {
      for (; !waiting_.empty(); linked_nodes = nodes_.size()) {
        budget_.check();
        const auto [is_extra, depth, id, option] = waiting_.extract(waiting_.begin()).value();
        link(id, option, depth);
      }
    } catch (const Stopped&) {
      nodes_.resize(linked_nodes);
      return false;
    }
    return true;
  }

  /// The subtrees of all the values of a point's hidden action, whose own subtree has `cost`
  /// states.
  std::vector<Subtree> survey(const PartialRound& point, std::uint64_t cost) {
    // Counted apart, subtrees no longer share states, which costs several times as much.
    const bool counts_endings =
        cost <= small_count || 4 * static_cast<std::int64_t>(cost) <= allowance_;
    std::vector<Subtree> subtrees;
    std::vector<std::pair<std::size_t, Programs>> uncounted;
    for (const Choices::Option& option : point.options()) {
      const PartialRound next = point.after_showing(option);
      Subtree& subtree =
          subtrees.emplace_back(Subtree{option, next.key(), next.node().combinations});
      if (next.is_final()) {
        subtree.endings[subtree.key.reached] = subtree.combinations;
      } else if (!counts_endings) {
        subtree.cost =
            static_cast<std::uint64_t>(std::min<Uint128>(subtree.combinations, 1'000'000'000));
      } else if (&first_alike(subtrees, subtree) == &subtree) {
        uncounted.emplace_back(subtrees.size() - 1, next.shown());
      }
    }
    // A small count has little to share out, so several run side by side if they surely fit.
    const bool all_fit = cost * bytes_a_state * thread_count() <= budget_.memory;
    parallel_ranges(
        uncounted.size(), all_fit ? 1 : uncounted.size() + 1,
        [&](std::uint64_t begin, std::uint64_t end) {
          for (const auto& [index, programs] : std::span(uncounted).subspan(begin, end - begin)) {
            TreeTotals totals =
                count_tree({scenario_.setup, scenario_.start, programs}, budget_, Detail::goals);
            subtrees[index].endings = std::move(totals.by_goals);
            subtrees[index].cost = totals.states;
          }
        });
    for (const auto& [index, programs] : uncounted) {
      allowance_ -= static_cast<std::int64_t>(subtrees[index].cost);
    }
    for (Subtree& subtree : subtrees) {
      const Subtree& first = first_alike(subtrees, subtree);
      subtree.endings = first.endings;
      subtree.cost = first.cost;
    }
    return subtrees;
  }

  static const Subtree& first_alike(const std::vector<Subtree>& subtrees, const Subtree& one) {
    return *std::ranges::find_if(
        subtrees, [&](const Subtree& other) { return same_bytes(other.key, one.key); });
  }

  /// Sorts the values of a node's hidden action into branches.
  void branch(std::size_t id, std::uint64_t cost) {
    std::vector<Subtree> subtrees = survey(work_[id].point, cost);
    std::ranges::stable_sort(subtrees, std::greater(),
                             [](const Subtree& subtree) { return scoring_share(subtree.endings); });
    std::vector<TreeNode::Branch>& branches = nodes_[id].branches;
    for (const Subtree& subtree : subtrees) {
      auto alike = std::ranges::find_if(branches, [&](const TreeNode::Branch& other) {
        const auto goals = &GoalCounts::value_type::first;
        return std::ranges::equal(other.endings, subtree.endings, {}, goals, goals);
      });
      if (alike == branches.end()) alike = branches.emplace(alike);
      alike->actions.push_back(subtree.option.action);
      alike->combinations += subtree.combinations;
      for (const auto& [reached, count] : subtree.endings) alike->endings[reached] += count;
    }
    std::ranges::stable_sort(branches, std::greater(), [](const TreeNode::Branch& one) {
      return scoring_share(one.endings);
    });
    for (const TreeNode::Branch& one : branches) {
      for (const Action action : one.actions) {
        const Subtree& subtree = *std::ranges::find(
            subtrees, action, [](const Subtree& any) { return any.option.action; });
        work_[id].values.push_back({subtree.option, subtree.cost, action == one.actions[0]});
      }
    }
  }

  /// The point's node. A new one comes with a line to an ending, or not at all if that cannot fit.
  std::optional<std::size_t> show(const PartialRound& point, std::uint64_t cost, int depth) {
    const PartialRound::Key key = point.key();
    if (const auto known = ids_.find(key); known != ids_.end()) return known->second;
    is_full_ = is_full_ || nodes_.size() == most_nodes_;
    if (is_full_) return std::nullopt;
    const std::size_t id = nodes_.size();
    nodes_.push_back(point.node());
    work_.push_back({point});
    if (!point.is_final()) {
      branch(id, cost);
      if (!link(id, 0, depth) && id > 0) {
        nodes_.pop_back();
        work_.pop_back();
        return std::nullopt;
      }
    }
    ids_.emplace(key, id);
    for (std::size_t i = 1; i < work_[id].values.size(); ++i) {
      waiting_.emplace(!work_[id].values[i].leads_branch, depth, id, i);
    }
    return id;
  }

  bool link(std::size_t id, std::size_t index, int depth) {
    const Value value = work_[id].values[index];
    const PartialRound next = work_[id].point.after_showing(value.option);
    const auto child = show(next, value.cost, depth + 1);
    if (child) nodes_[id].children.push_back({value.action(), *child, next.ran()});
    return child.has_value();
  }

  const Scenario& scenario_;
  std::size_t most_nodes_;
  const Budget& budget_;
  /// The states that larger counts may still take: about a second's work.
  std::int64_t allowance_ = 3'000'000;
  bool is_full_ = false;
  std::vector<TreeNode> nodes_;
  std::vector<NodeWork> work_;
  boost::unordered_flat_map<PartialRound::Key, std::size_t, ByBytes, ByBytes> ids_;
  /// Values still to link, in order of: whether another value already stands for the branch; the
  /// depth; the node; the value's index in the node.
  std::set<std::tuple<bool, int, std::size_t, std::size_t>> waiting_;
};

}  // namespace

bool TreeNode::is_cut() const {
  std::size_t values = 0;
  for (const Branch& branch : branches) values += branch.actions.size();
  return children.size() < values;
}

Tree unfold_tree(const Scenario& scenario, const TreeTotals& totals, std::size_t most_nodes,
                 const Budget& budget) {
  return TreeBuilder(scenario, most_nodes, budget).run(totals);
}

}  // namespace solve::rambots
