// Coucou's positions and moves as text.
#include "games/pyramid/notation.hpp"

#include <fmt/format.h>

#include "games/coucou/coucou.hpp"
#include "solver/error.hpp"
#include "solver/text.hpp"

namespace solve::coucou {
namespace {

/// Turns `own` into White and `enemy` into Black, or back.
Position by_colour(Position position) {
  if (position.black_to_move != 0) {
    std::swap(position.own, position.enemy);
    std::swap(position.own_reserve, position.enemy_reserve);
  }
  return position;
}

std::string cells_of(const Position& coloured, int count) {
  std::string cells(count, '.');
  const auto has_served = [&](int cell) { return (coloured.served & bit<Uint128>(cell)) != 0; };
  for (const int cell : EachBit(coloured.own)) cells[cell] = has_served(cell) ? 'W' : 'w';
  for (const int cell : EachBit(coloured.enemy)) cells[cell] = has_served(cell) ? 'B' : 'b';
  return cells;
}

struct Fields {
  std::string levels;
  std::string side;
  std::string white_reserve;
  std::string black_reserve;
};

Fields fields_of(std::string_view text) {
  const std::vector<std::string> words = words_of(text);
  const std::size_t count = words.size();
  if (count < 4) {
    throw InputError(
        fmt::format("the position {} needs four parts: the cells, the side to move, then White's "
                    "and Black's reserves, as in 'w.b......./....../.../. w 19 19'",
                    in_quotes(text)));
  }
  Fields fields{"", lower_case(words[count - 3]), words[count - 2], words[count - 1]};
  if (fields.side != "w" && fields.side != "b") {
    throw InputError(fmt::format(
        "the side to move, which comes before the two reserves, should be 'w' or 'b', not {}",
        in_quotes(words[count - 3])));
  }
  for (std::size_t index = 0; index < count - 3; ++index) fields.levels += words[index];
  return fields;
}

std::uint32_t parse_reserve(std::string_view text, std::string_view side, int on_board, int owned) {
  const std::optional<std::int64_t> reserve = parse_integer(text);
  if (!reserve || *reserve < 0) {
    throw InputError(fmt::format("{}'s reserve should be a whole number from 0 to {}, not {}", side,
                                 owned, in_quotes(text)));
  }
  if (*reserve > owned - on_board) {
    throw InputError(fmt::format(
        "{} has {} on the board and {} in reserve: more pieces than the {} that a side owns "
        "(see --pieces)",
        side, on_board, *reserve, owned));
  }
  return static_cast<std::uint32_t>(*reserve);
}

}  // namespace

void Coucou::infer_rules(std::string_view text, Rules& rules) {
  pyramid::infer_board(fields_of(text).levels, rules);
}

std::string Coucou::format(const Position& position) const {
  const Position coloured = by_colour(position);
  return fmt::format(
      "{} {} {} {}", pyramid::format_levels(pyramid_, cells_of(coloured, pyramid_.cell_count())),
      position.black_to_move != 0 ? 'b' : 'w', coloured.own_reserve, coloured.enemy_reserve);
}

Position Coucou::parse(std::string_view text) const {
  const Fields fields = fields_of(text);
  const std::string cells = pyramid::parse_levels(pyramid_, fields.levels, "wbWB");
  Position coloured{};
  for (int cell = 0; cell < pyramid_.cell_count(); ++cell) {
    const char piece = cells[cell];
    if (piece == 'w' || piece == 'W') coloured.own |= bit<Uint128>(cell);
    if (piece == 'b' || piece == 'B') coloured.enemy |= bit<Uint128>(cell);
    if (piece == 'W' || piece == 'B') coloured.served |= bit<Uint128>(cell);
  }
  const int owned = readings().pieces;
  coloured.own_reserve =
      parse_reserve(fields.white_reserve, "White", count_bits(coloured.own), owned);
  coloured.enemy_reserve =
      parse_reserve(fields.black_reserve, "Black", count_bits(coloured.enemy), owned);
  coloured.black_to_move = fields.side == "b" ? 1 : 0;
  const Position position = by_colour(coloured);
  if ((position.own & bit<Uint128>(pyramid_.cell_count() - 1)) != 0) {
    throw InputError(fmt::format(
        "{} has placed the top piece and is to move again: that is play after the end of the game",
        mover_name(position)));
  }
  return position;
}

std::string Coucou::move_name(const Position& /*position*/, Move move) const {
  std::string to = pyramid_.cell_name(move.to);
  const std::string from = pyramid_.cell_name(move.from);
  const std::string nest = pyramid_.cell_name(move.nest);
  switch (move.kind) {
    case Move::Kind::place:
      return to;
    case Move::Kind::take_back:
      return to + '@' + nest + ':' + from;
    case Move::Kind::tempo:
      return '@' + nest;
    case Move::Kind::capture:
      return to + 'x' + from;
    case Move::Kind::raise:
      return from + '-' + to;
    case Move::Kind::pass:
      break;
  }
  return "pass";
}

std::string Coucou::draw(const Position& position) const {
  const Position coloured = by_colour(position);
  return pyramid::draw_levels(pyramid_, cells_of(coloured, pyramid_.cell_count())) +
         fmt::format("reserves: White {}, Black {}\n", coloured.own_reserve,
                     coloured.enemy_reserve);
}

std::string Coucou::mover_name(const Position& position) const {
  return position.black_to_move != 0 ? "Black" : "White";
}

std::string Coucou::ending(const Position& position) const {
  if (mechanics_.is_topped(position.stand())) return "top piece";
  return readings().exhausted == ExhaustedRule::pass ? "empty reserves" : "no legal move";
}

}  // namespace solve::coucou
