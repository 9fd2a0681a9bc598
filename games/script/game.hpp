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

#include "games/script/image_table.hpp"
#include "games/script/script.hpp"
#include "solver/base/hash.hpp"
#include "solver/game.hpp"

namespace solve::script {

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

  Position start() const { return position_at(script_->runner().interpreter().start().data()); }
  std::optional<Value> result(const Position& position) const { return end_of(position).value(); }
  int margin(const Position& position) const { return end_of(position).margin; }

  template <class Visit>
  void successors(const Position& position, Visit&& visit) const {
    Runner& runner = script_->runner();
    const Runner::Lease list(runner);
    list_moves(runner, position, *list);
    for (std::size_t index = 0; index < list->size; ++index) {
      const Move move = move_at(*list, index, list->has_twins);
      visit(move, handed_over(next_at(*list, index), move.label), turn_of(move.label));
    }
  }
  template <class Visit>
  void moves(const Position& position, Visit&& visit) const {
    successors(position, [&](Move move, const Position& /*next*/, Turn /*turn*/) { visit(move); });
  }
  template <class Visit>
  bool next_positions(const Position& position, Visit&& visit) const {
    Runner& runner = script_->runner();
    const Runner::Lease list(runner);
    list->is_valid = false;
    if (answer(runner, position, asks_moves, *list).value()) return false;
    for (std::size_t index = 0; index < list->size; ++index) {
      const Label label = list->labels[index];
      visit(handed_over(next_at(*list, index), label), turn_of(label), list->size);
    }
    return true;
  }
  bool has_ended_outright(const Position& position) const {
    if (!about_.has_result) return false;
    Runner& runner = script_->runner();
    return answer(runner, position, asks_result, runner.scratch).result >= 0;
  }
  struct Step {
    Move move;
    Position next;
    Turn turn;
  };
  std::optional<Step> random_successor(const Position& position, Random& random,
                                       bool wants_move) const {
    Runner& runner = script_->runner();
    MoveList& list = runner.scratch;
    answer(runner, position, asks_result | asks_moves | (wants_move ? asks_labels : 0), list);
    if (list.size == 0) return std::nullopt;
    const std::size_t index = random.below(list.size);
    const Move move = move_at(list, index, wants_move);
    return Step{move, handed_over(next_at(list, index), move.label), turn_of(move.label)};
  }
  std::size_t move_count(const Position& position) const {
    Runner& runner = script_->runner();
    answer(runner, position, asks_moves, runner.scratch);
    return runner.scratch.size;
  }
  Position play(const Position& position, Move move) const;
  bool moves_again(const Position& /*position*/, Move move) const {
    return turn_of(move.label) == Turn::stays;
  }
  int move_priority(const Position& position, Move move) const {
    return moves_again(position, move) ? 1000 : 0;
  }

  /// Calls finished(i, result), or else visit(i, key, turn) for each move. Unless the positions
  /// `were_checked`, it also checks the moves' names and the symmetries.
  template <class Finished, class Visit>
  void expand_to_keys(std::span<const Position> positions, bool were_checked, Finished finished,
                      Visit visit) const {
    Runner& runner = script_->runner();
    const Runner::Lease list(runner);
    list->is_valid = false;
    Images before;
    Images turned;
    Images after;
    for (std::size_t index = 0; index < positions.size(); ++index) {
      const Position& position = positions[index];
      const Ending ending = answer(
          runner, position, asks_result | asks_moves | (were_checked ? 0 : asks_labels), *list);
      if (ending.value()) finished(index, *ending.value());
      if (!were_checked && runner.has_twins(list->used_labels())) check_names(position);
      symmetries_.all_images(position, before);
      if (!were_checked) check_images(runner, before, ending, *list);
      if (turn_.size() != 0) turned_symmetries_.all_images(position, turned);
      for (std::size_t move = 0; move < list->size; ++move) {
        const Turn turn = turn_of(list->labels[move]);
        if (turn_.size() != 0 && turn == Turn::passes) {
          turned_symmetries_.images_after(position, turned, next_at(*list, move), after);
        } else {
          symmetries_.images_after(position, before, next_at(*list, move), after);
        }
        Position least = after[0];
        for (std::size_t map = 1; map < symmetries_.size(); ++map)
          least = ImageTable<Words>::lesser(least, after[map]);
        if (turn == Turn::passes) flip_mover(least);
        visit(index, search_key(least), turn);
      }
    }
  }
  void check_symmetries(const Position& position) const;

