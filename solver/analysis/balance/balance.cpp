#include "solver/analysis/balance/balance.hpp"

#include <algorithm>
#include <deque>

#include "solver/analysis/balance/arena.hpp"
#include "solver/analysis/balance/confidence_sequence.hpp"
#include "solver/analysis/strong/random_play.hpp"
#include "solver/analysis/strong/strong_player.hpp"
#include "solver/base/memory.hpp"

namespace solve {
namespace {

/// Each rung has this many times the effort of the one below.
constexpr int effort_step = 4;
constexpr int most_effort = 65'536;
/// A rung is finished once it has had so many games against itself, and against the rung below.
constexpr std::uint64_t rung_games = 64;
constexpr std::uint64_t gain_games = 24;

double seconds_since(Budget::Clock::time_point start) {
  return std::chrono::duration<double>(Budget::Clock::now() - start).count();
}

int default_max_plies(const AnyGame& game, const State& root, const Budget& budget) {
  return std::max(200, 3 * RandomPlay(game, root, budget).typical_plies);
}

class Ladder {
 public:
  Ladder(const AnyGame& game, const State& root, const BalanceSettings& settings, Budget budget)
      : settings_(settings),
        budget_(std::move(budget)),
        arena_{game, root, settings.seed,
               settings.max_plies ? *settings.max_plies : default_max_plies(game, root, budget_)},
        trainer_(game, root, settings.seed) {}

  Balance run() {
    Balance balance;
    try {
      climb();
      if (!settings_.ladder_only) look_closer(balance);
      play_on();
      balance.complete = !is_limited_;
    } catch (const Stopped&) {
      if (levels_.empty()) throw;
    }
    balance.seed = arena_.seed;
    balance.max_plies = arena_.max_plies;
    balance.ladder = rungs();
    static_cast<Judged&>(balance) = judge_ladder(balance.ladder);
    balance.trend = trend_of(balance.ladder);
    if (balance.doubt == Doubt::few_games) balance.settling = settling(balance.ladder);
    if (openings_) openings_->put_into(balance);
    return balance;
  }

 private:
  struct Level {
    Player player;
    Series self_play;
    std::optional<Series> gain{};
  };

  Level& top() { return levels_.back(); }

  void add_level(const Player& player) {
    budget_.report("playing " + player.name(), 0, 0);
    Level level{player, arena_.self_play(player)};
    level.self_play.extend(std::min(rung_games, settings_.games.value_or(rung_games)), budget_);
    if (!levels_.empty()) {
      level.gain = arena_.match(player, top().player);
      level.gain->extend(gain_games, budget_);
    }
    levels_.push_back(std::move(level));
  }

  void climb() {
    add_level({});
    const int last = settings_.effort.value_or(most_effort);
    for (int effort = std::min(effort_step, last);; effort = std::min(effort_step * effort, last)) {
      const auto started = Budget::Clock::now();
      Player player{Player::Kind::strong, effort};
      player.train(trainer_, budget_);
      try {
        with_shortage_reported([&] { add_level(player); });
      } catch (const ResourceError&) {
        // A tree that does not fit ends the ladder, unless that rung was asked for.
        if (settings_.effort || levels_.size() == 1 || budget_.expired()) throw;
        is_limited_ = true;
        return;
      }
      if (effort == last) return;
      if (settings_.effort) continue;
      if (sees_the_end(player)) return;
      is_limited_ = !has_time_to_climb(seconds_since(started));
      if (is_limited_) return;
    }
  }

  /// Then no stronger player would do better.
  bool sees_the_end(const Player& player) const {
    Random random(arena_.seed);
    return player.trained->choose(arena_.root, player.effort, random, budget_).saw_the_end;
  }

  /// A higher rung is worth having only with enough games for a verdict.
  bool has_time_to_climb(double seconds_of_the_rung) {
    const Series& games = top().self_play;
    const double edge = std::max(std::abs(games.advantage().estimate), 0.18);
    const double wanted =
        settings_.games ? static_cast<double>(*settings_.games) : 14 / edge / edge;
    const auto played = static_cast<double>(games.played());
    const double further = std::max(wanted - played, 0.0) * games.seconds() / played;
    return effort_step * (seconds_of_the_rung + further) <
           0.75 * budget_.seconds_left().value_or(HUGE_VAL);
  }

  /// So many rungs below the top, but never the random player.
  const Player& quicker_player(std::size_t rungs) const {
    return levels_[levels_.size() > rungs + 1 ? levels_.size() - 1 - rungs : levels_.size() - 1]
        .player;
  }

