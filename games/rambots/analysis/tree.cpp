#include "games/rambots/analysis/tree.hpp"

#include <algorithm>
#include <limits>

#include <boost/unordered/unordered_flat_map.hpp>

#include "games/rambots/analysis/choices.hpp"
#include "games/rambots/round.hpp"
#include "solver/model/state.hpp"

namespace solve::rambots {
namespace {

/// A round in progress.
class Point {
 public:
  explicit Point(const Scenario& scenario)
      : setup_(&scenario.setup), state_(scenario.start), rest_(scenario.programs) {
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

  std::vector<Choices::Option> options() const {
    return needed_ ? choices(*needed_).options(first_hidden(*needed_))
                   : std::vector<Choices::Option>();
  }

  Point after_showing(const Choices::Option& option) const {
    Point next = *this;
    const Colour robot = *needed_;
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
    // Free pieces that must all be programmed are as good as held.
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
  Programs rest_;
  ByColour<int> played_{};
  /// Known to be out of the pool.
  ByColour<Pool> held_;
  /// What a `?` may still be.
  ByColour<Pool> free_;
  std::optional<Colour> needed_;
};

}  // namespace

std::vector<TreeNode> unfold_tree(const Scenario& scenario, std::size_t most_nodes) {
  std::vector<Point> points = {Point(scenario)};
  std::vector<TreeNode> nodes = {points[0].node()};
  boost::unordered_flat_map<Point::Key, std::size_t, ByBytes, ByBytes> ids;
  for (std::size_t id = 0; id < nodes.size(); ++id) {
    const Point point = points[id];
    std::vector<TreeNode::Child> children;
    for (const Choices::Option& option : point.options()) {
      const Point next = point.after_showing(option);
      const auto [entry, is_new] = ids.try_emplace(next.key(), points.size());
      if (is_new) points.push_back(next);
      children.push_back({option.action, entry->second});
    }
    if (points.size() > most_nodes) break;
    nodes[id].children = std::move(children);
    while (nodes.size() < points.size()) nodes.push_back(points[nodes.size()].node());
  }
  return nodes;
}

}  // namespace solve::rambots
