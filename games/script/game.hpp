// A game file behind the hooks of solver/game.hpp.
//
// Under seen_from_mover, a position is kept as its mover sees it, and is turned whenever the turn
// passes. The hooks never see the other view, so both players have the same rules by construction.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <boost/container/small_vector.hpp>

#include "games/script/image_table.hpp"
#include "games/script/script.hpp"
#include "solver/base/hash.hpp"
#include "solver/game.hpp"

namespace solve::script {

/// Finds a label that comes twice among a position's moves.
bool has_twins(std::span<const Label> labels);

/// `Words` is the script's number of words. game.cpp has all that is not hot.
template <std::size_t Words>
class ScriptGame {
 public:
  using Position = std::array<std::uint64_t, Words>;
  struct Move {
    Label label;
    /// How many earlier moves have the same label, by chance.
    std::uint32_t twin;
  };
  static constexpr bool keys_are_positions = true;

  explicit ScriptGame(std::unique_ptr<Script> script);

  std::uint64_t source_digest() const { return script_->source().digest(); }
  std::string_view source_text() const { return script_->source().text(); }
  bool has_extra_turns() const { return about_.has_extra_turns; }
  bool has_margin() const { return about_.has_score; }

  Position start() const { return position_at(script_->start().data()); }
  std::optional<Value> result(const Position& position) const {
    return answer(script_->interpreter(), {&position, 1}, Wants::results).front().value();
  }
  int margin(const Position& position) const {
    return answer(script_->interpreter(), {&position, 1}, Wants::results).front().margin;
  }

  template <class Visit>
  void successors(const Position& position, Visit&& visit) const {
    // A copy, since `visit` may ask the interpreter again.
    Steps steps;
    list_steps(position, steps);
    for (const Step& step : steps) visit(step.move, step.next, turn_of(step.move.label));
  }
  template <class Visit>
  void moves(const Position& position, Visit&& visit) const {
    successors(position, [&](Move move, const Position& /*next*/, Turn /*turn*/) { visit(move); });
  }
  Position play(const Position& position, Move move) const;
  bool moves_again(const Position& /*position*/, Move move) const {
    return turn_of(move.label) == Turn::stays;
  }
  int move_priority(const Position& position, Move move) const {
    return moves_again(position, move) ? 1000 : 0;
  }

  /// It also checks the moves' names, and runs the rules on each position's images, which proves
  /// the symmetries there.
  template <class Finished, class Visit>
  void expand(std::span<const Position> positions, Finished finished, Visit visit) const {
    std::vector<std::size_t> with_twins;
    std::vector<Image> images;
    images.reserve(positions.size() * (symmetries_.size() - 1));
    each_answer(positions, Wants::labels, [&](std::size_t index, const Moves& moves) {
      report(index, moves, finished, visit);
      if (has_twins(moves.labels)) with_twins.push_back(index);
      for (std::size_t symmetry = 1; symmetry < symmetries_.size(); ++symmetry) {
        images.push_back({index, symmetry, outline(moves, symmetry)});
      }
    });
    for (const std::size_t suspect : with_twins) names(positions[suspect]);
    check_images(positions, images);
  }
  template <class Finished, class Visit>
  void expand_again(std::span<const Position> positions, Finished finished, Visit visit) const {
    each_answer(positions, Wants::moves, [&](std::size_t index, const Moves& moves) {
      report(index, moves, finished, visit);
    });
  }
  void check_symmetries(const Position& position) const;

  int symmetry_count() const { return static_cast<int>(symmetries_.size()); }
  Position transform(const Position& position, int symmetry) const {
    return other_view(symmetries_.image(other_view(position), symmetry));
  }
  Position least_image(const Position& position) const {
    Position least = position;
    for (std::size_t symmetry = 1; symmetry < symmetries_.size(); ++symmetry) {
      least = std::min(least, symmetries_.image(position, symmetry));
    }
    return least;
  }
  Position key(const Position& position) const { return least_image(search_key(position)); }
  /// Proving a symmetry at a node costs more than the symmetry would save.
  Position search_key(Position position) const {
    if (is_turned(position)) flip_mover(position);
    return position;
  }
  int key_bits() const { return about_.turn.empty() ? about_.bits : about_.bits - 1; }
  /// Unless the start is its own image, a position's images need not be reachable.
  std::uint64_t key_weight(const Position& position) const {
    return has_symmetric_start_ ? class_size(*this, position) : 1;
  }
  std::optional<std::uint64_t> class_count(std::uint64_t positions) const;
  std::string counting() const;

  std::string format(const Position& position) const;
  Position parse(std::string_view text) const;
  std::string move_name(const Position& position, Move move) const;
  std::string respell_move(std::string_view text) const;
  std::string draw(const Position& position) const;
  Picture picture(const Position& position) const;
  std::string mover_name(const Position& position) const;
  std::string ending(const Position& position) const;
  int lead(const Position& position) const;

