#include "games/rambots/analysis/policy.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>

#include "games/rambots/analysis/standing.hpp"
#include "games/rambots/round.hpp"
#include "solver/base/hash.hpp"

namespace solve::rambots {
namespace {

Program random_program(std::vector<Piece>& pieces, Random& random) {
  Program program;
  for (std::size_t i = 0; i < std::min<std::size_t>(max_actions, pieces.size()); ++i) {
    const std::uint64_t draw = random.below((pieces.size() - i) * headings.size());
    std::swap(pieces[i], pieces[i + draw / headings.size()]);
    program.push({pieces[i], headings[draw % headings.size()]});
  }
  return program;
}

int greedy_score(const Setup& setup, const State& state, Colour robot, const Program& program) {
  Programs programs;
  programs[robot] = program;
  const State end = play_round(setup, state, programs);
  if (setup.winner(end.reached)) return std::numeric_limits<int>::max();
  const Thing sought = beacon(setup.goals(robot)[end.reached[robot]].colour());
  const Cell own = end.board.cell(robot);
  const Cell target = end.board.cell(sought);
  const int distance = std::abs(own % 8 - target % 8) + std::abs(own / 8 - target / 8);
  // A distance is under 16.
  return 32 * end.reached[robot] + (end.board.is_upright(sought) ? 16 : 0) - distance;
}

/// A program, played against some profiles.
struct Trial {
  Program program;
  /// What is left for its later actions.
  Pool free;
  /// The sum of the robot's standings.
  int score = 0;
  /// A hash of the final boards. Programs that share it are one idea.
  std::uint64_t endings = 0;

  friend bool operator<(const Trial& a, const Trial& b) {
    return a.score != b.score ? a.score > b.score : a.program.code() < b.program.code();
  }
};

Trial try_program(const Setup& setup, const State& state, Colour robot, Trial trial,
                  std::span<const Programs> profiles) {
  constexpr int piece_worth = 3;
  // One lucky win must not outweigh everything that happens against the other profiles.
  constexpr int most_gain = 200;
  const int before = standing(setup, state, robot);
  for (Programs programs : profiles) {
    programs[robot] = trial.program;
    const State end = play_round(setup, state, programs);
    trial.score += std::clamp(standing(setup, end, robot) - before, -most_gain, most_gain);
    if (end.pools[robot] != state.pools[robot]) {
      trial.score += piece_worth * (end.pools[robot].size() - state.pools[robot].size());
    }
    trial.endings = hash_of(std::array{trial.endings, end.board.word});
  }
  return trial;
}

/// Keeps `best` sorted, at most `width` long, and with one program for each idea.
void keep_trial(std::vector<Trial>& best, const Trial& trial, std::size_t width) {
  if (best.size() == width && !(trial < best.back())) return;
  const auto same = std::ranges::find(best, trial.endings, &Trial::endings);
  if (same != best.end()) {
    if (!(trial < *same)) return;
    best.erase(same);
  }
  best.insert(std::upper_bound(best.begin(), best.end(), trial), trial);
  if (best.size() > width) best.pop_back();
}

Program greedy_program(const Setup& setup, const State& state, Colour robot, int tries,
                       Random& random) {
  const Pool pool = state.pools[robot];
  std::vector<Piece> pieces;
  for (const int kind : EachBit(pool.kinds())) {
    pieces.insert(pieces.end(), pool.count(Piece::at(kind)), Piece::at(kind));
  }
  Program best = random_program(pieces, random);
  if (tries == 1) return best;
  int best_score = greedy_score(setup, state, robot, best);
  for (int i = 1; i < tries; ++i) {
    const Program program = random_program(pieces, random);
    const int score = greedy_score(setup, state, robot, program);
    if (score > best_score) best = program;
    best_score = std::max(best_score, score);
  }
  return best;
}

}  // namespace

Programs computer_programs(const Setup& setup, const State& state, const Policies& policies,
                           int tries, Random& random) {
  // The likely programs depend only on the board, so planners share them. Each then chooses alone.
  std::optional<FictitiousPlay> fictitious_play;
  Programs programs;
  for (const Colour robot : setup.robots()) {
    if (policies[robot] == Policy::planner) {
      if (!fictitious_play) fictitious_play.emplace(setup, state, open_choices(state), 1, random);
      programs[robot] = fictitious_play->choose(robot, random);
    } else if (policies[robot]) {
      programs[robot] = greedy_program(setup, state, robot,
                                       policies[robot] == Policy::greedy ? tries : 1, random);
    }
  }
  return programs;
}

std::vector<Program> plan_programs(const Setup& setup, const State& state, Colour robot,
                                   const Choices& choices, std::span<const Programs> profiles,
                                   std::size_t width) {
  std::vector<Trial> beam = {
      try_program(setup, state, robot, {{}, choices.free_pieces()}, profiles)};
  std::vector<Trial> best;
  if (choices.shortest() == 0) best = beam;
  for (int slot = 0; slot < choices.longest(); ++slot) {
    const std::vector<Choices::Option> options = choices.options(slot);
    for (const Trial& prefix : std::exchange(beam, {})) {
      for (const auto& [action, draws] : options) {
        if (draws && prefix.free.count(action.piece) == 0) continue;
        Trial longer{prefix.program, draws ? prefix.free - Pool(action.piece) : prefix.free};
        longer.program.push(action);
        keep_trial(beam, try_program(setup, state, robot, longer, profiles), width);
      }
    }
    if (slot + 1 < choices.shortest()) continue;
    for (const Trial& trial : beam) keep_trial(best, trial, width);
  }
  std::vector<Program> programs(best.size());
  std::ranges::transform(best, programs.begin(), &Trial::program);
  return programs;
}

std::vector<Choices> open_choices(const State& state, int actions) {
  std::vector<Choices> choices;
  choices.reserve(colours.size());
  for (const Colour colour : colours)
    choices.push_back(Choices::up_to(actions, state.pools[colour]));
  return choices;
}

FictitiousPlay::FictitiousPlay(const Setup& setup, const State& state,
                               std::span<const Choices> choices, int effort, Random& random)
    : setup_(setup), state_(state) {
  constexpr std::size_t plans_a_pass = 2;
  const std::size_t width = 3 + effort;
  std::vector<Programs> profiles(1);
  for (int pass = 0; pass < 2 + effort; ++pass) {
    if (pass > 0) profiles = draw_profiles(1 + effort, random);
    for (const Colour robot : setup.robots()) {
      const auto found = plan_programs(setup, state, robot, choices[robot], profiles, width);
      plans_[robot].insert(plans_[robot].end(), found.begin(),
                           found.begin() + std::min(plans_a_pass, found.size()));
    }
  }
}

std::vector<Programs> FictitiousPlay::draw_profiles(int count, Random& random) const {
  std::vector<Programs> profiles(count);
  for (Programs& programs : profiles) {
    for (const Colour robot : setup_.robots()) programs[robot] = random.pick(plans_[robot]);
  }
  return profiles;
}

Program FictitiousPlay::choose(Colour robot, Random& random) const {
  // So few draws that the choice varies, and a rival cannot count on it.
  const std::vector<Programs> profiles = draw_profiles(4, random);
  std::vector<Trial> best;
  for (const Program& plan : plans_[robot]) {
    keep_trial(best, try_program(setup_, state_, robot, {plan, {}}, profiles), 1);
  }
  return best[0].program;
}

}  // namespace solve::rambots
