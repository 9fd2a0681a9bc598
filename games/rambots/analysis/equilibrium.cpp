// Several rounds are a matrix game whose payoffs are the values of later matrix games. A later game
// is known by its state and its rounds left, so equal states merge. Each has two proved bounds,
// which are tightened only while a program that leads there might still be a best response.
#include "games/rambots/analysis/equilibrium.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <numeric>

#include <boost/unordered/unordered_flat_set.hpp>

#include "games/rambots/analysis/policy.hpp"
#include "games/rambots/analysis/reply_graph.hpp"
#include "games/rambots/analysis/standing.hpp"
#include "solver/base/hash.hpp"
#include "solver/base/parallel.hpp"
#include "solver/error.hpp"

namespace solve::rambots {
namespace {

using matrix::Rational;
using matrix::Side;

/// A bound, exact and rounded. Few bounds are distinct, so the subgames point to shared ones.
using Bound = std::pair<const Rational, double>;

/// The game that is left after some rounds.
struct Subgame {
  struct Key {
    Board board;
    std::array<Pool, 2> pools;
    Reached reached;
    std::uint32_t rounds;
  };

  Key key;
  /// By side, the most that it can get, as its own payoff.
  std::array<const Bound*, 2> most{};
  /// By side, whether any work has gone into that bound.
  std::array<bool, 2> is_probed{};
  bool is_solved = false;
};

struct BySubgameKey {
  using is_avalanching = void;
  std::size_t operator()(const Subgame* game) const { return hash_of(game->key); }
  bool operator()(const Subgame* a, const Subgame* b) const { return same_bytes(a->key, b->key); }
};

/// A piece of work on one side's bound in a subgame.
struct Job {
  Subgame* game;
  /// Where the bound is low enough. With none, the job solves the subgame.
  std::optional<matrix::Cutoff> cutoff{};
  /// A program of the other side that held the bound down in a similar subgame.
  Program defence{};
};

class Subgames {
 public:
  Subgames(const Setup& setup, int actions, std::uint64_t memory)
      : setup_(setup), actions_(actions), memory_(memory) {}

  /// With a cutoff, a response is sought only as far as it bears on that cutoff.
  matrix::ImplicitGame matrix_game(const State& state, int rounds, bool is_root,
                                   const std::optional<matrix::Cutoff>& cutoff = {});

 private:
  class Responder;

  /// With its share of the index while that grows.
  static constexpr std::uint64_t bytes_a_subgame = sizeof(Subgame) + 40;

  /// Half of the memory is for subgames and lists of programs, and half for the last round.
  void require_memory(std::uint64_t more) const {
    if (games_.size() * bytes_a_subgame + listed_bytes_ + more > memory_ / 2) {
      throw ResourceError("the later rounds need more memory");
    }
  }

  const Bound* shared(const Rational& bound) {
    const auto [entry, is_new] = bounds_.try_emplace(bound);
    if (is_new) entry->second = matrix::real(bound);
    return &*entry;
  }

  State state_of(const Subgame& game) const {
    State state{game.key.board, {}, game.key.reached};
    for (const int side : {0, 1}) state.pools[setup_.robots()[side]] = game.key.pools[side];
    return state;
  }

  Subgame* find(const State& state, std::uint32_t rounds) {
    const Robots& robots = setup_.robots();
    games_.push_back(
        {{state.board, {state.pools[robots[0]], state.pools[robots[1]]}, state.reached, rounds}});
    const auto [entry, is_new] = index_.insert(&games_.back());
    Subgame* game = *entry;
    if (!is_new) {
      games_.pop_back();
      return game;
    }
    game->most = {limit_, limit_};
    game->is_solved = setup_.winner(state.reached).has_value();
    if (game->is_solved) {
      for (const int side : {0, 1})
        game->most[side] = shared(setup_.payoff(robots[side], state.reached));
    }
    require_memory(0);
    return game;
  }

  void tighten(Subgame& game, Side side, const Rational& most) {
    if (most < game.most[side]->first) game.most[side] = shared(most);
  }

  /// One reply graph: the most that `side` can get in a last round against the job's defence.
  int probe(const Job& job, Side side, const Budget& budget) const {
    const Scenario scenario{setup_, state_of(*job.game)};
    const Colour robot = setup_.robots()[side];
    Programs others;
    others[setup_.robots()[other(side)]] = job.defence;
    const Chooser chooser{robot, Choices::up_to(actions_, scenario.start.pools[robot]), robot};
    return ReplyGraph(scenario, chooser, others, budget).node(0, 0).most;
  }

