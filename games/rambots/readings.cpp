#include "games/rambots/readings.hpp"

namespace solve::rambots {
namespace {

constexpr const char* rules_text =
    R"(Two to four robots share a chessboard with four beacons. Each robot has a stack of goals,
and must ram an upright robot or beacon of each goal's colour in turn.

A piece is a colour and a size, g2. An action adds N, E, S, W or U (upright): g2N. North is
towards row 8. In secret, each player programs up to five pieces of their pool. Then:

1. {order|queue=Of the programs' next actions|All first actions run before any second, and so on. Of those due},
   the smallest piece runs. Ties go to the piece's colour,
   then the robot's colour, that is higher in the precedence stack.
2. The robot has as many steps as the size, and a turn takes one. U drives it backwards,
   or does nothing if it is upright.{reverse|pushes= Going backwards, it pushes but does not ram.}
3. An upright thing in its way {ram|any=falls, and is a goal|falls only} if its colour is the one sought. A
   fallen robot faces {fall|opposite=against|along} the mover's travel. The
   goal's piece joins the pool, and the last goal ends the game. The robot pushes what is
   in its way, unless that line of things reaches the edge.
4. It fires a beam of the piece's colour at the first thing ahead. Blue pushes and yellow
   pulls, by the size; green stands it up; red takes from a robot's pool
   {steal|size=its smallest piece|a piece of its highest colour}.
5. The piece goes back to the pool{spent|round-end= when the round ends}.

In a scenario's programs, ? is any action and g2? is that piece turned any way. A round pays
+5 for a win and -5 for a loss, and otherwise a robot's goals less the most of any other.
)";

}  // namespace

Readings Readings::of(const Rules& rules) {
  return {rules.choice<Order>("order"), rules.choice<Ram>("ram"),
          rules.choice<Fall>("fall"),   rules.choice<Reverse>("reverse"),
          rules.choice<Steal>("steal"), rules.choice<Spent>("spent")};
}

GameInfo info() {
  return {
      .name = "rambots",
      .title = "RAMbots",
      .summary = "Robots on a chessboard, programmed in secret and all at once",
      .options =
          {
              Option::choice("order", {"queue", "lockstep"},
                             "a robot may act twice in a row, or all first actions run first")
                  .with_meaning(
                      "{order|queue=a robot may act twice in a row|all first actions run first}"),
              Option::choice("ram", {"any", "goal"},
                             "any upright thing falls when rammed, or only the colour sought")
                  .with_meaning(
                      "{ram|any=any upright thing|only the colour sought} falls when rammed"),
              Option::choice("fall", {"opposite", "away"},
                             "a fallen robot faces against the mover's travel, or along it")
                  .with_meaning(
                      "a fallen robot faces {fall|opposite=against|along} the mover's travel"),
              Option::choice("reverse", {"rams", "pushes"},
                             "a reversing robot rams, or only pushes")
                  .with_meaning("a reversing robot {reverse|rams=rams|only pushes}"),
              Option::choice("steal", {"size", "colour"},
                             "a red beam takes the smallest piece, or one of the highest colour")
                  .with_meaning("a red beam takes {steal|size=the smallest piece|a piece of the "
                                "highest colour}"),
              Option::choice("spent", {"at-once", "round-end"},
                             "when a played piece goes back to its pool")
                  .with_meaning("a played piece goes back to its pool {spent|at-once=at once|when "
                                "the round ends}"),
          },
      .rules_text = rules_text,
  };
}

}  // namespace solve::rambots
