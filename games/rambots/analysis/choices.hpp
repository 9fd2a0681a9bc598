// The programs among which one robot chooses.
#pragma once

#include <vector>

#include "games/rambots/pieces.hpp"
#include "solver/base/random.hpp"

namespace solve::rambots {

/// The sequences of `slots` pieces that use all of `owed`, and otherwise pieces of `free`. The two
/// share no kind. Equal pieces are one choice.
std::uint64_t piece_sequences(int slots, Pool free, Pool owed = {});

class Choices {
 public:
  struct Option {
    Action action;
    /// True if the piece comes out of free_pieces(), and false if the pattern names it.
    bool draws;
  };

  /// Every way to fill the hidden actions of `pattern`. `pool` includes the pieces that it names.
  static Choices filling(const Program& pattern, Pool pool);
  /// Every program of up to `actions` actions, the empty one too.
  static Choices up_to(int actions, Pool pool);

  int shortest() const { return shortest_; }
  int longest() const { return pattern_.length; }
  Pool free_pieces() const { return free_; }
  /// What a slot may hold while no piece is used up, in the order of Program::code.
  std::vector<Option> options(int slot) const;

  std::uint64_t count() const;
  std::vector<Program> all() const;
  /// One of all(), each as likely as any other.
  Program draw(Random& random) const;

 private:
  Choices(const Program& pattern, Pool free, int shortest)
      : pattern_(pattern), free_(free), shortest_(shortest) {}

  /// The ways to fill the slots from `first` up to `length` with these free pieces.
  std::uint64_t fillings(int first, int length, Pool free) const;

  Program pattern_;
  Pool free_;
  int shortest_;
};

}  // namespace solve::rambots
