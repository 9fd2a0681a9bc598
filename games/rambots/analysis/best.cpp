#include "games/rambots/analysis/best.hpp"

#include <algorithm>
#include <atomic>
#include <deque>

#include "games/rambots/analysis/reply_search.hpp"
#include "games/rambots/analysis/standing.hpp"
#include "games/rambots/round.hpp"
#include "solver/base/parallel.hpp"
#include "solver/error.hpp"
#include "solver/text.hpp"

namespace solve::rambots {
namespace {

/// Strategy profiles: the combinations of some robots' programs, by number. The first robot's
/// program varies fastest.
class Profiles {
 public:
  Profiles(const BestQuestion& question, const std::vector<Colour>& robots, std::uint64_t memory) {
    std::uint64_t bytes = 0;
    for (const Colour robot : robots) {
      count_ *= question.choices[robot].count();
      bytes += question.choices[robot].count() * sizeof(Program);
      if (count_ > most_listed_programs) {
        throw ResourceError("more than the limit of " + grouped(most_listed_programs) +
                            " combinations would have to be tried one by one");
      }
    }
    if (bytes > memory / 4)
      throw ResourceError("the lists of programs need more memory than --memory allows");
    for (const Colour robot : robots) lists_.emplace_back(robot, question.choices[robot].all());
  }

  std::uint64_t count() const { return count_; }

  Programs operator[](std::uint64_t number) const {
    Programs programs;
    for (const auto& [robot, list] : lists_) {
      programs[robot] = list[number % list.size()];
      number /= list.size();
    }
    return programs;
  }

 private:
  std::uint64_t count_ = 1;
  std::vector<std::pair<Colour, std::vector<Program>>> lists_;
};

class BestFinder {
 public:
  BestFinder(const Scenario& scenario, const BestQuestion& question, const Budget& budget)
      : scenario_(scenario),
        question_(question),
        budget_(budget),
        own_{question.robot, question.choices[question.robot], question.robot},
        rival_(own_) {
    for (const Colour robot : scenario.setup.robots()) {
      if (robot != question.robot) others_.push_back(robot);
    }
    const auto count = [&](Colour robot) { return question.choices[robot].count(); };
    std::ranges::stable_sort(others_, {}, count);
    rival_ = {others_.back(), question.choices[others_.back()], question.robot};
  }

  BestAnswer run() {
    if (combinations_of_others(question_) == 1) {
      against_known();
    } else if (question_.against == Against::worst) {
      against_worst();
    } else if (own_.choices.count() >= rival_.choices.count()) {
      average_by_own_graphs();
    } else {
      average_by_rival_graphs();
    }
    return answer_;
  }

 private:
  std::vector<Colour> lesser_rivals() const { return {others_.begin(), others_.end() - 1}; }

  void keep(const std::vector<ScoredProgram>& leaders) {
    for (const ScoredProgram& entry : leaders)
      answer_.leaders.push_back({entry.program, entry.total});
  }

  /// The others' programs where they have only one, and empty programs elsewhere.
  Programs known_programs() const {
    Programs programs;
    for (const Colour robot : others_) {
      if (question_.choices[robot].count() == 1)
        programs[robot] = question_.choices[robot].all()[0];
    }
    return programs;
  }

  /// One of `count` graphs that are built side by side. Profiles may take a quarter of the memory.
  ReplyGraph graph_of(const Chooser& chooser, const Programs& others,
                      std::uint64_t count = 1) const {
    return {scenario_, chooser, others,
            graph_budget(budget_, budget_.memory / 4 + kept_bytes_, count)};
  }

  const ReplyGraph& tie_break() {
    if (!tie_break_) {
      tie_break_ = graph_of({own_.robot, own_.choices, own_.robot, true}, known_programs());
      kept_bytes_ += tie_break_->bytes();
    }
    return *tie_break_;
  }