  matrix::Equilibrium solve(const Job& job, Side side, const Budget& budget) {
    const Scenario scenario{setup_, state_of(*job.game)};
    const int rounds = job.game->key.rounds;
    matrix::ImplicitGame game = rounds == 1
                                    ? last_round_game(scenario, actions_, Ties::shortest)
                                    : matrix_game(scenario.start, rounds, false, job.cutoff);
    if (rounds == 1 || job.defence.length > 0) game.first[other(side)] = job.defence.code();
    return matrix::solve_subgame(game, job.cutoff, budget);
  }

  /// Runs jobs on distinct subgames of equal depth, and leaves in each the defence that it found.
  /// Only last rounds run side by side, since they touch nothing shared. So the result does not
  /// depend on the number of threads.
  void run(std::vector<Job>& jobs, Side side, const Budget& budget) {
    if (jobs.empty()) return;
    const bool is_last = jobs[0].game->key.rounds == 1;
    Budget each = budget;
    each.memory = memory_ / 2 / std::min<std::uint64_t>(thread_count(), jobs.size());
    std::vector<std::array<Rational, 2>> found(jobs.size(), {limit_->first, limit_->first});
    const auto run_one = [&](std::uint64_t i) {
      budget.check();
      Job& job = jobs[i];
      if (!job.game->key.pools[other(side)].contains(job.defence.pieces())) job.defence = {};
      if (!std::exchange(job.game->is_probed[side], true) && is_last && job.cutoff) {
        found[i][side] = probe(job, side, each);
        return;
      }
      const matrix::Equilibrium solved = solve(job, side, each);
      found[i] = {solved.most(matrix::row_side), solved.most(matrix::column_side)};
      const matrix::Mixture& defences = solved.guarantees[other(side)].mixture;
      const auto likeliest = std::ranges::max_element(defences.weights) - defences.weights.begin();
      job.defence = Program::of_code(defences.strategies[likeliest]);
      job.game->is_solved = !job.cutoff || found[i][side] > job.cutoff->payoff;
    };
    if (is_last) parallel_each(jobs.size(), run_one);
    for (std::size_t i = 0; i < jobs.size(); ++i) {
      if (!is_last) run_one(i);
      Subgame& game = *jobs[i].game;
      for (const Side own : {side, other(side)}) tighten(game, own, found[i][own]);
      if (game.most[0]->first == -game.most[1]->first) game.is_solved = true;
    }
  }

  const Setup& setup_;
  int actions_;
  std::uint64_t memory_;
  std::uint64_t listed_bytes_ = 0;
  std::map<Rational, double> bounds_;
  const Bound* limit_ = shared(setup_.payoff_limit());
  std::deque<Subgame> games_;
  boost::unordered_flat_set<Subgame*, BySubgameKey, BySubgameKey> index_;
};

/// One side's best response to a mixture, in a round that is not the last.
class Subgames::Responder {
 public:
  Responder(Subgames& games, const State& state, int rounds, Side side,
            const matrix::Mixture& mixture, const Budget& budget)
      : games_(games),
        side_(side),
        mixture_(mixture),
        budget_(budget),
        defences_(mixture.weights.size()) {
    const Colour robot = games.setup_.robots()[side];
    const Choices choices = Choices::up_to(games.actions_, state.pools[robot]);
    bytes_ = choices.count() * (sizeof(Program) + sizeof(Candidate) + width() * sizeof(void*));
    games.require_memory(bytes_);
    games.listed_bytes_ += bytes_;
    list_candidates(state, rounds, choices);
  }
  Responder(const Responder&) = delete;
  Responder& operator=(const Responder&) = delete;
  ~Responder() { games_.listed_bytes_ -= bytes_; }

