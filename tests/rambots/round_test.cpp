#include "games/rambots/round.hpp"

#include <doctest/doctest.h>

#include "games/rambots/notation.hpp"
#include "tests/rambots/plain_round.hpp"
#include "tests/rambots/random_scenario.hpp"

namespace solve::rambots {
namespace {

/// A round to set up by hand. Precedence is red, yellow, green, blue, and the beacons lie out of
/// the way on h5 to h8. A robot seeks blue and then green, and owns only what it programs.
class Table {
 public:
  Table() {
    for (const Colour colour : colours) start_.board.put(beacon(colour), 39 + 8 * colour);
  }

  Readings readings;
  ByColour<Colour> precedence = colours;

  /// `place` is a cell and a facing: "d4N".
  Table& robot(Colour colour, std::string_view place, std::string_view program = "",
               std::string_view spare = "", std::string_view goals = "b1 g1") {
    robots_.push_back(colour);
    put(colour, place);
    for (const Action action : parse_actions(program)) programs_[colour].push(action);
    start_.pools[colour] = programs_[colour].pieces();
    for (const Piece piece : parse_pieces(spare)) start_.pools[colour] += Pool(piece);
    for (const Piece piece : parse_pieces(goals)) goals_[colour].push_back(piece);
    return *this;
  }
  /// A lying beacon is written as facing N.
  Table& put(Thing thing, std::string_view place) {
    start_.board.put(thing, parse_cell(place.substr(0, 2)));
    start_.board.pose(thing, parse_facing(place.substr(2)));
    return *this;
  }

  Setup setup() const { return {readings, precedence, robots_, goals_}; }
  State end() const { return play_round(setup(), start_, programs_); }
  std::vector<Step> steps() const { return narrate_round(setup(), start_, programs_); }

  std::string at(Thing thing) const {
    const Board board = end().board;
    const Heading lying = is_robot(thing) ? board.facing(colour_of(thing)) : north;
    return cell_name(board.cell(thing)) + name_of(board.is_upright(thing) ? upright : lying);
  }
  std::string pool(Colour colour) const {
    std::string text;
    for (const std::string& name : names_of(end().pools[colour])) text += name;
    return text;
  }
  std::string order() const {
    std::string text;
    for (const Step& step : steps()) text += name_of(step.robot)[0];
    return text;
  }

