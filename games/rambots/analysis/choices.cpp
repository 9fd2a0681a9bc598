#include "games/rambots/analysis/choices.hpp"

#include <algorithm>

namespace solve::rambots {
namespace {

constexpr std::array<std::uint64_t, max_actions + 1> factorial = {1, 1, 2, 6, 24, 120};

std::uint64_t binomial(int n, int k) { return factorial[n] / factorial[k] / factorial[n - k]; }

using OptionsBySlot = std::vector<std::vector<Choices::Option>>;

void extend(const OptionsBySlot& options, int shortest, Program& program, Pool left,
            std::vector<Program>& programs) {
  if (program.length >= shortest) programs.push_back(program);
  if (program.length == options.size()) return;
  for (const Choices::Option& option : options[program.length]) {
    if (option.draws && left.count(option.action.piece) == 0) continue;
    program.push(option.action);
    extend(options, shortest, program, option.draws ? left - Pool(option.action.piece) : left,
           programs);
    program.pop();
  }
}

}  // namespace

std::uint64_t piece_sequences(int slots, Pool free, Pool owed) {
  // By length, the sequences of the kinds seen so far. A new kind's copies go anywhere among them.
  std::array<std::uint64_t, max_actions + 1> ways = {1};
  for (const int kind : EachBit((free + owed).kinds())) {
    const int least = owed.count(Piece::at(kind));
    const int most = least + free.count(Piece::at(kind));
    for (int length = slots; length >= 0; --length) {
      std::uint64_t sum = 0;
      for (int copies = least; copies <= std::min(most, length); ++copies) {
        sum += ways[length - copies] * binomial(length, copies);
      }
      ways[length] = sum;
    }
  }
  return ways[slots];
}

Choices Choices::filling(const Program& pattern, Pool pool) {
  return {pattern, pool - pattern.pieces(), pattern.length};
}

Choices Choices::up_to(int actions, Pool pool) {
  return {Program{.length = static_cast<std::uint8_t>(std::min(actions, pool.size()))}, pool, 0};
}

std::vector<Choices::Option> Choices::options(int slot) const {
  const Action written = pattern_.actions[slot];
  if (!written.is_hidden()) return {{written, false}};
  const bool draws = written.piece.is_hidden();
  std::vector<Option> found;
  for (const int kind : EachBit(draws ? free_.kinds() : 1U << written.piece.index)) {
    for (const Heading heading : headings) found.push_back({{Piece::at(kind), heading}, draws});
  }
  return found;
}

std::uint64_t Choices::fillings(int first, int length, Pool free) const {
  std::uint64_t turnings = 1;
  int drawn = 0;
  for (int slot = first; slot < length; ++slot) {
    turnings *= pattern_.actions[slot].is_hidden() ? headings.size() : 1;
    drawn += pattern_.actions[slot].piece.is_hidden() ? 1 : 0;
  }
  return drawn == 0 ? turnings : turnings * piece_sequences(drawn, free);
}

std::uint64_t Choices::count() const {
  std::uint64_t total = 0;
  for (int length = shortest_; length <= longest(); ++length) total += fillings(0, length, free_);
  return total;
}

Program Choices::draw(Random& random) const {
  // The program of this number, when they are listed by length and then slot by slot.
  std::uint64_t number = random.below(count());
  int length = shortest_;
  for (; number >= fillings(0, length, free_); ++length) number -= fillings(0, length, free_);
  Program program;
  Pool left = free_;
  for (int slot = 0; slot < length; ++slot) {
    for (const auto& [action, draws] : options(slot)) {
      if (draws && left.count(action.piece) == 0) continue;
      const Pool after = draws ? left - Pool(action.piece) : left;
      const std::uint64_t ways = fillings(slot + 1, length, after);
      if (number < ways) {
        program.push(action);
        left = after;
        break;
      }
      number -= ways;
    }
  }
  return program;
}

std::vector<Program> Choices::all() const {
  OptionsBySlot by_slot(longest());
  for (int slot = 0; slot < longest(); ++slot) by_slot[slot] = options(slot);
  std::vector<Program> programs;
  programs.reserve(count());
  Program program;
  extend(by_slot, shortest_, program, free_, programs);
  return programs;
}

}  // namespace solve::rambots
