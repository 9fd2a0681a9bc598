#include <algorithm>
#include <atomic>
#include <map>
#include <memory>

#include "games/rambots/analysis/equilibrium.hpp"
#include "games/rambots/analysis/reply_search.hpp"
#include "games/rambots/round.hpp"
#include "solver/base/parallel.hpp"

namespace solve::rambots {
namespace {

/// One robot's exact best responses. A mixture changes little from one call to the next, so the
/// reply graph of each program in it is kept until memory is short.
class LastRoundResponder {
 public:
  LastRoundResponder(const Scenario& scenario, matrix::Side side, int actions, Ties ties)
      : scenario_(scenario),
        side_(side),
        ties_(ties),
        robot_(scenario.setup.robots()[side]),
        chooser_{robot_, Choices::up_to(actions, scenario.start.pools[robot_]), robot_} {}

  matrix::Responses respond(const matrix::Mixture& mixture, matrix::PureStrategy known,
                            const Budget& budget) {
    build_graphs(mixture, budget);
    std::vector<WeightedGraph> rivals;
    rivals.reserve(mixture.strategies.size());
    std::int64_t known_total = 0;
    for (std::size_t i = 0; i < mixture.strategies.size(); ++i) {
      rivals.push_back({&*graphs_[mixture.strategies[i]].graph, mixture.weights[i]});
      const State end =
          play_strategies(scenario_.setup, scenario_.start, side_, Program::of_code(known),
                          Program::of_code(mixture.strategies[i]));
      known_total += mixture.weights[i] * scenario_.setup.payoff(robot_, end.reached);
    }
    // Programs with one total are mostly one idea, so runners-up must differ in their totals.
    const std::vector<ScoredProgram> replies =
        best_replies(chooser_.choices, rivals, Aggregate::weighted_sum,
                     TopPrograms::of_distinct_totals(responses_a_call, known_total), budget,
                     tie_break_ ? &*tie_break_ : nullptr);
    matrix::Responses responses{matrix::Rational(replies[0].total) / mixture.total, {}};
    for (const ScoredProgram& reply : replies) {
      responses.best.push_back({reply.program.code(), static_cast<double>(reply.total) /
                                                          static_cast<double>(mixture.total)});
    }
    return responses;
  }

 private:
  static constexpr std::size_t responses_a_call = 4;
  static constexpr std::uint64_t most_kept_bytes = std::uint64_t{1} << 29;

  struct Kept {
    std::optional<ReplyGraph> graph;
    std::uint64_t last_call = 0;
  };

  void build_graphs(const matrix::Mixture& mixture, const Budget& whole) {
    // Each side has half the memory, and fills half of that before it forgets.
    Budget budget = whole;
    budget.memory /= 2;
    if (ties_ == Ties::standing && !tie_break_) {
      const Chooser chooser{robot_, chooser_.choices, robot_, true};
      bytes_ += tie_break_.emplace(scenario_, chooser, Programs{}, budget).bytes();
    }
    ++calls_;
    std::vector<std::pair<matrix::PureStrategy, Kept*>> missing;
    for (const matrix::PureStrategy strategy : mixture.strategies) {
      Kept& kept = graphs_[strategy];
      kept.last_call = calls_;
      if (!kept.graph) missing.emplace_back(strategy, &kept);
    }
    forget_down_to(std::min(budget.memory / 2, most_kept_bytes));
    parallel_each(missing.size(), [&](std::uint64_t i) {
      Programs others;
      others[scenario_.setup.robots()[other(side_)]] = Program::of_code(missing[i].first);
      const Budget each = graph_budget(budget, bytes_, missing.size());
      bytes_ += missing[i].second->graph.emplace(scenario_, chooser_, others, each).bytes();
    });
  }

  void forget_down_to(std::uint64_t bytes) {
    while (bytes_ > bytes) {
      const auto oldest = std::ranges::min_element(
          graphs_, {}, [](const auto& entry) { return entry.second.last_call; });
      if (oldest->second.last_call == calls_) return;
      if (oldest->second.graph) bytes_ -= oldest->second.graph->bytes();
      graphs_.erase(oldest);
    }
  }

  const Scenario& scenario_;
  matrix::Side side_;
  Ties ties_;
  Colour robot_;
  Chooser chooser_;
  std::optional<ReplyGraph> tie_break_;
  std::map<matrix::PureStrategy, Kept> graphs_;
  std::atomic<std::uint64_t> bytes_ = 0;
  std::uint64_t calls_ = 0;
};

}  // namespace

State play_strategies(const Setup& setup, const State& start, matrix::Side side, const Program& own,
                      const Program& theirs) {
  Programs programs;
  programs[setup.robots()[side]] = own;
  programs[setup.robots()[other(side)]] = theirs;
  return play_round(setup, start, programs);
}

matrix::ImplicitGame last_round_game(const Scenario& scenario, int actions, Ties ties) {
  const std::array responders = {
      std::make_shared<LastRoundResponder>(scenario, matrix::row_side, actions, ties),
      std::make_shared<LastRoundResponder>(scenario, matrix::column_side, actions, ties)};
  const auto payoff = [&scenario](matrix::PureStrategy row, matrix::PureStrategy column,
                                  const Budget& /*budget*/) {
    const State end = play_strategies(scenario.setup, scenario.start, matrix::row_side,
                                      Program::of_code(row), Program::of_code(column));
    return matrix::Rational(scenario.setup.payoff(scenario.setup.robots()[0], end.reached));
  };
  const auto respond = [responders](matrix::Side side, const matrix::Mixture& mixture,
                                    matrix::PureStrategy known, const Budget& budget) {
    return responders[side]->respond(mixture, known, budget);
  };
  return {{Program{}.code(), Program{}.code()}, scenario.setup.payoff_limit(), payoff, respond};
}

}  // namespace solve::rambots
