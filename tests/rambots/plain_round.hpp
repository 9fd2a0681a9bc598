// The resolver's slow twin: coordinates, lists, and one step at a time.
#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <tuple>
#include <vector>

#include "games/rambots/scenario.hpp"

namespace solve::rambots {

class PlainRound {
 public:
  explicit PlainRound(const Scenario& scenario)
      : setup_(scenario.setup), readings_(setup_.readings()) {
    const Board board = scenario.start.board;
    for (Thing thing = 0; thing < 8; ++thing) {
      if (is_robot(thing) && !setup_.has_robot(colour_of(thing))) continue;
      const Heading lying = is_robot(thing) ? board.facing(colour_of(thing)) : north;
      bodies_[thing] = {board.cell(thing) % 8, board.cell(thing) / 8,
                        board.is_upright(thing) ? upright : lying};
    }
    for (const Colour robot : setup_.robots()) {
      Player& player = players_[robot];
      const Program& program = scenario.programs[robot];
      player.queue.assign(program.begin(), program.end());
      for (int kind = 0; kind < piece_kinds; ++kind) {
        const Piece piece = Piece::at(kind);
        const auto spare = scenario.start.pools[robot].count(piece) -
                           std::ranges::count(program, piece, &Action::piece);
        player.pool.insert(player.pool.end(), spare, piece);
      }
    }
  }

  State play() {
    while (!over_) {
      std::vector<std::tuple<int, int, int, int, Colour>> waiting;
      for (const auto& [robot, player] : players_) {
        if (player.queue.empty()) continue;
        const Piece piece = player.queue.front().piece;
        waiting.emplace_back(readings_.order == Order::lockstep ? player.played : 0, piece.size(),
                             height(piece.colour()), height(robot), robot);
      }
      if (waiting.empty()) break;
      const Colour robot = std::get<Colour>(std::ranges::min(waiting));
      Player& player = players_[robot];
      const Action action = player.queue.front();
      player.queue.pop_front();
      ++player.played;
      act(robot, action);
      (readings_.spent == Spent::at_once ? player.pool : player.spent).push_back(action.piece);
    }
    State end;
    for (const auto& [thing, body] : bodies_) {
      end.board.put(thing, 8 * body.y + body.x);
      end.board.pose(thing, body.posture);
    }
    for (const auto& [robot, player] : players_) {
      for (const Piece piece : player.pool) end.pools[robot] += Pool(piece);
      for (const Piece piece : player.spent) end.pools[robot] += Pool(piece);
      for (const Action action : player.queue) end.pools[robot] += Pool(action.piece);
      end.reached[robot] = player.reached;
    }
    return end;
  }

 private:
  struct Body {
    int x, y;
    Heading posture;

    Body after(Heading way) const {
      return {x + (way == east) - (way == west), y + (way == north) - (way == south), posture};
    }
    bool is_on_board() const { return x >= 0 && x < 8 && y >= 0 && y < 8; }
  };

  struct Player {
    std::deque<Action> queue;
    std::vector<Piece> pool, spent;
    int played = 0, reached = 0;
  };

  static Heading back(Heading way) { return headings[(way + 2) % 4]; }

  int height(Colour colour) const {
    return std::ranges::find(setup_.precedence(), colour) - setup_.precedence().begin();
  }

  std::optional<Thing> thing_on(Body place) const {
    for (const auto& [thing, body] : bodies_) {
      if (body.x == place.x && body.y == place.y) return thing;
    }
    return std::nullopt;
  }

  bool push(Thing thing, Heading way) {
    const Body next = bodies_[thing].after(way);
    const auto ahead = thing_on(next);
    if (!next.is_on_board() || (ahead && !push(*ahead, way))) return false;
    bodies_[thing] = next;
    return true;
  }

  void ram(Colour robot, Heading way) {
    const auto thing = thing_on(bodies_[robot].after(way));
    if (!thing || bodies_[*thing].posture != upright) return;
    Player& player = players_[robot];
    const Piece goal = setup_.goals(robot)[player.reached];
    if (readings_.ram == Ram::any || goal.colour() == colour_of(*thing)) {
      bodies_[*thing].posture = readings_.fall == Fall::away ? way : back(way);
    }
    if (goal.colour() != colour_of(*thing)) return;
    player.pool.push_back(goal);
    over_ = ++player.reached == std::ssize(setup_.goals(robot));
  }

  void act(Colour robot, Action action) {
    Body& body = bodies_[robot];
    if (action.heading == upright && body.posture == upright) return;
    for (int step = 0; step < action.piece.size(); ++step) {
      if (action.heading != upright && body.posture != action.heading) {
        body.posture = action.heading;
        continue;
      }
      const Heading way = action.heading == upright ? back(body.posture) : body.posture;
      if (action.heading != upright || readings_.reverse == Reverse::rams) ram(robot, way);
      if (over_) return;
      push(robot, way);
    }
    Body sight = body.after(body.posture);
    while (sight.is_on_board() && !thing_on(sight)) sight = sight.after(body.posture);
    if (const auto target = thing_on(sight)) hit(robot, *target, action.piece);
  }

  void hit(Colour robot, Thing target, Piece piece) {
    const Heading way = bodies_[robot].posture;
    for (int step = 0; step < piece.size(); ++step) {
      if (piece.colour() == blue) push(target, way);
      if (piece.colour() == yellow && !thing_on(bodies_[target].after(back(way)))) {
        push(target, back(way));
      }
    }
    if (piece.colour() == green) bodies_[target].posture = upright;
    if (piece.colour() != red || !is_robot(target)) return;
    std::vector<Piece>& pool = players_[colour_of(target)].pool;
    const auto loot = std::ranges::min_element(pool, {}, [&](Piece one) {
      return readings_.steal == Steal::size ? std::pair(one.size(), height(one.colour()))
                                            : std::pair(height(one.colour()), one.size());
    });
    if (loot == pool.end()) return;
    players_[robot].pool.push_back(*loot);
    pool.erase(loot);
  }

  const Setup& setup_;
  Readings readings_;
  std::map<Thing, Body> bodies_;
  std::map<Colour, Player> players_;
  bool over_ = false;
};

}  // namespace solve::rambots
