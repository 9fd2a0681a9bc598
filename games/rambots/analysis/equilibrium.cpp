#include "games/rambots/analysis/equilibrium.hpp"

#include <algorithm>
#include <atomic>
#include <map>

#include "games/rambots/analysis/reply_search.hpp"
#include "games/rambots/round.hpp"
#include "solver/base/parallel.hpp"
#include "solver/error.hpp"
#include "solver/text.hpp"

namespace solve::rambots {
namespace {

/// One robot's exact best responses. A mixture changes little from one call to the next, so the
/// reply graph of each program in it is kept until memory is short.
class Responder {
 public:
  Responder(const Scenario& scenario, Colour robot, Colour opponent, int actions)
      : scenario_(scenario),
        chooser_{robot, Choices::up_to(actions, scenario.start.pools[robot]), robot},
        opponent_(opponent) {}

  std::vector<matrix::Response> respond(const matrix::Mixture& mixture, std::int64_t known_total,
                                        const Budget& budget) {
    ++calls_;
    std::vector<std::pair<matrix::Strategy, Kept*>> missing;
    for (const matrix::Strategy strategy : mixture.strategies) {
      Kept& kept = graphs_[strategy];
      kept.last_call = calls_;
      if (!kept.graph) missing.emplace_back(strategy, &kept);
    }
    // Each side has half the memory, and fills half of that before it forgets.
    forget_down_to(std::min(budget.memory / 4, most_kept_bytes));
    parallel_each(missing.size(), [&](std::uint64_t i) {
      budget.check();
      Programs others;
      others[opponent_] = Program::of_code(missing[i].first);
      const ReplyGraph& graph = missing[i].second->graph.emplace(scenario_, chooser_, others);
      const std::uint64_t bytes = bytes_ += graph.bytes();
      if (bytes > budget.memory / 2) {
        throw ResourceError("the best responses need more than " + in_bytes(budget.memory) +
                            " of memory; raise --memory or lower --actions");
      }
    });

    std::vector<Threat> threats;
    threats.reserve(mixture.strategies.size());
    for (std::size_t i = 0; i < mixture.strategies.size(); ++i) {
      threats.push_back({&*graphs_[mixture.strategies[i]].graph, mixture.weights[i]});
    }
    // Programs with one total are mostly one idea, so runners-up must differ in their totals.
    const Podium podium = Podium::of_distinct_totals(responses_a_call, known_total);
    std::vector<matrix::Response> responses;
    for (const Ranked& reply :
         best_replies(chooser_.choices, threats, Blend::weighted_sum, podium, budget)) {
      responses.push_back({reply.program.code(), reply.total});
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
  Chooser chooser_;
  Colour opponent_;
  std::map<matrix::Strategy, Kept> graphs_;
  std::atomic<std::uint64_t> bytes_ = 0;
  std::uint64_t calls_ = 0;
};

}  // namespace

matrix::Equilibrium solve_round(const Scenario& scenario, int actions, const Budget& budget) {
  const Setup& setup = scenario.setup;
  if (setup.robots().size() != 2) {
    throw InputError("an equilibrium needs two robots, and this scenario has " +
                     std::to_string(setup.robots().size()) + "; try best");
  }
  const Colour first = setup.robots()[0];
  const Colour second = setup.robots()[1];
  std::array<Responder, 2> responders = {Responder(scenario, first, second, actions),
                                         Responder(scenario, second, first, actions)};
  const matrix::ImplicitGame game{
      .first = {Program{}.code(), Program{}.code()},
      .payoff =
          [&](matrix::Strategy row, matrix::Strategy column) {
            Programs programs;
            programs[first] = Program::of_code(row);
            programs[second] = Program::of_code(column);
            return setup.payoff(first, play_round(setup, scenario.start, programs).reached);
          },
      .respond =
          [&](matrix::Side side, const matrix::Mixture& mixture, std::int64_t known_total,
              const Budget& share) {
            return responders[side].respond(mixture, known_total, share);
          }};
  return matrix::double_oracle(game, budget);
}

}  // namespace solve::rambots