 private:
  struct Step {
    Move move;
    Position next;
  };
  struct NamedStep : Step {
    std::string name;
  };
  using Steps = boost::container::small_vector<Step, 32>;

  /// All that an image must share with its position. The moves are summed, so that their order does
  /// not matter.
  struct Outline {
    void add(const Position& next, Label label) {
      moves += (hash_words(next) + 1) * (1 + 2 * (label % 2));
    }
    friend bool operator==(const Outline&, const Outline&) = default;

    std::int32_t result = 0;
    std::int32_t margin = 0;
    std::uint64_t moves = 0;
  };

  /// An image of a position of a batch, with the outline that it should have.
  struct Image {
    std::size_t index;
    std::size_t symmetry;
    Outline expected;
  };

  /// What the interpreter holds about one position, until it is next asked.
  struct Moves {
    const Answer& answer;
    std::span<const Label> labels;
    const std::uint64_t* words;

    Position next(std::size_t move) const { return position_at(words + move * Words); }
  };

  static Position position_at(const std::uint64_t* words) {
    Position position;
    std::copy_n(words, Words, position.begin());
    return position;
  }

  bool second_moves(const Position& position) const {
    for (std::size_t word = 0; word < Words; ++word) {
      if ((position[word] & mover_mask_[word]) != 0) return true;
    }
    return false;
  }
  void flip_mover(Position& position) const {
    for (std::size_t word = 0; word < Words; ++word) position[word] ^= mover_mask_[word];
  }
  bool is_turned(const Position& position) const {
    return turn_.size() != 0 && second_moves(position);
  }
  /// Between the view that is kept and the first player's, which users see.
  Position other_view(const Position& position) const {
    return is_turned(position) ? turn_.image(position, 0) : position;
  }
  /// The position after a move, from the one that the hook left.
  Position handed_over(Position next, Label label) const {
    if (turn_of(label) == Turn::stays) return next;
    if (turn_.size() != 0) next = turn_.image(next, 0);
    flip_mover(next);
    return next;
  }

  template <class Use>
  void each_answer(std::span<const Position> positions, Wants wants, Use use) const {
    Interpreter& lua = script_->interpreter();
    for (std::size_t index = 0; index < positions.size();) {
      std::size_t first = 0;
      for (const Answer& one : answer(lua, positions.subspan(index), wants)) {
        use(index++, Moves{one,
                           {lua.labels() + first, one.end_of_moves - first},
                           lua.successors() + first * Words});
        first = one.end_of_moves;
      }
    }
  }

  template <class Finished, class Visit>
  void report(std::size_t index, const Moves& moves, Finished& finished, Visit& visit) const {
    if (moves.answer.value()) finished(index, *moves.answer.value());
    for (std::size_t move = 0; move < moves.labels.size(); ++move) {
      const Label label = moves.labels[move];
      visit(index, handed_over(moves.next(move), label), turn_of(label));
    }
  }

  Outline outline(const Moves& moves, std::size_t symmetry) const {
    Outline outline{moves.answer.result, moves.answer.margin};
    for (std::size_t move = 0; move < moves.labels.size(); ++move) {
      const Position next = moves.next(move);
      outline.add(symmetry == 0 ? next : symmetries_.image(next, symmetry), moves.labels[move]);
    }
    return outline;
  }

  void check_images(std::span<const Position> positions, std::span<const Image> images) const {
    std::vector<Position> turned;
    turned.reserve(images.size());
    for (const Image& one : images)
      turned.push_back(symmetries_.image(positions[one.index], one.symmetry));
    each_answer(turned, Wants::moves, [&](std::size_t number, const Moves& moves) {
      const auto& [index, symmetry, expected] = images[number];
      if (outline(moves, 0) != expected) refuse_symmetry(positions[index], symmetry);
    });
  }

  /// Each of these throws FaultyFile, with the position.
  std::span<const Answer> answer(Interpreter& lua, std::span<const Position> positions,
                                 Wants wants) const;
  Datum call(const char* function, const Position& position, const Position& shown) const;
  void list_steps(const Position& position, Steps& steps) const;
  /// From what the interpreter has just answered. True if two labels are the same.
  bool copy_steps(const Interpreter& lua, std::size_t count, Steps& steps) const;
  /// It refuses two moves of one name. The list lasts until the thread's next call.
  const std::vector<NamedStep>& names(const Position& position) const;
  [[noreturn]] void refuse_symmetry(const Position& position, std::size_t symmetry) const;
  FaultyFile fault(const Objection& objection, const Position& position) const;

  std::string board_text(const Position& position) const;
  Position parse_board(std::string_view text) const;
  Position parse_history(std::string_view text) const;

  std::unique_ptr<Script> script_;
  const Description& about_;
  ImageTable<Words> symmetries_;
  ImageTable<Words> turn_;
  Position mover_mask_{};
  bool has_symmetric_start_;
};

}  // namespace solve::script
