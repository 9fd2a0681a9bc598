// A sheet as a ClosedSetProblem. An item is a position that we may leave to the opponent, up to
// AnyGame::idea. A demand is a position in which we must move, and the items that our turn can end
// in meet it. An item raises one demand for each way in which the opponent's turn can end.
#include <algorithm>
#include <map>
#include <set>

#include "solver/analysis/graph/position_graph.hpp"
#include "solver/analysis/sheets/closed_set.hpp"
#include "solver/analysis/sheets/sheet.hpp"

namespace solve {
namespace {

using Ids = ClosedSetProblem::Ids;

void sort_unique(Ids& ids) {
  std::ranges::sort(ids);
  ids.erase(std::ranges::unique(ids).begin(), ids.end());
}

class SheetMaker {
 public:
  SheetMaker(const AnyGame& game, const Table& table, const Budget& budget, Sheet& sheet)
      : game_(game),
        table_(table),
        budget_(budget),
        sheet_(sheet),
        graph_(game, table, sheet.root.state, budget),
        item_of_(graph_.size(), none),
        demand_of_(graph_.size(), unasked) {
    sheet.needs_distances = sheet.goal == Goal::win && !graph_.ends_first();
  }

  void fill(std::size_t most_shapes) {
    build_problem();
    for (const std::uint32_t item :
         smaller_closed_set(problem_, any_closed_set(), most_shapes, budget_)) {
      chosen_.insert(item);
    }
    std::map<std::uint32_t, std::optional<CountRule>> rules;
    for (const std::uint32_t item : std::set(chosen_)) {
      const std::uint32_t group = problem_.items[item].group;
      if (!rules.contains(group)) rules[group] = adopt_count_rule(group);
    }
    list_shapes(rules);
    if (sheet_.root.our_turn) find_opening();
  }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;
  static constexpr std::uint32_t unasked = none - 1;

  /// Calls visit(node, turn) for each position in which the mover's turn, or the game, can end.
  template <class Visit>
  void each_end_of_turn(NodeId from, bool fastest_only, Visit visit) const {
    std::set<NodeId> seen;
    for (std::vector<NodeId> open = {from}; !open.empty();) {
      const NodeId node = open.back();
      open.pop_back();
      for (const Edge move : graph_.edges(node)) {
        if (fastest_only && graph_.worth(move) != graph_.outcome(node)) continue;
        if (move.turn == Turn::passes || graph_.moves(move.next).empty()) {
          visit(move.next, move.turn);
        } else if (seen.insert(move.next).second) {
          open.push_back(move.next);
        }
      }
    }
  }

  bool can_be_left(NodeId node) const {
    return meets(opposite(graph_.outcome(node).value()), sheet_.goal);
  }

  std::uint32_t item_at(NodeId node) {
    if (item_of_[node] != none) return item_of_[node];
    const State state = graph_.state(node);
    const auto [item, is_new] =
        items_by_idea_.try_emplace(game_.idea(state), problem_.items.size());
    if (is_new) {
      const auto group = groups_.try_emplace(game_.shape(state).first, groups_.size()).first;
      problem_.items.push_back({group->second});
      examples_.push_back(node);
    }
    open_nodes_.push_back(node);
    return item_of_[node] = item->second;
  }

  /// `none` if we can end the game in this turn, or must keep the turn for ever.
  std::uint32_t demand_at(NodeId node) {
    if (demand_of_[node] != unasked) return demand_of_[node];
    std::vector<NodeId> ends;
    bool can_finish = false;
    each_end_of_turn(node, sheet_.needs_distances, [&](NodeId next, Turn turn) {
      if (!graph_.moves(next).empty()) {
        if (can_be_left(next)) ends.push_back(next);
        return;
      }
      const Value ours = graph_.worth({next, turn}).value();
      can_finish = can_finish || meets(ours, sheet_.goal);
    });
    sheet_.keeps_the_turn = sheet_.keeps_the_turn || (!can_finish && ends.empty());
    if (can_finish || ends.empty()) return demand_of_[node] = none;
    Ids options;
    for (const NodeId next : ends) options.push_back(item_at(next));
    sort_unique(options);
    const auto [demand, is_new] = demands_.try_emplace(options, problem_.options.size());
    if (is_new) problem_.options.push_back(std::move(options));
    return demand_of_[node] = demand->second;
  }

