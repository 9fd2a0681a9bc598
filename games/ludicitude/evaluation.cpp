// What can be said of a position without searching: proved bounds, and guesses.
#include "games/ludicitude/ludicitude.hpp"

namespace solve::ludicitude {
namespace {

// The anchors of the blocks that either pawn can step to.
Cells step_targets(const Position& position, Side side) {
  return position.steps_from(position.pawns[side][0]) |
         position.steps_from(position.pawns[side][1]);
}

bool can_step_to_token(const Board& board, const Position& position, Side side) {
  for (const int anchor : EachBit(step_targets(position, side))) {
    if ((board.corner_under(position.layout.block_at(anchor)) & position.tokens[side]) != 0)
      return true;
  }
  return false;
}

// One move takes or shifts one block, and cannot shift the barred one.
bool opponent_keeps_a_step(const Position& position) {
  const Cells targets = step_targets(position, other(position.mover));
  return (targets & (targets - 1)) != 0 ||
         (targets & position.barred.cells() & ~step_targets(position, position.mover)) != 0;
}

// How many of its coming turns a side can be sure to begin with a pawn that can move.
//
// The opponent cannot touch a ridden block, and a lying block can always move. So each pawn on a
// lying block gives one safe turn. A pawn that has room to lay its block gives two: one to lay it,
// and one to move it. One move covers at most one neighbour of a cell, so two free neighbours
// outlast the opponent's move.
int safe_turns(const Ludicitude& game, const Position& position, Side side) {
  const bool waits = side != position.mover;
  if (game.stuck() == Stuck::step) return waits && opponent_keeps_a_step(position) ? 1 : 0;
  const Cells free = game.playing_cells() & ~position.layout.covered();
  int lying = 0;
  int with_room = 0;
  for (const Block pawn : position.pawns[side]) {
    const Cells room = neighbours(pawn.cells()) & free;
    lying += pawn.stands() ? 0 : 1;
    with_room += pawn.stands() && (waits ? room & (room - 1) : room) != 0 ? 1 : 0;
  }
  if (game.stuck() == Stuck::either) return waits && lying + with_room == 2 ? 1 : 0;
  const int turns = lying + (with_room > 0 ? 2 : 0);
  return waits ? turns : std::max(turns - 1, 0);
}

// Tokens count most, then how near the next one is. Under every goal, pawns that can move are safe.
int prospects(const Ludicitude& game, const Position& position, Side side) {
  const Cells covered = position.layout.covered();
  const Cells free = game.playing_cells() & ~covered;
  const bool only_steps = game.stuck() == Stuck::step;
  int score = -200 * count_bits(position.tokens[side]);
  int approach = 0;
  for (const Block pawn : position.pawns[side]) {
    const int rides = count_bits(neighbours(pawn.cells()) & free) + (pawn.stands() ? 0 : 2);
    const int exits = count_bits(position.steps_from(pawn)) + (only_steps ? 0 : rides);
    score += (game.has_tokens() && !only_steps ? 3 : 12) * std::min(exits, 3);
    for (const int corner : EachBit(position.tokens[side])) {
      const int cell = game.board().corner_cell(corner);
      const int distance = game.board().distance(pawn, corner);
      // A pawn that is on the corner already has to leave it first.
      const int nearness = 6 * (2 * max_size - (distance == 0 ? 2 : distance));
      const bool has_block = distance != 0 && (covered >> cell & 1) != 0;
      approach = std::max(approach, nearness + (has_block ? 15 : 0));
    }
  }
  if (can_step_to_token(game.board(), position, side))
    approach = side == position.mover ? 190 : 125;
  return score + approach;
}

}  // namespace

// Every game ends with a loss for the player to move: wins take odd numbers of plies.
search::Bounds Ludicitude::bounds(const Position& position) const {
  if (position.in_setup()) {
    const int plies = setup_plies_left(position);
    return {search::loss_in(plies + plies % 2), search::win_in(plies | 1)};
  }
  const Side opponent = other(position.mover);
  int turns_to_win = safe_turns(*this, position, opponent) + 1;
  int turns_to_lose = safe_turns(*this, position, position.mover) + 1;
  if (has_tokens_) {
    int tokens = count_bits(position.tokens[position.mover]);
    if (tokens <= turns_to_win) {
      const bool takes_now = can_step_to_token(board_, position, position.mover);
      if (takes_now && tokens == 1) return search::Bounds::exactly(search::win_in(1));
      if (!takes_now && !collects_by_riding_) ++tokens;
    }
    turns_to_win = std::min(turns_to_win, tokens);
    turns_to_lose = std::min(turns_to_lose, count_bits(position.tokens[opponent]));
  }
  return {search::loss_in(2 * turns_to_lose), search::win_in(2 * turns_to_win - 1)};
}

int Ludicitude::move_priority(const Position& position, Move move) const {
  const Position next = play(position, move);
  if (next.tokens != position.tokens) return 500;
  if (stuck_ != Stuck::step || !move.from.exists()) return 0;
  if (next.in_setup()) {
    return 40 * count_bits(next.layout.steps_from(move.from) | next.layout.steps_from(move.to));
  }
  const auto steps = [&](Side side) { return std::min(count_bits(step_targets(next, side)), 4); };
  return 40 * steps(position.mover) - 60 * steps(next.mover);
}

int Ludicitude::lead(const Position& position) const {
  if (position.in_setup()) return 0;
  return std::clamp(prospects(*this, position, position.mover) -
                        prospects(*this, position, other(position.mover)),
                    -1000, 1000);
}

}  // namespace solve::ludicitude