  void look_closer(Balance& balance) {
    constexpr std::size_t few_moves = 8;
    constexpr std::size_t many_moves = 16;
    budget_.report("trying openings and simple strategies", 0, 0);
    const std::size_t moves = named_moves(arena_.game, arena_.root).size();
    const std::size_t rungs_down = moves > many_moves && levels_.size() > 3 ? 2
                                   : moves > few_moves                      ? 1
                                                                            : 0;
    openings_.emplace(arena_, quicker_player(rungs_down));
    opening_games_ = rungs_down == 0 ? 1 : effort_step;
    openings_->extend(opening_games_ * rung_games / 2 / openings_->count() + 1, budget_);
    balance.unused = unused_in(arena_, top().self_play.first_games(), budget_);
    try_simple_strategies(arena_, quicker_player(1), budget_, balance.simple_strategies);
  }

  /// Rounds that narrow every interval. The verdict's gets most of the time until it is clear.
  void play_on() {
    constexpr std::uint64_t round_games = 32;
    const std::uint64_t games =
        settings_.games.value_or(is_limited_ ? UINT64_MAX : BalanceSettings::default_games);
    while (top().self_play.played() < games) {
      Series& self_play = top().self_play;
      budget_.report("playing " + top().player.name(), self_play.played(), 0);
      self_play.extend(std::min(round_games, games - self_play.played()), budget_);
      const std::uint64_t others = judge_ladder(rungs()).doubt == Doubt::few_games ? 8 : 32;
      if (openings_)
        openings_->extend((opening_games_ * others - 1) / openings_->count() + 1, budget_);
      for (Level& level : levels_) {
        if (&level != &top()) level.self_play.extend(others, budget_);
        if (level.gain) level.gain->extend(&level == &top() ? others / 4 : others / 2, budget_);
      }
    }
  }

  std::vector<Rung> rungs() const {
    std::vector<Rung> ladder;
    for (const auto& [player, games, gain] : levels_) {
      Rung& rung = ladder.emplace_back(Rung{player.name(), player.effort, games.played(),
                                            games.advantage(), games.draws(), games.cut_off()});
      if (!games.lengths().empty()) {
        rung.length = running_estimate(games.lengths(), 0, arena_.max_plies);
        rung.shortest = static_cast<int>(games.lengths().begin()->first);
      }
      rung.endings = games.endings();
      if (gain) rung.gain = gain->advantage();
    }
    return ladder;
  }

  std::optional<Balance::Settling> settling(std::vector<Rung> ladder) {
    constexpr std::uint64_t most_times = 1024;
    // The share of a run's time that its strongest player's own games take.
    constexpr double share = 0.6;
    const Series& games = top().self_play;
    for (std::uint64_t times = 2; times <= most_times; times *= 2) {
      Histogram results = games.results();
      for (auto& [result, count] : results) count *= times;
      ladder.back().advantage = running_estimate(results, -1, 1);
      if (judge_ladder(ladder).verdict == Favour::unclear) continue;
      return Balance::Settling{
          times * games.played(),
          seconds_since(started_) + static_cast<double>(times - 1) * games.seconds() / share};
    }
    return std::nullopt;
  }

  Budget::Clock::time_point started_ = Budget::Clock::now();
  const BalanceSettings& settings_;
  Budget budget_;
  Arena arena_;
  Trainer trainer_;
  std::deque<Level> levels_;
  /// Time or memory has ended the ladder.
  bool is_limited_ = false;
  std::optional<Openings> openings_;
  /// So many games from the openings cost no more than one game of the top rung.
  std::uint64_t opening_games_ = 1;
};

}  // namespace

Balance estimate_balance(const AnyGame& game, const State& root, const BalanceSettings& settings,
                         const Budget& budget) {
  return Ladder(game, root, settings, budget).run();
}

Recommendation recommend(const AnyGame& game, const State& root,
                         const std::vector<std::string>& candidates, const Budget& budget) {
  constexpr int trained_for = 200;
  constexpr int effort_for_the_move = 10'000;
  constexpr int effort_in_games = 16;
  constexpr std::uint64_t games = 200;
  const Arena arena{game, root, 1, default_max_plies(game, root, budget)};
  Trainer trainer(game, root, arena.seed);
  Player player{Player::Kind::strong, trained_for};
  player.train_within(trainer, budget.share(0.5));
  if (!player.trained) throw Budget::time_up();

  std::vector<Successor> moves;
  game.successors(root, moves);
  std::vector<std::size_t> allowed;
  for (std::size_t move = 0; move < moves.size(); ++move) {
    if (std::ranges::count(candidates, game.move_name(root, moves[move].move)) > 0)
      allowed.push_back(move);
  }
  Random random(arena.seed);
  const std::size_t move =
      player.trained->choose(root, effort_for_the_move, random, budget.share(0.5), allowed).move;

  player.effort = effort_in_games;
  Series series([&](std::uint64_t number, const Budget& share) {
    return arena.play_opening(move, player, number, share);
  });
  try {
    series.extend(games, budget);
  } catch (const ResourceError&) {
    // Ignored: the games that were finished are counted.
  }
  return {game.move_name(root, moves[move].move),
          series.played() > 0 ? std::optional(series.advantage()) : std::nullopt};
}

}  // namespace solve
