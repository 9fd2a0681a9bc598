#include "solver/strategy/win_lengths.hpp"

#include <algorithm>
#include <vector>

#include "solver/strategy/solution_tree.hpp"

namespace solve {

std::optional<int> WinLengths::plies(const AndOrNode& at, int depth) {
  // A longer line is taken for a loop, and would not fit the stack.
  constexpr int most_depth = 500;
  const AndOrNode key = least_image(game_, at);
  if (const auto known = plies_.find(key)) return known;
  if (game_.result(at.state)) return 0;
  if (depth == most_depth) return std::nullopt;
  int most = 0;
  if (at.our_turn) {
    const std::optional<Move> own = move(at, depth);
    if (!own) return std::nullopt;
    most = own->plies;
  } else {
    std::vector<Successor> replies;
    game_.unchecked_successors(at.state, replies);
    for (const Successor& reply : replies) {
      const std::optional<int> after = plies(at.after(reply), depth + 1);
      if (!after) return std::nullopt;
      most = std::max(most, *after + 1);
    }
  }
  if (most > Outcome::max_distance) return std::nullopt;
  plies_.set(key, most);
  if (plies_.size() % 256 == 0) {
    require_strategy_within(budget_, plies_.size(), 2 * bytes());
    budget_.report("positions of the search's win", plies_.size(), 0);
  }
  return most;
}

auto WinLengths::move(const AndOrNode& at, int depth) -> std::optional<Move> {
  std::vector<Successor> moves;
  game_.unchecked_successors(at.state, moves);
  std::optional<Move> best;
  std::vector<AndOrNode> options;
  for (const Successor& one : moves) {
    options.push_back(at.after(one));
    const std::optional<Value> result = game_.result(one.next);
    if (result && backed_up(*result, one.turn) == Value::win) return Move{one, 1};
    const std::optional<int> known = plies_.find(least_image(game_, options.back()));
    if (known && (!best || *known + 1 < best->plies)) best = {one, *known + 1};
  }
  if (best) return best;
  Budget quiet = budget_;
  quiet.progress = {};
  if (const auto index = oracle_.one_that_reaches(options, Goal::win, quiet)) {
    const std::optional<int> after = plies(options[*index], depth + 1);
    return after ? std::optional(Move{moves[*index], *after + 1}) : std::nullopt;
  }
  require_strategy_within(budget_, plies_.size(), 0);
  return std::nullopt;
}

}  // namespace solve