  /// Reports progress, and gives up once the end is far out of reach.
  void pace(std::uint64_t done, std::uint64_t total) const {
    budget_.check();
    budget_.report("comparing", done, total);
    const double spent = std::chrono::duration<double>(Budget::Clock::now() - started_).count();
    const auto left = budget_.seconds_left();
    if (!left || done == 0 || spent < 2) return;
    const double needed = spent * static_cast<double>(total) / static_cast<double>(done);
    if (needed > 3 * (spent + *left)) {
      throw Stopped("the comparison would take about " +
                    counted(static_cast<std::uint64_t>(needed), "second") + "; raise --time");
    }
  }

  void against_known() {
    const Programs others = known_programs();
    const ReplyGraph graph = graph_of(own_, others);
    const WeightedGraph rival{&graph};
    keep(best_replies(own_.choices, {&rival, 1}, Aggregate::weighted_sum,
                      TopPrograms(question_.places), budget_, &tie_break()));
    for (BestProgram& entry : answer_.leaders) {
      entry.refutation = others;
      entry.refutation[own_.robot] = entry.program;
    }
    answer_.payoff_counts = score_counts(own_.choices, graph, budget_);
  }

  BestProgram worst_case(const Program& program, const Profiles& profiles) const {
    BestProgram worst{program, max_goals + 1};
    for (std::uint64_t i = 0; i < profiles.count(); ++i) {
      budget_.check();
      Programs programs = profiles[i];
      programs[own_.robot] = program;
      const ReplyGraph graph = graph_of(rival_, programs);
      const WeightedGraph rival{&graph};
      const ScoredProgram reply =
          best_replies(rival_.choices, {&rival, 1}, Aggregate::minimum, TopPrograms(1), budget_)
              .front();
      programs[rival_.robot] = reply.program;
      if (-reply.total < worst.total) worst = {program, -reply.total, programs};
    }
    return worst;
  }

  int payoff(const Program& program, Programs others) const {
    others[own_.robot] = program;
    const Setup& setup = scenario_.setup;
    return setup.payoff(own_.robot, play_round(setup, scenario_.start, others).reached);
  }

  /// Rates programs against the refutations found so far, which can only overrate them, and then
  /// tries to refute the leaders. Once no leader can be refuted, their order is exact.
  void against_worst() {
    const Profiles profiles(question_, lesser_rivals(), budget_.memory);
    std::map<std::uint64_t, BestProgram> exact;
    std::vector<Programs> fresh = {worst_case(first_own_program(), profiles).refutation};
    std::deque<std::optional<ReplyGraph>> graphs;
    std::vector<WeightedGraph> rivals;
    while (!fresh.empty()) {
      graphs.resize(graphs.size() + fresh.size());
      parallel_each(fresh.size(), [&](std::uint64_t i) {
        kept_bytes_ +=
            graphs[rivals.size() + i].emplace(graph_of(own_, fresh[i], fresh.size())).bytes();
      });
      while (rivals.size() < graphs.size()) rivals.push_back({&*graphs[rivals.size()]});
      budget_.report("refuting", rivals.size(), 0);
      fresh.clear();
      answer_.leaders.clear();
      for (const ScoredProgram& leader :
           best_replies(own_.choices, rivals, Aggregate::minimum, TopPrograms(question_.places),
                        budget_, &tie_break())) {
        const auto refutes = [&](const Programs& others) {
          return payoff(leader.program, others) < leader.total;
        };
        if (std::ranges::any_of(fresh, refutes)) continue;
        const auto [entry, is_new] = exact.try_emplace(leader.program.code());
        if (is_new) entry->second = worst_case(leader.program, profiles);
        if (entry->second.total < leader.total) fresh.push_back(entry->second.refutation);
        answer_.leaders.push_back(entry->second);
      }
    }
  }

  Program first_own_program() const {
    return best_replies(own_.choices, {}, Aggregate::weighted_sum, TopPrograms(1), budget_)
        .front()
        .program;
  }

