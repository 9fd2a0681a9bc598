#include "solver/strategy/strategy.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "solver/strategy/solution_tree.hpp"

namespace solve {

AndOrNode side_to_play(const State& root, Value value, std::optional<Seat> seat) {
  if (value == Value::draw) {
    if (seat) return {root, seat == Seat::first};
    throw InputError(
        "this is a draw, so there is no winning strategy; for one that holds the draw, add "
        "--seat first or --seat second");
  }
  const Seat winner = value == Value::win ? Seat::first : Seat::second;
  if (seat.value_or(winner) != winner) {
    throw InputError(fmt::format("the {} player loses, and has no strategy; leave out --seat",
                                 name_of(other_seat(winner))));
  }
  return {root, winner == Seat::first};
}

void keeping_the_value(Value value, const std::function<void()>& work, std::string_view condition) {
  const auto with_value = [&](const ResourceError& shortage) {
    return fmt::format("{}the position is a {} for the player to move, but {}", condition,
                       name_of(value), shortage.what());
  };
  try {
    work();
  } catch (const Stopped& stop) {
    throw Stopped(with_value(stop));
  } catch (const ResourceError& shortage) {
    throw ResourceError(with_value(shortage));
  }
}

ListedPosition listed_position(const AnyGame& game, const State& state, bool all) {
  ListedPosition least = {game.format(state), state};
  for (int symmetry = 1; symmetry < game.symmetry_count() && !all; ++symmetry) {
    const State image = game.transform(state, symmetry);
    std::string name = game.format(image);
    if (name < least.name) least = {std::move(name), image};
  }
  return least;
}

std::vector<StrategyRow> strategy_rows(const AnyGame& game, const Strategy& strategy, bool all,
                                       const Budget& budget) {
  std::vector<StrategyRow> rows;
  AndOrMap seen;
  std::vector<AndOrNode> open;
  const auto reach = [&](const AndOrNode& at) {
    if (strategy.haven && strategy.haven->contains(at)) return;
    if (seen.set(all ? at : least_image(game, at), 0) && !our_result(game, at)) open.push_back(at);
  };
  std::vector<Successor> replies;
  for (reach(strategy.root); !open.empty();) {
    const AndOrNode at = open.back();
    open.pop_back();
    if (!at.our_turn) {
      game.successors(at.state, replies);
      for (const Successor& reply : replies) reach(at.after(reply));
      continue;
    }
    // Ties fall differently in different images, so follow the move of the one that is listed.
    const ListedPosition listed = listed_position(game, at.state, all);
    const auto [move, verdict, within_plies] = strategy.step(listed.state);
    rows.push_back({listed.name, move.name, verdict, within_plies});
    reach(at.after(move.next, move.turn));
    if (rows.size() % 256 != 1) continue;
    const std::uint64_t bytes_a_row = 3 * sizeof(StrategyRow) + listed.name.size() + 16;
    require_strategy_within(budget, rows.size(), seen.bytes() + rows.size() * bytes_a_row);
  }
  std::ranges::sort(rows, {}, &StrategyRow::position);
  return rows;
}

}  // namespace solve