  /// Programs that get no more than `enough` are not told apart. If `is_hasty`, it stops at the
  /// first programs that beat `known`, and then proves no bound.
  matrix::Responses respond(matrix::PureStrategy known, const std::optional<Rational>& enough,
                            bool is_hasty) {
    const Candidate& start = *std::ranges::find(candidates_, known, &Candidate::code);
    const Rational known_payoff = -mean(start, other(side_));
    responses_ = {mean(start, side_), {{known, matrix::real(known_payoff)}}};
    to_beat_ = enough ? std::max(*enough, known_payoff) : known_payoff;
    // Waves grow, so that a good program is found early and then sets the bar for many at once.
    constexpr std::size_t largest_wave = 64;
    std::size_t wave = 1;
    for (std::size_t first = 0; first < candidates_.size();
         wave = std::min(2 * wave, largest_wave)) {
      const std::size_t count = std::min(wave, candidates_.size() - first);
      settle({candidates_.begin() + first, candidates_.begin() + first + count});
      first += count;
      if (!is_hasty) budget_.report("trying programs", first, candidates_.size());
      if (is_hasty &&
          responses_.best[0].payoff > matrix::real(known_payoff) + matrix::gap_tolerance) {
        responses_.most = games_.limit_->first;
        break;
      }
    }
    return responses_;
  }

 private:
  struct Candidate {
    matrix::PureStrategy code;
    /// Its subgame against each program of the mixture.
    Subgame** subgames;
    /// The mean of its standings there.
    double guess;
  };

  std::size_t width() const { return mixture_.weights.size(); }
  double share(std::size_t i) const {
    return static_cast<double>(mixture_.weights[i]) / static_cast<double>(mixture_.total);
  }

  /// The likeliest best responses come first.
  void list_candidates(const State& state, int rounds, const Choices& choices) {
    const Setup& setup = games_.setup_;
    std::vector<Program> theirs(width());
    std::ranges::transform(mixture_.strategies, theirs.begin(), Program::of_code);
    subgames_.resize(choices.count() * width());
    candidates_.reserve(choices.count());
    for (const Program& program : choices.all()) {
      if (candidates_.size() % 1024 == 0) budget_.check();
      Candidate candidate{program.code(), &subgames_[candidates_.size() * width()], 0};
      for (std::size_t i = 0; i < width(); ++i) {
        const State end = play_strategies(setup, state, side_, program, theirs[i]);
        candidate.subgames[i] = games_.find(end, rounds - 1);
        candidate.guess += share(i) * standing(setup, end, setup.robots()[side_]);
      }
      candidates_.push_back(candidate);
    }
    std::uint32_t comparisons = 0;
    std::ranges::sort(candidates_, [&](const Candidate& a, const Candidate& b) {
      if (++comparisons % 65536 == 0) budget_.check();
      return a.guess != b.guess ? a.guess > b.guess : a.code < b.code;
    });
  }

  /// The mean over the mixture of the most that `side` can get.
  Rational mean(const Candidate& candidate, Side side) const {
    if (width() == 1) return candidate.subgames[0]->most[side]->first;
    Rational total = 0;
    for (std::size_t i = 0; i < width(); ++i) {
      const Rational& most = candidate.subgames[i]->most[side]->first;
      if (most != 0) total += most * mixture_.weights[i];
    }
    return total / mixture_.total;
  }

  /// True if rounded numbers already show that it is below a bound that has been recorded.
  bool is_far_behind(const Candidate& candidate, double recorded) const {
    double most = 0;
    for (std::size_t i = 0; i < width(); ++i) {
      most += share(i) * candidate.subgames[i]->most[side_]->second;
    }
    return most < recorded - matrix::gap_tolerance;
  }

  /// Tightens bounds until each candidate is known to fall short, or is known exactly.
  void settle(std::vector<Candidate> open) {
    while (!open.empty()) {
      budget_.check();
      const double recorded = matrix::real(responses_.most);
      std::erase_if(open, [&](const Candidate& candidate) {
        return is_far_behind(candidate, recorded) || !add_job(candidate);
      });
      games_.run(jobs_, side_, budget_);
      for (std::size_t i = 0; i < jobs_.size(); ++i) defences_[job_columns_[i]] = jobs_[i].defence;
      jobs_.clear();
      job_columns_.clear();
    }
  }

  /// False if the candidate needs no more work, in which case its bound is recorded.
  bool add_job(const Candidate& candidate) {
    const Rational most = mean(candidate, side_);
    const auto column = most > to_beat_ ? loosest(candidate) : std::nullopt;
    if (!column) {
      record(candidate, most);
      return false;
    }
    Subgame* game = candidate.subgames[*column];
    if (std::ranges::count(jobs_, game, &Job::game) > 0) return true;
    // At this bound the candidate falls short, whatever its other subgames turn out to be worth.
    Rational low_enough =
        game->most[side_]->first - (most - to_beat_) * mixture_.total / mixture_.weights[*column];
    // Until every subgame has been probed, the bounds are too loose for such a low cutoff to be
    // met.
    if (!game->is_probed[side_]) low_enough = std::max(low_enough, to_beat_);
    jobs_.push_back({game, matrix::Cutoff{side_, low_enough}, defences_[*column]});
    job_columns_.push_back(*column);
    return true;
  }

