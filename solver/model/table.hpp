#pragma once

#include <memory>
#include <optional>

#include "solver/model/any_game.hpp"
#include "solver/model/storage.hpp"

namespace solve {

/// Solved positions, in memory or in a file. Probes may come from several threads at once.
class Table : public Oracle {
 public:
  explicit Table(const AnyGame& game) : game_(game) {}

  /// No outcome for a position that was not solved.
  Outcome probe(const State& state) const {
    // Hashed storage holds finished positions too. Asking the rules may cost a list of all moves.
    const bool is_hashed = storage() == Storage::hashed;
    if (const Outcome outcome = is_hashed ? stored(state) : Outcome(); outcome.exists())
      return outcome;
    if (const std::optional<Value> result = game_.result(state)) return Outcome::of(*result, 0);
    return is_hashed ? Outcome() : stored(state);
  }

  virtual Storage storage() const = 0;
  virtual Scope scope() const = 0;
  virtual std::uint64_t slots() const = 0;
  /// Nothing unless every tier was solved.
  virtual std::optional<Counts> counts() const = 0;
  /// Memory that the table holds.
  virtual std::uint64_t bytes() const = 0;

  Verdict evaluate(const State& state, const Question& /*question*/,
                   const Budget& /*budget*/) final {
    const Outcome outcome = probe(state);
    return outcome.exists() ? Verdict::of(outcome) : Verdict{};
  }

  std::optional<bool> is_at_most(const State& state, Outcome bound,
                                 const Budget& /*budget*/) final {
    const Outcome outcome = probe(state);
    return outcome.exists() ? std::optional(outcome <= bound) : std::nullopt;
  }

 protected:
  virtual Outcome stored(const State& state) const = 0;

 private:
  const AnyGame& game_;
};

}  // namespace solve
