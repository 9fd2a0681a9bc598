// A strategy for a person: the positions to leave to the opponent. Whatever the opponent does from
// one of them, we can end our turn in another, or end the game as we wanted.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "solver/api/solver.hpp"
#include "solver/model/and_or_node.hpp"

namespace solve {

struct SheetPosition {
  State state;
  /// As AnyGame::shape.
  int count = 0;
  /// For a win: the plies to the end, with best play.
  std::optional<int> distance{};
};

/// The player to move loses exactly when the count, divided by `modulus`, leaves `remainder`.
struct CountRule {
  int modulus;
  int remainder;
};

/// One picture.
struct SheetShape {
  State drawn;
  /// One for each idea, by rising count.
  std::vector<SheetPosition> positions{};
  /// The first of our turns after which the shape can arise, counted from 1.
  int turn = 0;
  /// Checked against every position of this shape in the table.
  std::optional<CountRule> rule{};
};

/// One of the opponent's first moves, and our whole turn after it.
struct SheetReply {
  NamedMove to;
  std::vector<NamedMove> turn;
};

struct Sheet {
  AndOrNode root;
  Goal goal;
  /// In the order of play.
  std::vector<SheetShape> shapes{};
  /// Our first turn, if we move first. One that never ends is given until a position repeats.
  std::vector<NamedMove> opening{};
  /// Nothing if the sheet lasts to the end of the game. Otherwise how many of our turns it covers.
  std::optional<int> turns{};
  /// On a sheet of the first turns: for each of the opponent's first moves, if those are few.
  std::vector<SheetReply> replies{};
  /// The shapes are those of AnyGame::shape, each with its counts. Otherwise they are positions.
  bool counts_shapes = false;
  /// Play can loop, so a win comes nearer only by choosing the least distance.
  bool needs_distances = false;
  /// In some positions we hold only by taking extra turns for ever.
  bool keeps_the_turn = false;
  /// Where the sheet leads into a haven: how to play on there.
  std::string haven{};
  /// A way there from the root, against the opponent who delays it longest.
  std::vector<NamedMove> way_to_haven{};
};

/// The whole strategy in few shapes, if there is a table and they are few enough to print.
/// Otherwise its first turns. `root` must be proved to reach the goal.
Sheet make_sheet(const Lease& lease, const AndOrNode& root, Goal goal);

// For make_sheet.

/// The fewest moves from `state` that end our turn or the game, if each must be one that `keeps`
/// the goal. Failing that, extra turns until a position repeats.
/// `moves_from` lists a position's moves, with the favoured ones first.
std::vector<NamedMove> shortest_turn(
    const AnyGame& game, const State& state,
    const std::function<std::vector<NamedMove>(const State&)>& moves_from,
    const std::function<bool(const NamedMove&)>& keeps);

/// Fills in the shapes and the opening of a sheet that lasts to the end, with the fewest shapes
/// that it can find. It soon gives up if they are far more than `most_shapes`. Throws ResourceError
/// if the game's positions do not fit the budget.
void fill_whole_sheet(const AnyGame& game, const Table& table, std::size_t most_shapes,
                      const Budget& budget, Sheet& sheet);

}  // namespace solve
