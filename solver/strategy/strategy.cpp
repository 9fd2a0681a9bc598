#include "solver/strategy/strategy.hpp"

#include <algorithm>

namespace solve {

ListedPosition listed_position(const AnyGame& game, const State& state, bool all) {
  ListedPosition least = {game.format(state), state};
  for (int symmetry = 1; symmetry < game.symmetry_count() && !all; ++symmetry) {
    const State image = game.transform(state, symmetry);
    std::string name = game.format(image);
    if (name < least.name) least = {std::move(name), image};
  }
  return least;
}

std::vector<StrategyRow> strategy_rows(const AnyGame& game, const AndOrNode& root,
                                       const MoveChooser& choose, const Haven* haven, bool all,
                                       const Budget& budget) {
  std::vector<StrategyRow> rows;
  AndOrMap seen;
  std::vector<AndOrNode> open;
  const auto reach = [&](const AndOrNode& at) {
    if (haven != nullptr && haven->contains(at)) return;
    if (seen.set(all ? at : least_image(game, at), 0) && !our_result(game, at)) open.push_back(at);
  };
  std::vector<Successor> replies;
  for (reach(root); !open.empty();) {
    const AndOrNode at = open.back();
    open.pop_back();
    if (!at.our_turn) {
      game.successors(at.state, replies);
      for (const Successor& reply : replies) reach(at.after(reply));
      continue;
    }
    // Ties fall differently in different images, so follow the move of the one that is listed.
    StrategyRow& row = rows.emplace_back(StrategyRow{listed_position(game, at.state, all), {}});
    const NamedMove move = choose(row.position.state);
    row.move = move.name;
    reach(at.after(move.next, move.turn));
    if (rows.size() % 256 != 1) continue;
    const std::uint64_t bytes_a_row = 3 * sizeof row + row.position.name.size() + 16;
    require_strategy_within(budget, rows.size(), seen.bytes() + rows.size() * bytes_a_row);
  }
  std::ranges::sort(rows, {}, [](const StrategyRow& row) { return std::tie(row.position.name); });
  return rows;
}

}  // namespace solve
