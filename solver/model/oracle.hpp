#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>

#include "solver/base/budget.hpp"
#include "solver/model/search_update.hpp"
#include "solver/model/state.hpp"
#include "solver/outcome.hpp"

namespace solve {

class HavenSearch;
struct AndOrNode;
enum class Goal : std::uint8_t;

/// An oracle's answers do not fit each other or the rules. Unless it was told something false with
/// take_as_proved, that is a fault of the program.
class Contradiction : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

/// How much to prove about a position.
struct Question {
  bool value_only = false;
  /// Look no further than this many plies.
  std::optional<int> depth{};
};

/// Answers questions about positions, from a table or by searching, and keeps what it learns.
/// One call at a time: a call may itself use every thread of the arena.
class Oracle {
 public:
  virtual ~Oracle() = default;

  /// When the budget expires, returns what was proved until then.
  virtual Verdict evaluate(const State& state, const Question& question, const Budget& budget) = 0;

  /// Whether the position is worth at most `bound` to the player to move, or nothing if the budget
  /// expires first. Finding a best move needs no more than this, and it is cheaper than evaluate.
  virtual std::optional<bool> is_at_most(const State& state, Outcome bound,
                                         const Budget& budget) = 0;

  /// Whether we can avoid losing, or nothing if that is not proved within the budget. We are the
  /// player to move if it is `our_turn`, and otherwise the other one.
  virtual std::optional<bool> holds(const State& state, bool our_turn, const Budget& budget) {
    const Verdict verdict = evaluate(state, {.value_only = true}, budget);
    if (our_turn ? verdict.at_least > Value::loss : verdict.at_most < Value::win) return true;
    return verdict.value() ? std::optional(false) : std::nullopt;
  }
  /// The index of a node from which we reach the goal. One that is proved already comes before any
  /// that needs a search. Nothing if none is proved within the budget.
  virtual std::optional<std::size_t> one_that_reaches(std::span<const AndOrNode> nodes, Goal goal,
                                                      const Budget& budget);
  /// After `holds` has stopped short: whether it was searching the move into this position.
  virtual bool was_inside(const State& /*state*/, bool /*our_turn*/) const { return false; }
  /// Tells the oracle an answer of `holds` that another search has proved.
  virtual void take_as_proved(const State& /*state*/, bool /*our_turn*/, bool /*holds*/) {}
  /// Takes the results of other searches for `holds`. From then on, it collects its own to send.
  virtual void receive(const SearchUpdate& /*update*/) {}
  /// What it has learned since the last call.
  virtual SearchUpdate take_update() { return {}; }

  /// The search behind this oracle's draws by endless play. Null if it has none, or if the budget
  /// expires before the haven is mapped.
  virtual HavenSearch* haven_search(const Budget& /*budget*/) { return nullptr; }

  /// Positions searched so far.
  virtual std::uint64_t nodes() const { return 0; }
  /// The next questions may have nothing to do with earlier ones, whose results may then give way
  /// instead of taking more memory.
  virtual void change_subject() {}
  /// Drops what earlier calls learned.
  virtual void forget() {}
};

/// As `holds`, but a search that outlasts `first_seconds` starts afresh, with twice the time. A
/// move order that was learned elsewhere can keep it under a hopeless move for far longer than
/// that.
std::optional<bool> holds_with_restarts(Oracle& oracle, const AndOrNode& node, double first_seconds,
                                        const Budget& budget);

}  // namespace solve