  int symmetry_count() const { return static_cast<int>(symmetries_.size()); }
  Position transform(const Position& position, int symmetry) const {
    return other_view(symmetries_.image(other_view(position), symmetry));
  }
  Position least_image(const Position& position) const { return symmetries_.least(position); }
  Position key(const Position& position) const { return least_image(search_key(position)); }
  /// For a search that does not check the symmetries.
  Position search_key(Position position) const {
    if (is_turned(position)) flip_mover(position);
    return position;
  }
  int position_bits() const { return about_.bits; }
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
  /// It takes the place of the hooks above for a game with chance, or for one.
  template <std::size_t>
  friend class ChanceFile;

  using Images = typename ImageTable<Words>::Images;

  struct NamedMove {
    Move move;
    Position next;
    std::string name;
  };

  static Position position_at(const std::uint64_t* words) {
    Position position;
    std::copy_n(words, Words, position.begin());
    return position;
  }

  /// As the hook left it.
  static Position next_at(const MoveList& list, std::size_t index) {
    return position_at(list.successors.data() + index * Words);
  }
  static Move move_at(const MoveList& list, std::size_t index, bool may_have_twins) {
    const Label label = list.labels[index];
    if (!may_have_twins) return {label, 0};
    const auto earlier = list.used_labels().first(index);
    return {label, static_cast<std::uint32_t>(std::ranges::count(earlier, label))};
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

  /// Each of the methods from here on throws FaultyFile for a mistake in the file.
  Ending answer(Runner& runner, const Position& position, unsigned asked, MoveList& list) const {
    try {
      return runner.answer(position.data(), asked, list);
    } catch (...) {
      rethrow_at(position);
    }
  }
  Ending end_of(const Position& position) const {
    Runner& runner = script_->runner();
    return answer(runner, position,
                  asks_result | (about_.has_stuck ? asks_moves | asks_only_whether : 0),
                  runner.scratch);
  }
  /// For an unfinished game. Callers often ask about one position again, to play one of its moves.
  void list_moves(Runner& runner, const Position& position, Runner::Listed& list) const {
    if (list.is_valid && position_at(list.position.data()) == position) return;
    list.is_valid = false;
    answer(runner, position, asks_moves | asks_labels, list);
    list.has_twins = runner.has_twins(list.used_labels());
    if (list.has_twins) check_names(position);
    std::ranges::copy(position, list.position.begin());
    list.is_valid = true;
  }

  /// Runs the rules once on each other image of a position, and compares. `images` starts with the
  /// position itself, whose ending and moves are given.
  void check_images(Runner& runner, const Images& images, Ending ending,
                    const MoveList& list) const;
  [[noreturn]] void refuse_symmetry(const Position& position, std::size_t symmetry) const;

  Datum call(const char* function, const Position& position, const Position& shown) const;
  /// Refuses two moves of one name.
  void check_names(const Position& position) const { call("check_names", position, position); }
  /// The list lasts until the thread's next call.
  const std::vector<NamedMove>& named_moves(const Position& position) const;
  /// Adds the position to the exception that is being handled.
  [[noreturn]] void rethrow_at(const Position& position) const;
  FaultyFile fault(const ScriptError& error, const Position& position) const;

  std::string board_text(const Position& position) const;
  Position parse_board(std::string_view text) const;
  Position parse_history(std::string_view text) const;

  std::unique_ptr<Script> script_;
  const Description& about_;
  ImageTable<Words> symmetries_;
  ImageTable<Words> turn_;
  /// The turn, followed by each symmetry.
  ImageTable<Words> turned_symmetries_;
  Position mover_mask_{};
  bool has_symmetric_start_;
};

}  // namespace solve::script
