#include "games/coucou/coucou.hpp"

#include <algorithm>

namespace solve::coucou {
namespace {

constexpr int most_pieces = 200;

constexpr std::string_view rules_text =
    R"(Two players build one pyramid. The board starts empty, each side has a reserve of {pieces}, and White moves first. Whoever places the top piece wins.

A cell is open if it is empty and on the base, or empty with all its supports filled. A piece is
free if nothing rests on it. A turn is exactly one of these, and none is compulsory:

  1a1          Place a piece from your reserve on an open cell.
{nest|take-back=  1b2@2a1:1a1  Nest. A nest is all the supports of one cell (here 2a1), all yours, none of
               which has served. Place the piece that completes it, mark its pieces as served,
               and return any free piece of yours (here 1a1) to your reserve.
|tempo=  @2a1         Nest. A nest is all the supports of one cell (here 2a1), all yours, none of
               which has served. Mark the pieces of such a nest as served, and place nothing.
}{capture|off=|  1a3x1a2      Capture. Place a piece so that a free enemy piece lies between it and another of
               yours, side by side in a straight line on one level. That one piece
               {capture|remove=leaves the game|returns to its owner's reserve}.
}{raise|0=|  1a1-2b2      Raise a free piece of yours to a higher open cell that it does not support{raise|any=|,
               by at most {raise|1=one level|{raise} levels}}.
}
A player with no move {exhausted|pass=plays "pass", and the game is drawn once both reserves are empty|loses}.{capture|return= Play that never ends is a draw.}

Where the published rules are silent: {capture|off=|a captured piece must be free; lines follow the sides of the board, never its diagonals; }{nest|off=|a mark travels with a raised piece and is lost in a reserve; }{board|triangle=three pieces that point the other way support nothing; }a raise does nothing else.

A cell is its level (1 is the base), its row and its column: 1a1, 2c3. A position is the levels
from the base up, the side to move, then White's and Black's reserves. A capital has served:

  w.b......./....../.../. w 19 19
)";

}  // namespace

Readings::Readings(const Rules& rules)
    : pieces(rules.number("pieces")),
      raise_limit(pyramid::raise_limit(rules)),
      nest(rules.choice<NestRule>("nest")),
      capture(rules.choice<CaptureRule>("capture")),
      exhausted(rules.choice<ExhaustedRule>("exhausted")) {}

GameInfo Coucou::info() {
  return {"coucou",
          "Coucou",
          "build a pyramid, and be the one to place its top piece",
          {pyramid::board_option(), pyramid::size_option(),
           Option::number("pieces", 20, {1, most_pieces}, "the pieces that each side owns")
               .with_meaning("each side owns {pieces}"),
           Option::choice("nest", {"take-back", "tempo", "off"},
                          "what a nest earns: a piece back, or a turn that places nothing")
               .with_meaning("{nest|take-back=a nest earns a piece back|tempo=a nest earns a turn "
                             "that places nothing|there are no nests}"),
           Option::choice("capture", {"remove", "return", "off"},
                          "where a captured piece goes: out of the game, or to its reserve")
               .with_meaning("{capture|remove=a captured piece leaves the game|return=a captured "
                             "piece returns to its reserve|there are no captures}"),
           pyramid::raise_option(),
           Option::choice("exhausted", {"pass", "lose"}, "what a player with no move does")
               .with_meaning("a player with no move {exhausted|pass=passes|loses}")},
          std::string(rules_text),
          pyramid::board_wording};
}

Coucou::Coucou(const Rules& rules) : pyramid_(rules), mechanics_(pyramid_, Readings(rules)) {}

Position Coucou::start() const {
  const auto pieces = static_cast<std::uint32_t>(readings().pieces);
  return {0, 0, 0, pieces, pieces, 0};
}

std::optional<Value> Coucou::result(const Position& position) const {
  return mechanics_.result(position.stand());
}

Position Coucou::transform(Position position, int symmetry) const {
  for (Uint128* cells : {&position.own, &position.enemy, &position.served}) {
    *cells = mechanics_.boards().transform(*cells, symmetry);
  }
  return position;
}

int Coucou::stage(const Position& position) const {
  return 2 * readings().pieces - static_cast<int>(position.own_reserve + position.enemy_reserve);
}

// The ways to put the loose pieces on the cells that they could reach. It takes no account of
// supports or of symmetry, and is typically a hundred times too high.
double Coucou::estimated_keys(const Position& position) const {
  if (result(position)) return 1;
  const Stand<Uint128> stand = position.stand();
  const auto& boards = mechanics_.boards();
  const int reserves = stand.own_reserve + stand.enemy_reserve;
  const Uint128 covered = boards.supports(stand.filled());
  const int loose = reserves + count_bits(boards.free(stand.filled()));
  int cells = 0;
  for (int cell = 0; cell < pyramid_.cell_count(); ++cell) {
    Uint128 needed = 0;
    for (auto layer = bit<Uint128>(cell); layer != 0; layer = boards.supports(layer)) {
      needed |= layer & ~covered;
    }
    if (needed != 0 && count_bits(needed) <= loose) ++cells;
  }
  const double kinds_of_piece = readings().nest == NestRule::off ? 1.3 : 1.7;
  double keys = 1;
  double ways = 1;
  for (int placed = 1; placed <= std::min(cells, loose); ++placed) {
    ways *= kinds_of_piece * (cells - placed + 1) / placed;
    keys += ways;
  }
  const bool loses_pieces = readings().capture == CaptureRule::remove && mechanics_.flanked() != 0;
  return loses_pieces ? keys * (1 + reserves) : keys;
}

// If both sides only place, an odd number of empty cells gives the mover the top. Any other move
// turns that round, so having one when the other side has none counts for more.
int Coucou::lead(const Position& position) const {
  const Stand<Uint128> stand = position.stand();
  const int empty = pyramid_.cell_count() - count_bits(stand.filled());
  if (stand.own_reserve + stand.enemy_reserve < empty) {
    // Nobody will place the top.
    if (readings().exhausted == ExhaustedRule::pass) return 0;
    return std::clamp(100 * (stand.own_reserve - stand.enemy_reserve), -1000, 1000);
  }
  const Stand<Uint128> enemys = mechanics_.play(stand, {Move::Kind::pass});
  return (empty % 2 != 0 ? 200 : -200) + (mechanics_.has_tempo(stand) ? 400 : 0) -
         (mechanics_.has_tempo(enemys) ? 400 : 0);
}

}  // namespace solve::coucou