  /// For a robot with more programs than any other: one graph for each profile of the others.
  void average_by_own_graphs() {
    const Profiles profiles(question_, others_, budget_.memory);
    // The sums grow by doubling at first.
    kept_bytes_ += own_.choices.count() * sizeof(std::int32_t) * 3 / 2;
    const ReplyGraph& standings = tie_break();
    Totals totals(own_.choices);
    constexpr std::uint64_t batch = 32;
    for (std::uint64_t first = 0; first < profiles.count(); first += batch) {
      pace(first, profiles.count());
      std::vector<std::optional<ReplyGraph>> graphs(std::min(batch, profiles.count() - first));
      std::vector<WeightedGraph> rivals(graphs.size());
      parallel_each(graphs.size(), [&](std::uint64_t i) {
        rivals[i] = {&graphs[i].emplace(graph_of(own_, profiles[first + i], graphs.size()))};
        kept_bytes_ += graphs[i]->bytes();
      });
      totals.add(rivals, budget_);
      for (const WeightedGraph& rival : rivals) kept_bytes_ -= rival.graph->bytes();
    }
    keep(totals.best(question_.places, standings, budget_));
  }

  /// For a rival with more: one graph of its replies for each profile of everyone else.
  void average_by_rival_graphs() {
    std::vector<Colour> robots = lesser_rivals();
    robots.push_back(own_.robot);
    const Profiles profiles(question_, robots, budget_.memory);
    const std::uint64_t each = profiles.count() / own_.choices.count();
    std::vector<std::atomic<std::int64_t>> totals(own_.choices.count());
    std::atomic<std::uint64_t> done = 0;
    parallel_each(profiles.count(), [&](std::uint64_t i) {
      const ReplyGraph graph = graph_of(rival_, profiles[i], profiles.count());
      for (const auto& [score, count] : score_counts(rival_.choices, graph, budget_)) {
        totals[i / each] -= score * static_cast<std::int64_t>(count);
      }
      pace(++done, profiles.count());
    });
    TopPrograms top(question_.places);
    Programs programs = known_programs();
    for (std::size_t i = 0; i < totals.size(); ++i) {
      programs[own_.robot] = profiles[i * each][own_.robot];
      const State end = play_round(scenario_.setup, scenario_.start, programs);
      top.offer({programs[own_.robot], totals[i],
                 standing_gain(scenario_, own_.robot, end.board, end.reached)});
    }
    keep(top.leaders());
  }

  const Scenario& scenario_;
  const BestQuestion& question_;
  const Budget& budget_;
  Chooser own_;
  /// The other robot with the most programs.
  Chooser rival_;
  /// The rival last.
  std::vector<Colour> others_;
  Budget::Clock::time_point started_ = Budget::Clock::now();
  std::optional<ReplyGraph> tie_break_;
  std::atomic<std::uint64_t> kept_bytes_ = 0;
  BestAnswer answer_;
};

}  // namespace

bool is_worst_case_in_reach(const BestQuestion& question) {
  // Each profile of the rivals but the one with the most programs costs a reply graph of that one.
  const Uint128 combinations = combinations_of_others(question);
  std::uint64_t most = 1;
  for (const Colour robot : colours) {
    if (robot != question.robot) most = std::max(most, question.choices[robot].count());
  }
  return combinations / most <= 5 || combinations <= 5'000'000;
}

Uint128 combinations_of_others(const BestQuestion& question) {
  Uint128 combinations = 1;
  for (const Colour robot : colours) {
    if (robot != question.robot) combinations *= question.choices[robot].count();
  }
  return combinations;
}

BestAnswer find_best_programs(const Scenario& scenario, const BestQuestion& question,
                              const Budget& budget) {
  BestAnswer answer = BestFinder(scenario, question, budget).run();
  if (question.written) {
    BestQuestion alone = question;
    alone.choices[question.robot] =
        Choices::filling(*question.written, scenario.start.pools[question.robot]);
    answer.written = BestFinder(scenario, alone, budget).run().leaders.front();
  }
  return answer;
}

}  // namespace solve::rambots