 private:
  Robots robots_;
  ByColour<Goals> goals_;
  State start_;
  Programs programs_;
};

TEST_CASE("who acts") {
  const auto duel = [](std::string_view reds, std::string_view greens) {
    return Table().robot(red, "a1W", reds).robot(green, "c3S", greens);
  };
  SUBCASE("the smaller piece") {
    CHECK(duel("r2W", "b1S").order() == "gr");
    CHECK(duel("r2W", "b1S").steps()[0].decider == Decider::size);
    CHECK(duel("r2W", "b1S").steps()[1].decider == Decider::alone);
  }
  SUBCASE("then the piece's colour") {
    CHECK(duel("b2W", "y2S").order() == "gr");
    CHECK(duel("b2W", "y2S").steps()[0].decider == Decider::piece_colour);
  }
  SUBCASE("then the robot's colour") {
    Table table = duel("b2W", "b2S");
    CHECK(table.order() == "rg");
    CHECK(table.steps()[0].decider == Decider::robot_colour);
    table.precedence = {green, blue, red, yellow};
    CHECK(table.order() == "gr");
  }
  SUBCASE("one player may run several in a row, but not in lockstep") {
    Table table = duel("r1W y1W g3W", "b2S y2S");
    CHECK(table.order() == "rrggr");
    table.readings.order = Order::lockstep;
    CHECK(table.order() == "rgrgr");
    CHECK(table.steps()[1].decider == Decider::slot);
  }
}

TEST_CASE("moving") {
  const auto after = [](std::string_view place, std::string_view program) {
    return Table().robot(red, place, program).at(red);
  };
  CHECK(after("d4N", "r3N") == "d7N");
  CHECK(after("d4N", "r3E") == "f4E");
  CHECK(after("d4N", "r1S") == "d4S");
  CHECK(after("d4U", "r2W") == "c4W");
  CHECK(after("d4N", "r2U") == "d2N");
  CHECK(after("d4U", "r2U") == "d4U");
  CHECK(after("b4W", "r3W") == "a4W");
}

TEST_CASE("ramming and pushing") {
  Table table;
  SUBCASE("an upright thing falls whatever its colour, or only if it is sought") {
    table.robot(red, "a1N", "r1N").put(beacon(yellow), "a2U");
    CHECK(table.at(beacon(yellow)) == "a3N");
    CHECK(table.end().reached[red] == 0);
    table.readings.ram = Ram::goal;
    CHECK(table.at(beacon(yellow)) == "a3U");
  }
  SUBCASE("it falls even against the edge, where the mover stops") {
    table.robot(red, "a3S", "r3S").put(beacon(yellow), "a2U").put(beacon(red), "a1N");
    CHECK(table.at(red) == "a3S");
    CHECK(table.at(beacon(yellow)) == "a2N");
  }
  SUBCASE("a goal's piece joins the pool, for a beacon or a robot") {
    table.robot(red, "a1N", "r1N").put(beacon(blue), "a2U");
    table.robot(yellow, "c1N", "r1N", "", "g3 r1").robot(green, "c2U");
    CHECK(table.pool(red) == "b1r1");
    CHECK(table.pool(yellow) == "g3r1");
    CHECK(table.setup().payoff(red, table.end().reached) == 0);
    CHECK(table.setup().payoff(green, table.end().reached) == -1);
  }
  SUBCASE("a lying thing is no goal, nor is a goal out of turn") {
    table.robot(red, "a1N", "r1N r1E r1E").put(beacon(blue), "a2N").put(beacon(green), "b2U");
    CHECK(table.end().reached[red] == 0);
  }
  SUBCASE("the last goal wins after the fall, with no push or beam, and pieces return") {
    table.robot(red, "a1N", "g2N r1E", "", "b2").put(beacon(blue), "a2U");
    table.robot(green, "d4N", "y3N");
    CHECK(table.order() == "r");
    CHECK(table.at(red) == "a1N");
    CHECK(table.at(beacon(blue)) == "a2N");
    CHECK(table.pool(red) == "b2g2r1");
    CHECK(table.pool(green) == "y3");
    CHECK(table.setup().payoff(red, table.end().reached) == 5);
    CHECK(table.setup().payoff(green, table.end().reached) == -5);
  }
  SUBCASE("the whole line moves, and only the thing touched is rammed") {
    table.robot(red, "a1N", "r2N").put(beacon(red), "a2N").put(beacon(blue), "a3U");
    CHECK(table.at(beacon(red)) == "a4N");
    CHECK(table.at(beacon(blue)) == "a5U");
  }
  SUBCASE("a fallen robot faces against the travel, or away") {
    table.robot(red, "a1E", "r1E").robot(yellow, "b1U");
    CHECK(table.at(yellow) == "c1W");
    table.readings.fall = Fall::away;
    CHECK(table.at(yellow) == "c1E");
  }
  SUBCASE("reversing rams, or only pushes") {
    table.robot(red, "a1W", "r1U").robot(blue, "b1U");
    CHECK(table.at(blue) == "c1W");
    CHECK(table.end().reached[red] == 1);
    table.readings.reverse = Reverse::pushes;
    CHECK(table.at(blue) == "c1U");
    CHECK(table.end().reached[red] == 0);
  }
}

TEST_CASE("beams") {
  Table table;
  SUBCASE("the first thing in line is hit, at any range, and green stands it up") {
    table.robot(red, "a1U", "g1N").put(beacon(red), "a7N").put(beacon(blue), "a8N");
    CHECK(table.at(beacon(red)) == "a7U");
    CHECK(table.at(beacon(blue)) == "a8N");
  }
  SUBCASE("a reversing robot fires ahead") {
    table.robot(red, "a3N", "g1U").robot(green, "a6E");
    CHECK(table.at(green) == "a6U");
  }
  SUBCASE("blue pushes a line by the size, up to the edge, and rams nothing") {
    table.robot(red, "a1U", "b2N").put(beacon(red), "a3N").put(beacon(blue), "a5U");
    CHECK(table.at(beacon(red)) == "a5N");
    CHECK(table.at(beacon(blue)) == "a6U");
    table.put(beacon(red), "a7N").put(beacon(blue), "b5U");
    CHECK(table.at(beacon(red)) == "a8N");
  }
  SUBCASE("yellow pulls by the size, and stops next to the robot") {
    table.robot(red, "a1U", "y2N").put(beacon(red), "a8U");
    CHECK(table.at(beacon(red)) == "a6U");
    CHECK(table.put(beacon(red), "a4U").at(beacon(red)) == "a3U");
  }
  SUBCASE("red takes the smallest piece, or the smallest of the highest colour") {
    table.robot(red, "a1U", "r1N").robot(green, "a8N", "", "b1 g1 y2 y3");
    CHECK(table.pool(red) == "g1r1");
    CHECK(table.pool(green) == "b1y2y3");
    table.readings.steal = Steal::colour;
    CHECK(table.pool(red) == "r1y2");
  }
  SUBCASE("red cannot take a programmed piece") {
    table.robot(red, "a1U", "r1N").robot(green, "a8N", "y2N");
    CHECK(table.pool(red) == "r1");
  }
  SUBCASE("a played piece returns at once, or at the end of the round") {
    table.robot(red, "a1U", "r2N").robot(green, "a8N", "y1N", "b3");
    CHECK(table.pool(red) == "r2y1");
    table.readings.spent = Spent::round_end;
    CHECK(table.pool(red) == "b3r2");
  }
}

TEST_CASE("the start: each player gives one piece of each colour to the left neighbour") {
  for (int players = 2; players <= 4; ++players) {
    Random random(players);
    const Scenario scenario = starting_scenario(players, {}, random);
    const Robots& robots = scenario.setup.robots();
    std::string cells;
    for (int seat = 0; seat < players; ++seat) {
      const Colour robot = robots[seat];
      cells += name_of(robot)[0] + cell_name(scenario.start.board.cell(robot));
      CHECK(scenario.start.board.facing(robot) == upright);
      const Colour left = robots[(seat + 1) % players];
      const Pool box = scenario.start.pools[robot] + scenario.setup.prizes(left, 0, 4);
      CHECK((box.size() == 12 && box.kinds() == 0xFFF));
      for (const Colour colour : colours) {
        CHECK(std::ranges::count(scenario.setup.goals(left), colour, &Piece::colour) == 1);
      }
    }
    CHECK(cells == std::array{"re1gd8", "re1ya4gd8", "re1ya4gd8bh5"}[players - 2]);
  }
}

/// A quarter turn clockwise.
Heading turned(Heading way) { return way == upright ? way : headings[(way + 1) % 4]; }

Board turned(const Setup& setup, Board board) {
  Board image = board;
  for (Thing thing = 0; thing < 8; ++thing) {
    if (is_robot(thing) && !setup.has_robot(colour_of(thing))) continue;
    image.put(thing, 8 * (7 - board.cell(thing) % 8) + board.cell(thing) / 8);
    if (is_robot(thing)) image.pose(thing, turned(board.facing(colour_of(thing))));
  }
  return image;
}

Pool all_pieces(const Setup& setup, const State& state) {
  Pool all;
  for (const Colour robot : setup.robots()) {
    const int left = static_cast<int>(setup.goals(robot).size()) - state.reached[robot];
    all += state.pools[robot] + setup.prizes(robot, state.reached[robot], left);
  }
  return all;
}

/// The events alone lead from one board to the next, along columns and rows.
void check_events(const Setup& setup, Board board, const Step& step) {
  for (const Event& event : step.events) {
    if (event.kind == Event::turn) board.pose(step.robot, event.heading);
    if (event.kind == Event::ram) board.pose(event.thing, event.heading);
    if (event.kind == Event::stand) board.pose(event.thing, upright);
    if (event.kind != Event::move && event.kind != Event::push && event.kind != Event::pull)
      continue;
    REQUIRE(board.cell(event.thing) == event.from);
    REQUIRE((event.from / 8 == event.to / 8) != (event.from % 8 == event.to % 8));
    REQUIRE((setup.field(board).occupied() & bit<Bitboard>(event.to)) == 0);
    board.put(event.thing, event.to);
  }
  REQUIRE(board == step.after.board);
}

TEST_CASE("random rounds equal the plain resolver, and keep the game's invariants") {
  for (int seed = 0; seed < 5000; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Scenario scenario = random_scenario({.robots = 2 + seed % 3, .side = 3 + seed % 5}, random);
    const Setup& setup = scenario.setup;
    const State end = play_round(setup, scenario.start, scenario.programs);
    REQUIRE(end == PlainRound(scenario).play());

    State state = scenario.start;
    for (const Step& step : narrate_round(setup, state, scenario.programs)) {
      check_events(setup, state.board, step);
      state = step.after;
      REQUIRE(count_bits(setup.field(state.board).occupied()) == 4 + std::ssize(setup.robots()));
      REQUIRE(all_pieces(setup, state) == all_pieces(setup, scenario.start));
    }
    REQUIRE(state == end);

    scenario.start.board = turned(setup, scenario.start.board);
    for (Program& program : scenario.programs) {
      for (int i = 0; i < program.length; ++i) {
        program.actions[i].heading = turned(program.actions[i].heading);
      }
    }
    state.board = turned(setup, end.board);
    REQUIRE(play_round(setup, scenario.start, scenario.programs) == state);
  }
}

}  // namespace
}  // namespace solve::rambots
