// Ludicitude's rules once more, on lists of coordinates. It shares no code with the game.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "solver/rules.hpp"

namespace solve::naive {

using Cell = std::pair<int, int>;
using Shape = std::set<Cell>;

struct Piece {
  char pawn = 0;
  bool just_moved = false;
};

struct TextPosition {
  std::map<Shape, Piece> blocks;
  char mover = 'b';
  std::map<char, Shape> tokens;
};

class Ludicitude {
 public:
  using Moves = std::map<std::string, TextPosition>;

  explicit Ludicitude(Rules rules) : rules_(std::move(rules)), size_(rules_.number("size")) {}

  TextPosition start() const {
    TextPosition start;
    start.tokens['b'] = start.tokens['y'] = is("goal", "tokens") ? corners() : Shape{};
    return start;
  }

  static std::string format(const TextPosition& now) {
    std::string text;
    for (const auto& [shape, piece] : now.blocks) {
      text += (text.empty() ? "" : ",") + name(shape) + (piece.just_moved ? "*" : "");
      if (piece.pawn != 0) text += {':', piece.pawn};
    }
    text = (text.empty() ? "-" : text) + ' ' + now.mover;
    if (pawns(now, 'y').empty()) return "setup " + text;
    return text + ' ' + name(now.tokens.at('b')) + ' ' + name(now.tokens.at('y'));
  }

  /// Empty when the player to move has lost.
  Moves moves(const TextPosition& now) const {
    if (pawns(now, 'y').empty()) return setup_moves(now);
    if (is("goal", "tokens") && now.tokens.at(enemy(now)).empty()) return {};
    Moves moves;
    std::set<Shape> stepping;
    std::set<Shape> mobile;
    for (const auto& [from, piece] : now.blocks) {
      if (piece.pawn == enemy(now)) continue;
      const bool ridden = piece.pawn != 0;
      for (const auto& [to, other] : now.blocks) {
        if (!ridden || other.pawn != 0 || to.size() != from.size() || !touch(from, to)) continue;
        TextPosition& next = moves[name(from) + ':' + name(to)] = passed(now);
        std::swap(next.blocks[from], next.blocks[to]);
        for (const Cell& cell : to) next.tokens[now.mover].erase(cell);
        stepping.insert(from);
        mobile.insert(from);
      }
      if (piece.just_moved) continue;
      for (const Shape& to : destinations(now, from)) {
        TextPosition& next = moves[name(from) + '-' + name(to)] = passed(now);
        next.blocks.erase(from);
        next.blocks[to] = {piece.pawn, !ridden};
        if (!ridden) continue;
        mobile.insert(from);
        if (!is("collect", "ride")) continue;
        for (const Cell& cell : to) next.tokens[now.mover].erase(cell);
      }
    }
    const bool stuck = (is("stuck", "ride") && mobile.empty()) ||
                       (is("stuck", "step") && stepping.empty()) ||
                       (is("stuck", "either") && mobile.size() < 2);
    return stuck ? Moves{} : moves;
  }

