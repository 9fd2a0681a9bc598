#include "games/rambots/analysis/sampled.hpp"

#include <algorithm>
#include <set>

#include "games/rambots/analysis/policy.hpp"
#include "games/rambots/analysis/reply_search.hpp"
#include "games/rambots/analysis/standing.hpp"
#include "games/rambots/round.hpp"
#include "solver/base/parallel.hpp"
#include "solver/error.hpp"

namespace solve::rambots {
namespace {

class Sampler {
 public:
  Sampler(const Scenario& scenario, const BestQuestion& question, const Sampling& sampling,
          const Budget& budget)
      : scenario_(scenario), question_(question), sampling_(sampling), budget_(budget) {}

  SampledAnswer run() {
    draw_samples();
    const std::vector<Program> programs = candidates();
    std::vector<ScoredProgram> order = while_in_time<ScoredProgram>(
        "comparing", programs.size(), 0.6, [&](std::uint64_t i) { return rated(programs[i]); });
    answer_.candidates = order.size();
    std::sort(order.begin(), order.end());
    answer_.leaders =
        while_in_time<SampledProgram>("measuring", std::min(question_.places, order.size()), 1,
                                      [&](std::uint64_t i) { return measured(order[i].program); });
    if (question_.written) answer_.written = measured(*question_.written);
    return answer_;
  }

 private:
  /// Up to this many programs are all compared. Past it, beam searches propose the candidates.
  static constexpr std::uint64_t most_tried_in_full = 2000;
  static constexpr std::size_t profiles_a_search = 16;
  static constexpr std::size_t search_width = 8;
  static constexpr std::uint64_t most_searches = 64;

  /// make(0), make(1) and so on, until `count` or until that share of the time left is spent.
  template <class Item, class Make>
  std::vector<Item> while_in_time(std::string_view stage, std::uint64_t count, double share,
                                  const Make& make) {
    const Budget allowed = budget_.share(share);
    std::vector<Item> items;
    items.reserve(count);
    while (items.size() < count && (items.empty() || !allowed.expired())) {
      if (was_interrupted()) throw Budget::interruption();
      const std::size_t first = items.size();
      items.resize(std::min<std::uint64_t>(count, first + 4 * thread_count()));
      parallel_each(items.size() - first,
                    [&](std::uint64_t i) { items[first + i] = make(first + i); });
      budget_.report(stage, items.size(), count);
    }
    if (items.size() < count) answer_.is_complete = false;
    return items;
  }

  /// Each profile has its own random numbers and its own fictitious play, so profiles are
  /// independent.
  Programs draw_profile(std::uint64_t number) const {
    Random random(sampling_.seed, number);
    std::optional<FictitiousPlay> fictitious_play;
    if (sampling_.draw == Draw::planner) {
      fictitious_play.emplace(scenario_.setup, scenario_.start, question_.choices, 1, random);
    }
    Programs programs;
    for (const Colour robot : scenario_.setup.robots()) {
      programs[robot] = fictitious_play ? fictitious_play->choose(robot, random)
                                        : question_.choices[robot].draw(random);
    }
    return programs;
  }

  void draw_samples() {
    if (2 * sampling_.samples * sizeof(Programs) > budget_.memory / 2) {
      throw ResourceError("the samples need more memory than --memory allows; lower --samples");
    }
    profiles_ = while_in_time<Programs>("sampling", 2 * sampling_.samples, 0.5,
                                        [&](std::uint64_t i) { return draw_profile(i); });
    choosing_sample_ = std::span(profiles_).first(profiles_.size() / 2);
    measuring_sample_ = std::span(profiles_).last(profiles_.size() / 2);
  }

  std::vector<Program> candidates() {
    const Colour robot = question_.robot;
    const Choices& choices = question_.choices[robot];
    if (choices.count() <= most_tried_in_full) return choices.all();
    const std::size_t size = std::min(profiles_a_search, choosing_sample_.size());
    const std::size_t width = std::clamp<std::size_t>(question_.places, search_width, 100);
    const auto found = while_in_time<std::vector<Program>>(
        "planning", std::min<std::uint64_t>(most_searches, choosing_sample_.size() / size), 0.5,
        [&](std::uint64_t i) {
          return plan_programs(scenario_.setup, scenario_.start, robot, choices,
                               choosing_sample_.subspan(i * size, size), width);
        });
    std::vector<Program> programs;
    std::set<std::uint64_t> seen;
    const auto add = [&](const Program& program) {
      if (seen.insert(program.code()).second) programs.push_back(program);
    };
    for (const std::vector<Program>& some : found) std::ranges::for_each(some, add);
    // A profile also holds a program that was drawn for this robot.
    for (const Programs& profile : choosing_sample_) {
      if (programs.size() < most_tried_in_full) add(profile[robot]);
    }
    return programs;
  }

  State end_of(const Program& program, Programs profile) const {
    profile[question_.robot] = program;
    return play_round(scenario_.setup, scenario_.start, profile);
  }

  ScoredProgram rated(const Program& program) const {
    ScoredProgram entry{program, 0};
    for (const Programs& profile : choosing_sample_) {
      const State end = end_of(program, profile);
      entry.total += scenario_.setup.payoff(question_.robot, end.reached);
      entry.standing += standing_gain(scenario_, question_.robot, end.board, end.reached);
    }
    return entry;
  }

  SampledProgram measured(const Program& program) const {
    Histogram payoffs;
    for (const Programs& profile : measuring_sample_) {
      ++payoffs[scenario_.setup.payoff(question_.robot, end_of(program, profile).reached)];
    }
    const int limit = scenario_.setup.payoff_limit();
    return {program, mean_estimate(payoffs, -limit, limit)};
  }

  const Scenario& scenario_;
  const BestQuestion& question_;
  const Sampling& sampling_;
  const Budget& budget_;
  std::vector<Programs> profiles_;
  std::span<const Programs> choosing_sample_;
  std::span<const Programs> measuring_sample_;
  SampledAnswer answer_;
};

}  // namespace

SampledAnswer sample_programs(const Scenario& scenario, const BestQuestion& question,
                              const Sampling& sampling, const Budget& budget) {
  return Sampler(scenario, question, sampling, budget).run();
}

}  // namespace solve::rambots
