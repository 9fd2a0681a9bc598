#include "tools/play/two_player_game.hpp"

#include <algorithm>

#include "tools/play/computer.hpp"
#include "tools/results/position_result.hpp"
#include "tools/views/answer_view.hpp"

namespace solve::tools {
namespace {

class TwoPlayerComputer final : public Computer {
 public:
  TwoPlayerComputer(const Study& opened, const Arguments& arguments,
                    const std::function<Budget()>& fresh_budget)
      : study_(opened.entry(), opened.game().rules(), arguments, opened.budget(),
               {SearchTime::for_a_move}),
        perfect_(study_.solver(), study_.root(), study_.question().depth, fresh_budget) {}

  bool has_table() override { return perfect_.has_table(); }

  Reply reply(const Player& player, const History& history, Random& random) override {
    const auto [move, is_guess] = perfect_.choose(player, followed(history), random);
    return {move.name, is_guess};
  }

  Hints hints(const History& history) override {
    const State& now = followed(history);
    const std::vector<ScoredMove> moves = perfect_.hint(now);
    Hints hints{scored_moves_json(study_.game(), moves),
                {{"move", "for its player"}},
                perfect_.guess(now, moves)};
    for (const auto& [move, verdict] : moves) {
      hints.rows.push_back({move.name, verdict_text(verdict)});
    }
    return hints;
  }

  // From the end, where proofs are quick and help the next one, back to the first that fails.
  void review(Record& record) override {
    const History& history = record.history;
    Value after = study_.game().result(followed(history)).value();
    const Budget budget = perfect_.thinking_budget();
    std::size_t ply = history.steps.size();
    for (; ply > 0; --ply) {
      const State& state = history.after(ply - 1).position;
      const std::optional<Value> before = perfect_.verdict(state, budget).value();
      if (!before) break;
      const Value played = backed_up(after, history.steps[ply - 1].turn);
      after = *before;
      if (played == *before) continue;
      TurningPoint& point =
          record.turning_points.emplace_back(TurningPoint{ply, *before, played, {}});
      for (const NamedMove& move : named_moves(study_.game(), state)) {
        if (perfect_.verdict(move.next, budget).for_mover(move.turn).value() == before) {
          point.better.push_back(move.name);
        }
      }
    }
    std::ranges::reverse(record.turning_points);
    record.unproved_plies = ply;
    record.complete = perfect_.proved_all();
  }

 private:
  /// Carries what is proved along the moves. Returns where they lead.
  const State& followed(const History& history) {
    for (std::size_t ply = 0; ply < history.steps.size(); ++ply) {
      const PlayStep& step = history.steps[ply];
      perfect_.follow(history.after(ply).position, {step.name, step.next.position, step.turn});
    }
    return history.now().position;
  }

  Study study_;
  PerfectPlayer perfect_;
};

}  // namespace

std::array<std::string, 2> TwoPlayerGame::side_names() const {
  return tools::side_names(game(), root());
}

std::optional<PlayEnd> TwoPlayerGame::end(const PlayState& state) const {
  const std::optional<Value> result = game().result(state.position);
  if (!result) return std::nullopt;
  return PlayEnd{*result, game().ending(state.position)};
}

std::vector<PlayChoice> TwoPlayerGame::choices(const PlayState& state) const {
  std::vector<PlayChoice> choices;
  for (const NamedMove& move : named_moves(game(), state.position)) {
    choices.push_back({move.name, {step_of(move)}});
  }
  return choices;
}

std::string TwoPlayerGame::typed_choice(const PlayState& state, std::string_view typed) const {
  return typed_move(game(), state.position, typed).name;
}

std::vector<PlayStep> TwoPlayerGame::typed_steps(const State& from, std::string_view typed) const {
  std::vector<PlayStep> steps;
  for (const NamedMove& move : typed_moves(game(), from, typed)) steps.push_back(step_of(move));
  return steps;
}

std::unique_ptr<Computer> TwoPlayerGame::new_computer(std::function<Budget()> fresh_budget) const {
  return std::make_unique<TwoPlayerComputer>(study_, arguments_, fresh_budget);
}

}  // namespace solve::tools