 private:
  static constexpr std::array<Cell, 4> ways = {{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

  bool is(const char* option, const char* value) const { return rules_.text(option) == value; }
  static char enemy(const TextPosition& now) { return now.mover == 'b' ? 'y' : 'b'; }
  Shape corners() const { return {{0, 0}, {0, size_ - 1}, {size_ - 1, 0}, {size_ - 1, size_ - 1}}; }
  bool is_centre(Cell cell) const {
    return 2 * cell.first == size_ - 1 && cell.second == cell.first;
  }

  static std::string name(const Shape& shape) {
    std::string text;
    for (const Cell& cell : shape)
      text += {static_cast<char>('a' + cell.first), static_cast<char>('1' + cell.second)};
    return text.empty() ? "-" : text;
  }

  static std::vector<Shape> pawns(const TextPosition& now, char side) {
    std::vector<Shape> shapes;
    for (const auto& [shape, piece] : now.blocks) {
      if (piece.pawn == side) shapes.push_back(shape);
    }
    return shapes;
  }

  static bool touch(const Shape& one, const Shape& another) {
    for (const Cell& a : one) {
      for (const Cell& b : another) {
        if (std::abs(a.first - b.first) + std::abs(a.second - b.second) == 1) return true;
      }
    }
    return false;
  }

  static Shape moved(const Shape& shape, Cell way) {
    Shape next;
    for (const Cell& cell : shape) next.emplace(cell.first + way.first, cell.second + way.second);
    return next;
  }

  static TextPosition passed(TextPosition now) {
    for (auto& block : now.blocks) block.second.just_moved = false;
    now.mover = enemy(now);
    return now;
  }

  bool fits(const TextPosition& now, const Shape& shape, const Shape& lifted) const {
    for (const Cell& cell : shape) {
      if (std::min(cell.first, cell.second) < 0 || std::max(cell.first, cell.second) >= size_)
        return false;
      if (is_centre(cell) && is("centre", "closed")) return false;
      for (const auto& block : now.blocks) {
        if (block.first.contains(cell) && block.first != lifted) return false;
      }
    }
    return true;
  }

  std::set<Shape> destinations(const TextPosition& now, const Shape& from) const {
    std::set<Shape> all;
    const bool lies = from.size() == 2;
    for (const Cell& cell : lies ? from : Shape{}) all.insert({cell});
    for (const Cell& way : ways) {
      const Shape once = moved(from, way);
      if (!fits(now, once, from)) continue;
      if (!lies) all.insert({*from.begin(), *once.begin()});
      if (!lies && is("slide", "lying")) continue;
      all.insert(once);
      const bool rolls = lies && !from.contains(*once.begin()) && !from.contains(*once.rbegin());
      if (!rolls && fits(now, moved(once, way), from)) all.insert(moved(once, way));
    }
    return all;
  }

  std::vector<Shape> placements(const TextPosition& now) const {
    std::vector<Shape> shapes;
    const auto is_barred = [&](Cell cell) { return is_centre(cell) || corners().contains(cell); };
    for (int x = 0; x < size_; ++x) {
      for (int y = 0; y < size_; ++y) {
        for (const Shape& shape :
             {Shape{{x, y}}, Shape{{x, y}, {x + 1, y}}, Shape{{x, y}, {x, y + 1}}}) {
          if (fits(now, shape, {}) && std::ranges::none_of(shape, is_barred))
            shapes.push_back(shape);
        }
      }
    }
    return shapes;
  }

  // Tries every way to add the lying blocks that are missing, and counts the cells then left.
  bool can_finish(const TextPosition& now) const {
    const auto is_lying = [](const auto& block) { return block.first.size() == 2; };
    const auto lying = std::ranges::count_if(now.blocks, is_lying);
    auto missing = rules_.number("blocks") - std::ssize(now.blocks);
    if (missing < 0 || lying > rules_.number("blocks") / 2) return false;
    for (const Shape& shape : placements(now)) {
      if (shape.size() == 1) --missing;
      if (shape.size() == 1 || lying >= 2) continue;
      TextPosition next = now;
      next.blocks[shape] = {};
      if (can_finish(next)) return true;
    }
    return lying >= 2 && missing <= 0;
  }

  Moves setup_moves(const TextPosition& now) const {
    Moves moves;
    if (std::ssize(now.blocks) < rules_.number("blocks")) {
      for (const Shape& shape : placements(now)) {
        TextPosition next = passed(now);
        next.blocks[shape] = {};
        if (can_finish(next)) moves[name(shape)] = next;
      }
      return moves;
    }
    if (now.mover == 'y' && pawns(now, 'b').empty()) return {{"pass", passed(now)}};
    for (const auto& [upright, one] : now.blocks) {
      for (const auto& [flat, another] : now.blocks) {
        if (upright.size() != 1 || flat.size() != 2 || one.pawn != 0 || another.pawn != 0) continue;
        TextPosition& next = moves[name(upright) + '+' + name(flat)] = passed(now);
        next.blocks[upright].pawn = next.blocks[flat].pawn = now.mover;
      }
    }
    return moves;
  }

  Rules rules_;
  int size_;
};

}  // namespace solve::naive