  Ids demands_after(NodeId theirs) {
    Ids demands;
    each_end_of_turn(theirs, false, [&](NodeId next, Turn /*turn*/) {
      if (!graph_.moves(next).empty() && demand_at(next) != none)
        demands.push_back(demand_at(next));
    });
    sort_unique(demands);
    return demands;
  }

  void build_problem() {
    if (!sheet_.root.our_turn) {
      problem_.first_demands = demands_after(0);
    } else if (demand_at(0) != none) {
      problem_.first_demands = {demand_at(0)};
    }
    answer_open_nodes();
  }

  void answer_open_nodes() {
    while (!open_nodes_.empty()) {
      budget_.check();
      const NodeId node = open_nodes_.back();
      open_nodes_.pop_back();
      const Ids more = demands_after(node);
      Ids& demands = problem_.items[item_of_[node]].demands;
      demands.insert(demands.end(), more.begin(), more.end());
      sort_unique(demands);
    }
  }

  bool is_met(std::uint32_t demand, const std::set<std::uint32_t>& items) const {
    return std::ranges::any_of(problem_.options[demand],
                               [&](auto item) { return items.contains(item); });
  }

  Ids any_closed_set() const {
    std::set<std::uint32_t> items;
    for (Ids open = problem_.first_demands; !open.empty();) {
      const std::uint32_t demand = open.back();
      open.pop_back();
      if (is_met(demand, items)) continue;
      const std::uint32_t item = std::ranges::min(problem_.options[demand], {}, [&](auto option) {
        return problem_.items[option].demands.size();
      });
      items.insert(item);
      open.insert(open.end(), problem_.items[item].demands.begin(),
                  problem_.items[item].demands.end());
    }
    return {items.begin(), items.end()};
  }

  /// For each shape, and each count that it comes with: a position, if all of them can be left.
  void index_shapes() {
    for (NodeId node = 0; node < graph_.size(); ++node) {
      if (graph_.moves(node).empty()) continue;
      const auto [drawn, count] = game_.shape(graph_.state(node));
      const auto group = groups_.find(drawn);
      if (group == groups_.end()) continue;
      const auto member = families_[group->second].try_emplace(count, node).first;
      if (!can_be_left(node)) member->second.reset();
    }
  }

  /// A rule such as "leave a multiple of 3", if it is true of every position of this shape, and the
  /// sheet has an answer to each of the opponent's moves from those. They then all join the sheet.
  std::optional<CountRule> adopt_count_rule(std::uint32_t group) {
    constexpr std::size_t least_counts = 3;
    if (!game_.shape_words()) return std::nullopt;
    if (families_.empty()) index_shapes();
    std::vector<int> counts;
    for (const auto& [count, node] : families_[group]) {
      if (node) counts.push_back(count);
    }
    if (counts.size() < least_counts || counts[1] - counts[0] == 1) return std::nullopt;
    const CountRule rule{counts[1] - counts[0], counts[0] % (counts[1] - counts[0])};
    for (const auto& [count, node] : families_[group]) {
      if (node.has_value() != (count % rule.modulus == rule.remainder)) return std::nullopt;
    }
    std::set<std::uint32_t> larger = chosen_;
    for (const int count : counts) larger.insert(item_at(families_[group][count].value()));
    answer_open_nodes();
    for (const std::uint32_t item : larger) {
      for (const std::uint32_t demand : problem_.items[item].demands) {
        if (!is_met(demand, larger)) return std::nullopt;
      }
    }
    chosen_ = std::move(larger);
    return rule;
  }

  std::map<std::uint32_t, int> first_turns() const {
    std::map<std::uint32_t, int> turns;
    Ids demands = problem_.first_demands;
    for (int turn = 1; !demands.empty(); ++turn) {
      for (const std::uint32_t demand : std::exchange(demands, {})) {
        for (const std::uint32_t item : problem_.options[demand]) {
          if (!chosen_.contains(item) || !turns.emplace(item, turn).second) continue;
          demands.insert(demands.end(), problem_.items[item].demands.begin(),
                         problem_.items[item].demands.end());
        }
      }
    }
    return turns;
  }

