// Coucou's rules, written from their text alone, for boards of at most 30 cells.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace second_prover {

using Cells = std::uint32_t;  // One bit a cell: the base first, row by row.
inline constexpr int most_cells = 30;

constexpr Cells bit(int cell) { return Cells{1} << cell; }
constexpr Cells lowest(Cells cells) { return cells & -cells; }

constexpr std::uint64_t mix(std::uint64_t bits) { return (bits ^ bits >> 32) * 0x9e3779b97f4a7c15; }

struct Rules {
  bool square, take_back, tempo, capture, stuck_loses;
  int size, pieces, climb;
};

// Seen from the player to move. The attacker is the side whose win is in question.
struct Position {
  Cells mine = 0, theirs = 0, served = 0;
  int my_reserve = 0, their_reserve = 0;
  bool attacking = false;
};

inline Position end_turn(const Position& p) {
  return {p.theirs, p.mine, p.served, p.their_reserve, p.my_reserve, !p.attacking};
}

// A relation between cells, tabled ten cells at a time so that it applies to a whole set at once.
class Relation {
 public:
  void link(int from, int to) {
    for (Cells part = 0; part < 1024; ++part) {
      if (part & bit(from % 10)) table_[from / 10][part] |= bit(to);
    }
  }
  Cells operator()(Cells from) const {
    return table_[0][from & 1023] | table_[1][from >> 10 & 1023] | table_[2][from >> 20 & 1023];
  }

 private:
  std::array<std::array<Cells, 1024>, 3> table_{};
};

struct Game {
  struct Line {
    Cells victim, anchor;
  };
  Rules rules;
  Cells all = 0, upper = 0, top = 0;
  Relation below, above;
  std::vector<Relation> symmetries;
  std::array<Cells, most_cells>
      low_enough{};  // The cells from which a piece may climb to this one.
  std::array<std::vector<Line>, most_cells> lines;
  std::map<std::string, Cells> base_by_name;

  explicit Game(const Rules& chosen) : rules(chosen), symmetries(chosen.square ? 8 : 6) {
    std::map<std::array<int, 3>, int> index;
    int count = 0;
    for (int level = 0; level < rules.size; ++level) {
      for (int side = rules.size - level, r = 0; r < side; ++r) {
        for (int c = 0; c < (rules.square ? side : r + 1); ++c) index[{level, r, c}] = count++;
      }
    }
    all = bit(count) - 1;
    top = bit(count - 1);
    for (const auto& [place, cell] : index) {
      const auto [level, r, c] = place;
      if (level == 0) base_by_name[{'1', char('a' + r), char('1' + c)}] = bit(cell);
      if (level > 0) upper |= bit(cell);
      for (const auto& [other_place, other] : index) {
        const int drop = level - other_place[0], dr = other_place[1] - r, dc = other_place[2] - c;
        if (drop == 1 && (dr == 0 || dr == 1) && dc >= 0 && dc <= (rules.square ? 1 : dr)) {
          below.link(cell, other);
          above.link(other, cell);
        }
        if (drop >= 1 && drop <= rules.climb) low_enough[cell] |= bit(other);
        const bool adjacent = dr * dr + dc * dc == 1 || (!rules.square && dr * dc == 1);
        const auto beyond = index.find({level, r + 2 * dr, c + 2 * dc});
        if (rules.capture && drop == 0 && adjacent && beyond != index.end()) {
          lines[cell].push_back({bit(other), bit(beyond->second)});
        }
      }
      // The square flips and transposes; the triangle permutes the distances to its three sides.
      const int last = rules.size - level - 1;
      const std::array<int, 3> gap = {c, r - c, last - r};
      for (int s = 0; s < std::ssize(symmetries); ++s) {
        int row = s & 1 ? last - r : r, column = s & 2 ? last - c : c;
        if (s & 4) std::swap(row, column);
        if (!rules.square) row = last - gap[s % 3], column = gap[(s + 1 + s / 3) % 3];
        symmetries[s].link(cell, index.at({level, row, column}));
      }
    }
  }

  int count_empty(const Position& p) const { return std::popcount(all & ~(p.mine | p.theirs)); }
  Cells free_pieces(Cells filled) const { return filled & ~below(filled); }
  Cells open_cells(Cells filled) const { return all & ~filled & ~above(~filled); }
  // A nest is named by the cell above it.
  Cells nests_of(const Position& p) const { return upper & ~above(~p.mine | p.served); }

  // Visits the position after each legal move, and counts them. It ignores the end of the game.
  int for_each_child(const Position& p, auto visit) const {
    int count = 0;
    const auto add = [&](Position next, Cells removed, Cells marked) {
      next.mine &= ~removed;
      next.theirs &= ~removed;
      next.served = (next.served | marked) & ~removed;
      visit(end_turn(next));
      ++count;
    };
    const Cells filled = p.mine | p.theirs, free = free_pieces(filled);
    for (Cells open = open_cells(filled); open; open &= open - 1) {
      const Cells target = lowest(open);
      const int cell = std::countr_zero(open);
      Position next = p;
      next.mine |= target;
      const Cells raisable = p.mine & free & low_enough[cell] & ~below(target);
      for (Cells from = raisable; from; from &= from - 1) {
        add(next, lowest(from), p.served & lowest(from) ? target : 0);
      }
      if (p.my_reserve == 0) continue;
      const Cells completed = rules.take_back ? nests_of(next) & above(target) : 0;
      for (Cells nests = completed; nests; nests &= nests - 1) {
        for (Cells back = next.mine & free_pieces(filled | target); back; back &= back - 1) {
          add(next, lowest(back), below(lowest(nests)));  // One out, one back: the same reserve.
        }
      }
      --next.my_reserve;
      add(next, 0, 0);
      for (const Line& line : lines[cell]) {
        if ((line.victim & p.theirs & free) && (line.anchor & p.mine)) add(next, line.victim, 0);
      }
    }
    for (Cells nests = rules.tempo ? nests_of(p) : 0; nests; nests &= nests - 1) {
      add(p, 0, below(lowest(nests)));
    }
    if (count == 0 && !rules.stuck_loses) add(p, 0, 0);  // A pass.
    return count;
  }

  // The least of the position's mirror images.
  Position canonical(const Position& p) const {
    Position least = p;
    for (const Relation& mirror : symmetries) {
      const Cells mine = mirror(p.mine);
      if (mine > least.mine) continue;
      const Cells theirs = mirror(p.theirs), served = mirror(p.served);
      if (std::tie(mine, theirs, served) < std::tie(least.mine, least.theirs, least.served)) {
        least.mine = mine, least.theirs = theirs, least.served = served;
      }
    }
    return least;
  }
};

}  // namespace second_prover
