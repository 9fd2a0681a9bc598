// Sets of Quixo boards, one bit a board, and a move made on a whole set at once.
//
// A board's cubes are blank, the *first* player's or the *second's*: a number in base 3. The digits
// of the far corner choose a bit within a 128-bit word, and the others choose the word:
//
//     m m F F      N near corner, F far corner, m the rest
//     m m F F
//     N N m m      word = m * 81 + N      bit = F
//     N N m m
//
// A push in the two lower rows or the two left columns leaves F alone, so it moves whole words.
// Every other push is one of those, turned by half a circle. All sets here are symmetric, so it is
// enough to make those pushes and to join the result with its turned copy. Turning swaps N and F,
// which is a transposition of 81 by 81 bits.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "games/quixo/quixo.hpp"
#include "solver/base/buffer.hpp"

namespace solve::quixo {

class BoardSet {
 public:
  using Word [[gnu::vector_size(16)]] = std::uint64_t;

  explicit BoardSet(std::size_t words) : buffer_(words * sizeof(Word)) {}

  std::span<Word> words() const { return buffer_.as<Word>(); }
  bool has(std::uint32_t board) const { return (buffer_.data()[board / 8] >> board % 8 & 1) != 0; }

 private:
  Buffer buffer_;
};

enum class Player : std::uint8_t { first, second };

class Boards {
 public:
  explicit Boards(const Quixo& game);

  static std::uint64_t set_bytes(const Quixo& game);

  /// A board's place in a set.
  std::uint32_t number(Cells first, Cells second) const {
    return digits_of(first) + 2 * digits_of(second);
  }

  BoardSet none() const { return BoardSet(words_); }
  BoardSet all() const;
  BoardSet with_line_of(Player player) const;

  /// Sets `out` to the boards from which `pusher` has a push into the symmetric set `boards`.
  void before(const BoardSet& boards, Player pusher, BoardSet& out) const;
  /// Sets `out` to the boards that `pusher` can make from the symmetric set `boards`.
  void after(const BoardSet& boards, Player pusher, BoardSet& out) const;

 private:
  struct Step {
    std::uint32_t from;
    std::uint32_t to;
  };
  // The lower rows, or the left columns. Each step is repeated at each base: the other cells.
  struct Band {
    std::vector<std::uint32_t> bases;
    // Backwards, then forwards; by pusher.
    std::array<std::array<std::vector<Step>, 2>, 2> steps;
  };

  std::uint32_t digits_of(Cells cubes) const {
    return digits_[0][cubes % 256] + digits_[1][cubes / 256];
  }
  Band band(Cells cells) const;
  void push(const BoardSet& boards, Player pusher, bool forwards, BoardSet& out) const;
  void join_with_turned(BoardSet& boards) const;

  const Quixo& game_;
  Cells near_ = 0;
  Cells far_ = 0;
  std::uint32_t corner_states_ = 1;
  std::uint32_t words_ = 0;
  std::array<std::array<std::uint32_t, 256>, 2> digits_{};
  std::array<Band, 2> bands_;
  // The first word of each square of corner states, with that of its turned copy.
  std::vector<Step> turns_;
};

}  // namespace solve::quixo