  void list_shapes(const std::map<std::uint32_t, std::optional<CountRule>>& rules) {
    const std::map<std::uint32_t, int> turns = first_turns();
    std::map<std::uint32_t, SheetShape> shapes;
    for (const std::uint32_t item : chosen_) {
      const std::uint32_t group = problem_.items[item].group;
      const State state = graph_.state(examples_[item]);
      const auto [drawn, count] = game_.shape(state);
      SheetShape& shape =
          shapes.try_emplace(group, SheetShape{drawn, {}, INT32_MAX, rules.at(group)})
              .first->second;
      shape.positions.push_back(
          {state, count, Verdict::of(graph_.outcome(examples_[item])).distance});
      if (turns.contains(item)) shape.turn = std::min(shape.turn, turns.at(item));
    }
    for (auto& [group, shape] : shapes) {
      std::ranges::sort(shape.positions, {}, &SheetPosition::count);
      sheet_.shapes.push_back(std::move(shape));
    }
    std::ranges::stable_sort(sheet_.shapes, {}, [](const SheetShape& shape) {
      return std::pair(shape.turn, -shape.positions.back().distance.value_or(0));
    });
  }

  /// A shortest turn from the root that ends on the sheet, or ends the game.
  void find_opening() {
    sheet_.opening = shortest_turn(
        game_, sheet_.root.state, [&](const State& from) { return named_moves(game_, from); },
        [&](const NamedMove& move) {
          if (!meets(table_.probe(move.next).for_mover(move.turn).value(), sheet_.goal))
            return false;
          if (move.turn == Turn::stays || game_.result(move.next)) return true;
          const auto item = items_by_idea_.find(game_.idea(move.next));
          return item != items_by_idea_.end() && chosen_.contains(item->second);
        });
  }

  const AnyGame& game_;
  const Table& table_;
  const Budget& budget_;
  Sheet& sheet_;
  SolvedGraph graph_;
  ClosedSetProblem problem_;
  /// By node.
  Ids item_of_;
  Ids demand_of_;
  /// By item.
  std::vector<NodeId> examples_;
  std::map<State, std::uint32_t> items_by_idea_;
  std::map<State, std::uint32_t> groups_;
  std::map<Ids, std::uint32_t> demands_;
  /// Nodes of items, whose demands are still to be listed.
  std::vector<NodeId> open_nodes_;
  std::map<std::uint32_t, std::map<int, std::optional<NodeId>>> families_;
  std::set<std::uint32_t> chosen_;
};

}  // namespace

std::vector<NamedMove> shortest_turn(
    const AnyGame& game, const State& state,
    const std::function<std::vector<NamedMove>(const State&)>& moves_from,
    const std::function<bool(const NamedMove&)>& keeps) {
  // For each position that extra turns reach: the position before it, and the move between.
  std::map<State, std::pair<State, NamedMove>> came_from = {{state, {}}};
  std::vector<State> open = {state};
  for (std::size_t next = 0; next < open.size(); ++next) {
    for (const NamedMove& move : moves_from(open[next])) {
      if (!keeps(move)) continue;
      if (move.turn == Turn::stays && !game.result(move.next)) {
        if (came_from.try_emplace(move.next, open[next], move).second) open.push_back(move.next);
        continue;
      }
      std::vector<NamedMove> turn = {move};
      for (State at = open[next]; at != state; at = came_from.at(at).first) {
        turn.push_back(came_from.at(at).second);
      }
      std::ranges::reverse(turn);
      return turn;
    }
  }
  std::vector<NamedMove> loop;
  for (State at = state; came_from.erase(at) == 1; at = loop.back().next) {
    const std::vector<NamedMove> moves = moves_from(at);
    const auto kept = std::ranges::find_if(moves, keeps);
    if (kept == moves.end())
      throw std::logic_error("a position has no move that is worth its value");
    loop.push_back(*kept);
  }
  return loop;
}

void fill_whole_sheet(const AnyGame& game, const Table& table, std::size_t most_shapes,
                      const Budget& budget, Sheet& sheet) {
  // The rest of the memory is for the items and demands.
  const Budget for_graph = budget.portion(1.0 / 3);
  SheetMaker(game, table, for_graph, sheet).fill(most_shapes);
}

}  // namespace solve
