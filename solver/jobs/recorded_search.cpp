#include "solver/jobs/recorded_search.hpp"

#include <algorithm>

namespace solve {
namespace {

class RecordOracle final : public Oracle {
 public:
  RecordOracle(std::shared_ptr<const RecordedSearch> record, std::shared_ptr<Oracle> search)
      : record_(std::move(record)), search_(std::move(search)) {}

  Verdict evaluate(const State& state, const Question& question, const Budget& budget) override {
    Verdict known = record_->verdict(state);
    // Where one side is known to hold, the search is asked only about the other.
    if (const bool mover_holds = known.at_least == Value::draw;
        mover_holds != (known.at_most == Value::draw)) {
      const std::optional<bool> both_hold = search_->holds(state, !mover_holds, budget);
      if (!both_hold) return known;
      known = Verdict::of(*both_hold ? Value::draw : mover_holds ? Value::win : Value::loss);
    }
    if (known.value() == Value::draw) return known;
    const Verdict found = search_->evaluate(state, question, budget);
    return found.value() || !known.value() ? found : known;
  }

  std::optional<bool> is_at_most(const State& state, Outcome bound, const Budget& budget) override {
    const Verdict known = record_->verdict(state);
    if (bound.exists() && known.at_least > bound.value()) return false;
    if (bound.exists() && known.at_most <= Value::draw && !bound.is_loss()) return true;
    return search_->is_at_most(state, bound, budget);
  }

  std::optional<bool> holds(const State& state, bool our_turn, const Budget& budget) override {
    const std::optional<bool> known = record_->jobs.holds({state, our_turn});
    return known ? known : search_->holds(state, our_turn, budget);
  }

  std::uint64_t nodes() const override { return search_->nodes(); }
  void change_subject() override { search_->change_subject(); }
  void forget() override { search_->forget(); }

 private:
  std::shared_ptr<const RecordedSearch> record_;
  std::shared_ptr<Oracle> search_;
};

}  // namespace

Verdict RecordedSearch::verdict(const State& state) const {
  return JobTree::verdict_of(jobs.holds({state, true}), jobs.holds({state, false}));
}

std::vector<NamedMove> RecordedSearch::line(const AnyGame& game, State state) const {
  std::vector<NamedMove> line;
  for (;; state = line.back().next) {
    const std::vector<NamedMove> moves = named_moves(game, state);
    const auto kept = std::ranges::find(moves, verdict(state).value(), [&](const NamedMove& move) {
      return verdict(move.next).for_mover(move.turn).value();
    });
    if (kept == moves.end()) return line;
    line.push_back(*kept);
  }
}

std::shared_ptr<Oracle> with_record(std::shared_ptr<const RecordedSearch> record,
                                    std::shared_ptr<Oracle> search) {
  return std::make_shared<RecordOracle>(std::move(record), std::move(search));
}

}  // namespace solve
