// Numbers the layouts up to symmetry, and the ways to seat pawns on one.
#pragma once

#include <cstdint>
#include <vector>

#include "games/ludicitude/ludicitude.hpp"
#include "solver/base/budget.hpp"

namespace solve::ludicitude {

/// How many layouts of `blocks` blocks fit on the cells, without listing them.
double count_layouts(Cells cells, int blocks);

/// The canonical layouts of some kind, in order.
class LayoutList {
 public:
  static LayoutList in_play(const Ludicitude& game, const Budget& budget);
  /// Those of every legal set-up, finished or not.
  static LayoutList in_setup(const Ludicitude& game, const Budget& budget);

  std::uint64_t size() const { return layouts_.size(); }
  const Layout& operator[](std::uint64_t index) const { return layouts_[index]; }
  /// For a layout that is in the list.
  std::uint32_t index_of(const Layout& layout) const;

 private:
  std::vector<Layout> layouts_;
};

/// A set of a layout's blocks, by Layout::index_of.
using BlockSet = std::uint32_t;

/// Which blocks hold the pawns of the player to move, and those of the other.
struct Seating {
  BlockSet mover;
  BlockSet opponent;

  BlockSet pawns() const { return mover | opponent; }
};

/// Numbers the nodes of one layout, as lanes.hpp wants them: a family for each seating, whose
/// member 0 has no barred block, and whose member m bars the m-th pawnless block.
class Seatings {
 public:
  static constexpr int max_blocks = 10;

  static constexpr double node_count(int blocks) {
    return blocks * (blocks - 1.0) * (blocks - 2) * (blocks - 3) / 4 * (blocks - 3);
  }

  explicit Seatings(int blocks);

  std::uint32_t families() const { return seatings_.size(); }
  std::uint32_t members() const { return blocks_ - 3; }
  std::uint32_t nodes() const { return families() * members(); }
  const std::vector<Seating>& all() const { return seatings_; }

  /// `barred` has one block or none.
  std::uint32_t node_of(Seating seating, BlockSet barred) const;
  /// Blue is to move, and there are no tokens.
  Position position_at(const Layout& layout, std::uint32_t node) const;

 private:
  int blocks_;
  std::vector<Seating> seatings_;
  std::vector<BlockSet> barred_;
  std::vector<std::uint16_t> family_of_;
};

}  // namespace solve::ludicitude
