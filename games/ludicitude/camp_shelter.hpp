// Ludicitude's shelter. A side has a camp when one of its pawns is on a lying block that covers a
// corner where the opponent's token lies, or any corner if there are no tokens. While the side
// leaves its camp alone, the opponent cannot move that block, cannot take that token, and cannot
// leave the side stuck, since the block could be stood up. The danger is to have no other move.
//
// Under `--stuck either` the second pawn must stay able to move too: on a lying block, or with two
// free neighbours, of which one move can cover only one. Under `--stuck step` a camp is no help,
// and there is no shelter.
#pragma once

#include "games/ludicitude/ludicitude.hpp"
#include "solver/model/shelter.hpp"

namespace solve::ludicitude {

class CampShelter final : public Shelter {
 public:
  /// With more blocks, listing the positions that leave no other move takes too long.
  static constexpr int most_blocks = 14;

  explicit CampShelter(const Ludicitude& game);

  std::string description() const override;
  /// Turns the board so that the camp is on a1b1, makes us Blue, and gives us all our tokens and
  /// the opponent only a1's.
  StandIns stand_ins(const AndOrNode& at) const override;
  void each_exposed(const Visit& visit) const override;
  void each_before(const AndOrNode& stand_in, const Visit& visit) const override;
  /// A heuristic, in engines/approaches.cpp. No proof depends on it.
  bool approaches(const State& state, int plies, std::vector<Successor>& out) const override;

 private:
  using AddMove = std::function<void(Move)>;

  static constexpr Block home{0, along_rank};

  /// Where `side` could camp.
  Corners sites(const Position& position, Side side) const {
    return game_.has_tokens() ? position.tokens[other(side)] : all_corners;
  }
  bool is_camp(Block block, Corners sites) const {
    return !block.stands() && (game_.board().corner_under(block) & sites) != 0;
  }
  bool needs_both_pawns() const { return game_.stuck() == Stuck::either; }
  /// Whether this pawn of ours is sure to be able to move at our coming turn, where that matters.
  bool is_secure(const Position& position, Block pawn, bool our_turn) const;
  Position bare_stand_in(const Layout& layout) const;
  bool each_exposed_on(const Layout& layout, const Visit& visit) const;

  void add_last_approaches(const Position& position, const AddMove& add) const;
  void add_far_approaches(const Position& position, int plies, const AddMove& add) const;
  Corners sites_in_reach(const Position& position, Block block, Corners sites) const;
  int layout_promise(const Layout& layout, Side side) const;

  const Ludicitude& game_;
};

}  // namespace solve::ludicitude
