#include "tools/games/coucou/rules_of_thumb.hpp"

#include "games/coucou/coucou.hpp"

namespace solve::tools {
namespace {

/// Whether the player to move could capture, nest or raise. Those moves fill no cell.
bool has_tempo(const coucou::Coucou& game, const coucou::Position& position) {
  using Kind = coucou::Move::Kind;
  bool found = false;
  game.moves(position, [&](coucou::Move move) {
    found = found || (move.kind != Kind::place && move.kind != Kind::pass);
  });
  return found;
}

}  // namespace

// If both sides only place, the top goes to the player who leaves an even number of cells.
std::vector<RuleOfThumb> coucou_rules_of_thumb(const Rules& rules) {
  const auto game = std::make_shared<const coucou::Coucou>(rules);
  const auto is_even = [game](const State& left) {
    const int pieces = count_bits(left.as<coucou::Position>().stand().filled());
    return (game->pyramid().cell_count() - pieces) % 2 == 0 ? 1 : 0;
  };
  const auto is_quiet = [game](const State& left) {
    return has_tempo(*game, left.as<coucou::Position>()) ? 0 : 1;
  };
  const auto keeps_a_tempo = [game](const State& left) {
    const coucou::Position ours =
        game->play(left.as<coucou::Position>(), {coucou::Move::Kind::pass});
    return has_tempo(*game, ours) ? 1 : 0;
  };
  return {{"Leave an even number of empty cells, and of those moves choose one that leaves your "
           "opponent no capture, nest or raise.",
           [=](const State& left) { return 2 * is_even(left) + is_quiet(left); }},
          {"Leave an even number of empty cells.", is_even},
          {"Leave your opponent no capture, nest or raise.", is_quiet},
          {"Keep a capture, a nest or a raise ready for your next turn.", keeps_a_tempo}};
}

}  // namespace solve::tools
