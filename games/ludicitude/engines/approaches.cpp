// Guesses at the quickest way to a camp. They order and prune the search for havens.
#include <algorithm>

#include "games/ludicitude/camp_shelter.hpp"

namespace solve::ludicitude {

/// The sites on which a pawn on this block could camp with its next move.
Corners CampShelter::sites_in_reach(const Position& position, Block block, Corners sites) const {
  const Board& board = game_.board();
  Corners reached = 0;
  const auto note = [&](Block to) { reached |= to.stands() ? 0 : board.corner_under(to); };
  game_.destinations(block, game_.playing_cells() & ~position.layout.covered(), note);
  if (!position.in_setup()) {
    for (const int anchor : EachBit(position.steps_from(block)))
      note(position.layout.block_at(anchor));
  }
  return reached & sites;
}

/// Blue needs one block that is a move from a camp. Yellow needs two of each posture, since Blue
/// seats first and then spoils one corner.
int CampShelter::layout_promise(const Layout& layout, Side side) const {
  Position position;
  position.layout = layout;
  std::array<int, 2> ready{};
  Corners corners = 0;
  for (const int anchor : EachBit(layout.all_anchors())) {
    const Block block = layout.block_at(anchor);
    const Corners reached = sites_in_reach(position, block, all_corners);
    // The opponent can still block a way that is longer than one cell.
    const bool is_next_to_corner = (neighbours(block.cells()) & game_.board().corner_cells()) != 0;
    if (reached == 0 || !is_next_to_corner) continue;
    ++ready[block.stands() ? 0 : 1];
    corners |= reached;
  }
  // Once half the blocks lie, the opponent has far fewer placements to try.
  const int lying = count_bits(layout.lying_anchors());
  if (side == blue && !needs_both_pawns()) return 100 * std::min(ready[0] + ready[1], 1) + lying;
  return 100 * std::min(ready[1], 2) + 60 * std::min(ready[0], 2) + 20 * count_bits(corners) +
         10 * lying;
}

bool CampShelter::approaches(const State& state, int plies, std::vector<Successor>& out) const {
  const auto position = state.as<Position>();
  out.clear();
  const auto add = [&](Move move) {
    out.push_back({AnyMove::of(move), State::of(game_.play(position, move))});
  };
  if (!position.in_setup() && plies <= 2) {
    add_last_approaches(position, std::ref(add));
  } else {
    add_far_approaches(position, plies, std::ref(add));
  }
  return true;
}

/// The moves that leave the mover with a camp.
void CampShelter::add_last_approaches(const Position& position, const AddMove& add) const {
  const Corners open = sites(position, position.mover);
  const Cells free = game_.playing_cells() & ~position.layout.covered();
  const Pawns& pawns = position.pawns[position.mover];
  if (is_camp(pawns[0], open) || is_camp(pawns[1], open)) return game_.moves(position, add);
  for (const Block pawn : pawns) {
    game_.destinations(pawn, free, [&](Block to) {
      if (is_camp(to, open)) add({Move::move_block, pawn, to});
    });
    for (const int anchor : EachBit(position.steps_from(pawn))) {
      const Block to = position.layout.block_at(anchor);
      if (is_camp(to, open)) add({Move::step, pawn, to});
    }
  }
}

void CampShelter::add_far_approaches(const Position& position, int plies,
                                     const AddMove& add) const {
  const Side us = position.mover;
  const Corners open = sites(position, us);
  const int setup_plies = position.in_setup() ? game_.setup_plies_left(position) : 0;
  const int first_turn = position.in_setup() && us == yellow ? setup_plies + 1 : setup_plies;
  // After this move, and before the horizon.
  const int turns = (plies - first_turn + 1) / 2 - (position.in_setup() ? 0 : 1);
  if (position.in_setup() && turns < 1) return;

  struct Guess {
    int promise;
    Move move;
  };
  boost::container::small_vector<Guess, 64> guesses;
  game_.moves(position, [&](Move move) {
    const Position next = game_.play(position, move);
    if (!next.pawns[us][0].exists()) {
      return guesses.push_back({layout_promise(next.layout, us), move});
    }
    bool is_camped = false;
    Corners reached = 0;
    int hemmed_in = 0;
    int nearest = 2 * max_size;
    int distances = 0;
    for (const Block pawn : next.pawns[us]) {
      is_camped |= is_camp(pawn, open);
      reached |= sites_in_reach(next, pawn, open);
      hemmed_in += is_secure(next, pawn, false) ? 0 : 1;
      int distance = 2 * max_size;
      for (const int corner : EachBit(open)) {
        distance = std::min(distance, game_.board().distance(pawn, corner));
      }
      nearest = std::min(nearest, distance);
      distances += distance;
    }
    const int to_camp = is_camped ? 0 : reached != 0 ? 1 : std::max(2, (nearest + 1) / 2);
    if (to_camp > turns) return;
    guesses.push_back({-100 * (to_camp + hemmed_in) + 20 * count_bits(reached) - distances, move});
  });
  std::ranges::stable_sort(guesses, std::greater(), &Guess::promise);
  for (const Guess& guess : guesses) add(guess.move);
}

}  // namespace solve::ludicitude
