#include <fmt/format.h>

#include "games/coucou/coucou.hpp"
#include "games/pyramid/notation.hpp"

namespace solve::coucou {

// Covered pieces count in Coucou, so the levels are drawn apart.
Picture Coucou::picture(const Position& position) const {
  const bool is_white = position.black_to_move == 0;
  Picture picture{.caption = fmt::format("In reserve: White {}, Black {}.",
                                         is_white ? position.own_reserve : position.enemy_reserve,
                                         is_white ? position.enemy_reserve : position.own_reserve),
                  .legend = "The base is drawn above the higher levels."};
  if (readings().nest != NestRule::off) {
    picture.legend += " A dotted ring marks a piece that has served in a nest.";
  }
  picture.key = {{{.paint = Spot::Paint::white}, "White's piece"},
                 {{.paint = Spot::Paint::black}, "Black's piece"}};
  picture.prompts = {{"@", "the cell above the nest that you complete"},
                     {":", "a free piece of yours to take back"},
                     {"-", "the cell to raise it to"}};
  for (int cell = 0; cell < pyramid_.cell_count(); ++cell) {
    const auto has = [&](Uint128 cells) { return (cells & bit<Uint128>(cell)) != 0; };
    Spot spot = picture.board.emplace_back(spot_on_its_level(pyramid_, cell));
    if (!has(position.own | position.enemy)) continue;
    spot.paint = has(position.own) == is_white ? Spot::Paint::white : Spot::Paint::black;
    spot.dotted = has(position.served);
    picture.pieces.push_back(std::move(spot));
  }
  return picture;
}

}  // namespace solve::coucou