  /// The unsolved subgame to work on: one not yet probed, or else the one that leaves most doubt.
  std::optional<std::size_t> loosest(const Candidate& candidate) const {
    std::optional<std::size_t> column;
    std::pair<bool, double> greatest;
    for (std::size_t i = 0; i < width(); ++i) {
      const Subgame& game = *candidate.subgames[i];
      const std::pair doubt(!game.is_probed[side_],
                            share(i) * (game.most[0]->second + game.most[1]->second));
      if (game.is_solved || (column && doubt <= greatest)) continue;
      column = i;
      greatest = doubt;
    }
    return column;
  }

  void record(const Candidate& candidate, const Rational& most) {
    constexpr std::size_t responses_kept = 3;
    responses_.most = std::max(responses_.most, most);
    if (most <= to_beat_) return;
    const Rational least = -mean(candidate, other(side_));
    if (least <= to_beat_) return;
    to_beat_ = least;
    responses_.best.insert(responses_.best.begin(), {candidate.code, matrix::real(least)});
    if (responses_.best.size() > responses_kept) responses_.best.pop_back();
  }

  Subgames& games_;
  Side side_;
  const matrix::Mixture& mixture_;
  const Budget& budget_;
  std::uint64_t bytes_;
  std::vector<Subgame*> subgames_;
  std::vector<Candidate> candidates_;
  /// By program of the mixture, the defence that last worked in a subgame after it.
  std::vector<Program> defences_;
  std::vector<Job> jobs_;
  std::vector<std::size_t> job_columns_;
  Rational to_beat_;
  matrix::Responses responses_;
};

/// Each side's program that stands best if the other stands still.
std::array<matrix::PureStrategy, 2> natural_programs(const Setup& setup, const State& state,
                                                     int actions, std::size_t width) {
  std::array<matrix::PureStrategy, 2> codes;
  const Programs idle;
  for (const int side : {0, 1}) {
    const Colour robot = setup.robots()[side];
    const Choices choices = Choices::up_to(actions, state.pools[robot]);
    codes[side] = plan_programs(setup, state, robot, choices, {&idle, 1}, width)[0].code();
  }
  return codes;
}

matrix::ImplicitGame Subgames::matrix_game(const State& state, int rounds, bool is_root,
                                           const std::optional<matrix::Cutoff>& cutoff) {
  const auto payoff = [=, this](matrix::PureStrategy row, matrix::PureStrategy column,
                                const Budget& budget) {
    const State end = play_strategies(setup_, state, matrix::row_side, Program::of_code(row),
                                      Program::of_code(column));
    std::vector<Job> jobs = {{find(end, rounds - 1)}};
    if (!jobs[0].game->is_solved) run(jobs, matrix::row_side, budget);
    return jobs[0].game->most[matrix::row_side]->first;
  };
  const auto respond = [=, this](Side side, const matrix::Mixture& mixture,
                                 matrix::PureStrategy known, const Budget& budget) {
    const auto enough =
        cutoff && cutoff->side == side ? std::optional(cutoff->payoff) : std::nullopt;
    // The root proves a bound with every response, to have one to show if time runs out.
    return Responder(*this, state, rounds, side, mixture, budget).respond(known, enough, !is_root);
  };
  return {natural_programs(setup_, state, actions_, 1), setup_.payoff_limit(), payoff, respond};
}

}  // namespace

matrix::Equilibrium solve_rounds(const Scenario& scenario, int actions, int rounds,
                                 const Budget& budget) {
  const Setup& setup = scenario.setup;
  if (setup.robots().size() != 2) {
    throw InputError("an equilibrium needs two robots, and this scenario has " +
                     std::to_string(setup.robots().size()) + "; try best");
  }
  if (rounds > 1) require_room_in_pools(scenario);
  Subgames subgames(setup, actions, budget.memory);
  matrix::ImplicitGame game = rounds == 1 ? last_round_game(scenario, actions, Ties::standing)
                                          : subgames.matrix_game(scenario.start, rounds, true);
  game.first = natural_programs(setup, scenario.start, actions, 64);
  return matrix::double_oracle(game, budget);
}

}  // namespace solve::rambots
