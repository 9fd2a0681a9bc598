#include "games/rambots/analysis/best.hpp"

#include <algorithm>
#include <atomic>
#include <deque>

#include "games/rambots/analysis/reply_search.hpp"
#include "games/rambots/round.hpp"
#include "solver/base/parallel.hpp"
#include "solver/error.hpp"
#include "solver/text.hpp"

namespace solve::rambots {
namespace {

/// The combinations of some robots' programs, by number. The first robot's program varies fastest.
class Lineups {
 public:
  Lineups(const BestQuestion& question, const std::vector<Colour>& robots) {
    for (const Colour robot : robots) {
      count_ *= question.choices[robot].count();
      if (count_ > most_listed_programs) {
        throw ResourceError("more than the limit of " + grouped(most_listed_programs) +
                            " combinations would have to be tried one by one");
      }
    }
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

class Ranker {
 public:
  Ranker(const Scenario& scenario, const BestQuestion& question, const Budget& budget)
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
    for (const Colour robot : others_) answer_.combinations *= count(robot);
  }

  BestAnswer run() {
    if (answer_.combinations == 1) {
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

  void keep(const std::vector<Ranked>& ranking) {
    for (const Ranked& entry : ranking) answer_.ranking.push_back({entry.program, entry.total});
  }

  void check_memory(std::uint64_t bytes) const {
    if (bytes > budget_.memory) {
      throw ResourceError("the ranking needs more than its " + in_bytes(budget_.memory) +
                          " of memory");
    }
  }

  /// Reports progress, and gives up once the end is far out of reach.
  void pace(std::uint64_t done, std::uint64_t total) const {
    budget_.check();
    budget_.report("ranking", done, total);
    const double spent = std::chrono::duration<double>(Budget::Clock::now() - started_).count();
    const auto left = budget_.seconds_left();
    if (!left || done == 0 || spent < 2) return;
    const double needed = spent * static_cast<double>(total) / static_cast<double>(done);
    if (needed > 3 * (spent + *left)) {
      throw Stopped("the ranking would take about " +
                    counted(static_cast<std::uint64_t>(needed), "second") + "; raise --time");
    }
  }

  void against_known() {
    const Programs others = Lineups(question_, others_)[0];
    const ReplyGraph graph(scenario_, own_, others);
    check_memory(graph.bytes());
    const Threat threat{&graph};
    keep(best_replies(own_.choices, {&threat, 1}, Blend::weighted_sum, Podium(question_.places),
                      budget_));
    for (BestProgram& entry : answer_.ranking) {
      entry.refutation = others;
      entry.refutation[own_.robot] = entry.program;
    }
    answer_.payoff_counts = score_counts(own_.choices, graph, budget_);
  }

  BestProgram worst_case(const Program& program, const Lineups& lineups) const {
    BestProgram worst{program, max_goals + 1};
    for (std::uint64_t i = 0; i < lineups.count(); ++i) {
      budget_.check();
      Programs programs = lineups[i];
      programs[own_.robot] = program;
      const ReplyGraph graph(scenario_, rival_, programs);
      const Threat threat{&graph};
      const Ranked reply =
          best_replies(rival_.choices, {&threat, 1}, Blend::minimum, Podium(1), budget_).front();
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

  /// Ranks against the refutations found so far, which can only flatter a program, and then tries
  /// to refute the leaders. Once none of them falls, the ranking is exact.
  void against_worst() {
    const Lineups lineups(question_, lesser_rivals());
    std::map<std::uint64_t, BestProgram> exact;
    std::vector<Programs> fresh = {worst_case(first_own_program(), lineups).refutation};
    std::deque<std::optional<ReplyGraph>> graphs;
    std::vector<Threat> threats;
    std::uint64_t bytes = 0;
    while (!fresh.empty()) {
      graphs.resize(graphs.size() + fresh.size());
      parallel_each(fresh.size(), [&](std::uint64_t i) {
        budget_.check();
        graphs[threats.size() + i].emplace(scenario_, own_, fresh[i]);
      });
      while (threats.size() < graphs.size()) {
        threats.push_back({&*graphs[threats.size()]});
        check_memory(bytes += threats.back().graph->bytes());
      }
      budget_.report("refuting", threats.size(), 0);
      fresh.clear();
      answer_.ranking.clear();
      for (const Ranked& leader :
           best_replies(own_.choices, threats, Blend::minimum, Podium(question_.places), budget_)) {
        const auto refutes = [&](const Programs& others) {
          return payoff(leader.program, others) < leader.total;
        };
        if (std::ranges::any_of(fresh, refutes)) continue;
        const auto [entry, is_new] = exact.try_emplace(leader.program.code());
        if (is_new) entry->second = worst_case(leader.program, lineups);
        if (entry->second.total < leader.total) fresh.push_back(entry->second.refutation);
        answer_.ranking.push_back(entry->second);
      }
    }
  }

  Program first_own_program() const {
    return best_replies(own_.choices, {}, Blend::weighted_sum, Podium(1), budget_).front().program;
  }

  /// For a robot with more programs than any other: one graph for each lineup of the others.
  void average_by_own_graphs() {
    const Lineups lineups(question_, others_);
    // The sums grow by doubling at first.
    const std::uint64_t bytes = own_.choices.count() * sizeof(std::int32_t) * 3 / 2;
    check_memory(bytes);
    Totals totals(own_.choices);
    constexpr std::uint64_t batch = 32;
    for (std::uint64_t first = 0; first < lineups.count(); first += batch) {
      pace(first, lineups.count());
      std::vector<std::optional<ReplyGraph>> graphs(std::min(batch, lineups.count() - first));
      std::vector<Threat> threats(graphs.size());
      parallel_each(graphs.size(), [&](std::uint64_t i) {
        budget_.check();
        threats[i] = {&graphs[i].emplace(scenario_, own_, lineups[first + i])};
        check_memory(bytes + graphs.size() * graphs[i]->bytes());
      });
      totals.add(threats, budget_);
    }
    keep(totals.best(question_.places, budget_));
  }

  /// For a rival with more: one graph of its replies for each lineup of everyone else.
  void average_by_rival_graphs() {
    std::vector<Colour> robots = lesser_rivals();
    robots.push_back(own_.robot);
    const Lineups lineups(question_, robots);
    const std::uint64_t each = lineups.count() / own_.choices.count();
    std::vector<std::atomic<std::int64_t>> totals(own_.choices.count());
    std::atomic<std::uint64_t> done = 0;
    parallel_each(lineups.count(), [&](std::uint64_t i) {
      const ReplyGraph graph(scenario_, rival_, lineups[i]);
      check_memory(thread_count() * graph.bytes());
      for (const auto& [score, count] : score_counts(rival_.choices, graph, budget_)) {
        totals[i / each] -= score * static_cast<std::int64_t>(count);
      }
      pace(++done, lineups.count());
    });
    Podium podium(question_.places);
    for (std::size_t i = 0; i < totals.size(); ++i) {
      podium.offer({lineups[i * each][own_.robot], totals[i]});
    }
    keep(podium.ranking());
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
  BestAnswer answer_;
};

}  // namespace

BestAnswer rank_programs(const Scenario& scenario, const BestQuestion& question,
                         const Budget& budget) {
  return Ranker(scenario, question, budget).run();
}

}  // namespace solve::rambots
