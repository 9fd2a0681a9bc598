// The moves of many positions at once, as plain words, so that the engine that stores them need not
// know the game's types.
#pragma once

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <vector>

#include "solver/outcome.hpp"

namespace solve {

constexpr std::size_t words_for(std::size_t bytes) { return (bytes + 7) / 8; }

[[noreturn]] inline void throw_no_move() {
  throw std::logic_error("an unfinished game has no move; run selftest");
}

/// For each position of a batch, its ending or its run of consecutive moves.
struct MoveRuns {
  void reset(std::size_t positions) {
    endings.assign(positions, Outcome());
    run_ends.assign(positions, 0);
  }
  std::uint32_t first_move(std::size_t i) const { return i == 0 ? 0 : run_ends[i - 1]; }
  std::uint32_t move_count(std::size_t i) const { return run_ends[i] - first_move(i); }

  /// No outcome for an unfinished game.
  std::vector<Outcome> endings;
  std::vector<std::uint32_t> run_ends;
};

/// How many words a game's keys and positions take.
struct RecordShape {
  /// The words of a position, as GameKeys::expand takes it.
  std::size_t input_words() const { return position_words == 0 ? key_words : position_words; }
  std::size_t words() const { return key_words + position_words; }

  std::size_t key_words = 0;
  /// 0 where a key is itself a position, and so is stored once.
  std::size_t position_words = 0;
};

/// A view of where one move leads:    hash of the key | turn, stage | key... | position...
struct Reached {
  static constexpr std::size_t head_words = 2;

  static std::uint64_t tag(int stage, Turn turn) {
    return std::uint64_t{static_cast<std::uint8_t>(turn)} << 32 | static_cast<std::uint32_t>(stage);
  }

  std::uint64_t hash() const { return words[0]; }
  int stage() const { return static_cast<int>(words[1]); }
  Turn turn() const { return static_cast<Turn>(words[1] >> 32); }
  /// The key, then the position if there is one.
  const std::uint64_t* record() const { return words + head_words; }

  const std::uint64_t* words;
};

/// Moves, one after another. It keeps its memory from one batch to the next.
class ReachedList {
 public:
  void reset(std::size_t record_words) {
    stride_ = Reached::head_words + record_words;
    size_ = 0;
  }
  std::size_t size() const { return size_; }
  std::size_t stride() const { return stride_; }
  Reached operator[](std::size_t move) const { return {words_.data() + move * stride_}; }

  /// The caller fills the new move's words.
  std::uint64_t* append() {
    const std::size_t start = size_++ * stride_;
    if (start + stride_ > words_.size()) [[unlikely]]
      words_.resize((start + stride_) * 3 / 2);
    return words_.data() + start;
  }
  void append(Reached move) { std::copy_n(move.words, stride_, append()); }

 private:
  std::vector<std::uint64_t> words_;
  std::size_t stride_ = 0;
  std::size_t size_ = 0;
};

struct Expansion : MoveRuns {
  ReachedList moves;
};

}  // namespace solve
