#include "games/fourmi/picture.hpp"

#include <algorithm>

#include "games/pyramid/picture.hpp"

namespace solve::fourmi {

Picture picture_from_above(const pyramid::Pyramid& pyramid, Uint128 filled) {
  constexpr int lighter_woods = 3;
  Picture picture{.legend = "The pyramid is seen from above, and higher pieces are lighter."};
  for (int cell = 0; cell < pyramid.cell_count(); ++cell) {
    const int level = pyramid.place(cell).level;
    Spot spot = spot_from_above(pyramid, cell);
    spot.width = 0.96;
    Spot piece = spot;
    if (level > 0) {
      spot.paint = Spot::Paint::unseen;
      spot.width = 0.62;
    }
    picture.board.push_back(spot);
    if ((filled & bit<Uint128>(cell)) == 0) continue;
    piece.paint = static_cast<Spot::Paint>(static_cast<int>(Spot::Paint::darkest_wood) +
                                           std::min(level, lighter_woods));
    piece.layer = level;
    piece.writes_name = (filled & pyramid.covers(cell)) == 0;
    picture.pieces.push_back(piece);
  }
  return picture;
}

}  // namespace solve::fourmi
