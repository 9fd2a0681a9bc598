#include "solver/analysis/balance/balance.hpp"

#include <algorithm>
#include <deque>

#include "solver/analysis/balance/arena.hpp"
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

int default_max_plies(const PlayedGame& game, const State& root, const Budget& budget) {
  return std::max(usual_max_plies(game), 3 * RandomPlay(game, root, budget).typical_plies);
}

class Ladder {
 public:
  Ladder(const PlayedGame& game, const State& root, const BalanceSettings& settings, Budget budget)
      : settings_(settings),
        budget_(std::move(budget)),
        arena_{game, root, settings.seed,
               settings.max_plies ? *settings.max_plies : default_max_plies(game, root, budget_)},
        trainer_(game, root, settings.seed, networks_for_estimates) {
    budget_ = trainer_.budget_for_games(budget_);
  }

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
    if (balance.doubt == Doubt::few_games) forecast(balance);
    if (against_random_ && against_random_->played() > 0)
      balance.luck = {top().self_play.luckier_side().advantage(),
                      against_random_->tally().advantage()};
    if (openings_) openings_->put_into(balance);
    return balance;
  }

 private:
  struct Level {
    Player player;
    Series self_play;
    std::optional<Series> gain{};
    bool is_flawless = false;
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
    int step = effort_step;
    for (int effort = std::min(step, last);; effort = std::min(step * effort, last)) {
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
      top().is_flawless = is_flawless(player);
      if (effort == last) return;
      if (settings_.effort) continue;
      if (top().is_flawless) return;
      // A last, smaller step may fit where a whole one does not.
      const double room = room_to_climb(seconds_since(started));
      is_limited_ = room < 2 || step < effort_step;
      if (is_limited_) return;
      step = static_cast<int>(std::min<double>(room, effort_step));
    }
  }

  bool is_flawless(const Player& player) const {
    if (arena_.game.with_chance() != nullptr) return !player.trained->sample->has_choices;
    Random random(arena_.seed);
    return player.trained->choose(arena_.root, player.effort, random, budget_).saw_the_end;
  }

  /// How many times the effort the next rung may have, and still play enough games for a verdict.
  double room_to_climb(double seconds_of_the_rung) {
    const Series& games = top().self_play;
    const double edge = std::max(std::abs(games.tally().advantage().estimate), 0.18);
    const double wanted =
        settings_.games ? static_cast<double>(*settings_.games) : 14 / edge / edge;
    const auto played = static_cast<double>(games.played());
    const double further = std::max(wanted - played, 0.0) * games.seconds() / played;
    return 0.8 * budget_.seconds_left().value_or(HUGE_VAL) / (seconds_of_the_rung + further);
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
    const bool has_chance = arena_.game.with_chance() != nullptr;
    if (has_chance) {
      against_random_ = arena_.match({}, top().player);
      against_random_->extend(rung_games, budget_);
    }
    std::vector<Successor> first_moves;
    if (is_throw(arena_.game, arena_.game.moves(arena_.root, first_moves))) return;
    const std::size_t moves = first_moves.size();
    const std::size_t rungs_down = moves > many_moves && levels_.size() > 3 ? 2
                                   : moves > few_moves                      ? 1
                                                                            : 0;
    openings_.emplace(arena_, quicker_player(rungs_down));
    opening_games_ = rungs_down == 0 ? 1 : effort_step;
    openings_->extend(opening_games_ * rung_games / 2 / openings_->count() + 1, budget_);
    if (has_chance) return;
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
      if (against_random_) against_random_->extend(others / 2, budget_);
      for (Level& level : levels_) {
        if (&level != &top()) level.self_play.extend(others, budget_);
        if (level.gain) level.gain->extend(&level == &top() ? others / 4 : others / 2, budget_);
      }
    }
  }

  std::vector<Rung> rungs() const {
    std::vector<Rung> ladder;
    for (const auto& [player, games, gain, is_flawless] : levels_) {
      const Tally& tally = games.tally();
      Rung& rung =
          ladder.emplace_back(Rung{player.name(), player.effort, games.played(), tally.advantage(),
                                   tally.share(Value::draw), tally.share(std::nullopt)});
      rung.shortest = tally.shortest();
      if (rung.shortest) rung.length = tally.length(arena_.max_plies);
      rung.endings = tally.endings();
      if (gain) rung.gain = gain->tally().advantage();
      rung.is_flawless = is_flawless;
    }
    return ladder;
  }

  /// Says how many games would settle the verdict, or else what more games would leave in doubt.
  void forecast(Balance& balance) {
    constexpr std::uint64_t most_times = 256;
    // The share of a run's time that its strongest player's own games take.
    constexpr double share = 0.6;
    const Series& games = top().self_play;
    std::vector<Rung> ladder = balance.ladder;
    for (std::uint64_t times = 2; times <= most_times; times *= 2) {
      ladder.back().advantage = games.tally().advantage_after(times);
      if (judge_ladder(ladder).verdict == Favour::unclear) continue;
      balance.settling = {
          times * games.played(),
          seconds_since(started_) + static_cast<double>(times - 1) * games.seconds() / share};
      return;
    }
    const Doubt doubt = judge_ladder(ladder).doubt;
    balance.doubt = doubt == Doubt::few_games ? Doubt::players_disagree : doubt;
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
  /// In a game with chance: the random player against the top rung.
  std::optional<Series> against_random_;
  /// So many games from the openings cost no more than one game of the top rung.
  std::uint64_t opening_games_ = 1;
};

}  // namespace

Balance estimate_balance(const PlayedGame& game, const State& root, const BalanceSettings& settings,
                         const Budget& budget) {
  return Ladder(game, root, settings, budget).run();
}

Recommendation recommend(const AnyGame& game, const State& root,
                         const std::vector<std::string>& candidates, const Budget& budget) {
  constexpr int trained_for = 32;
  constexpr int effort_for_the_move = 10'000;
  constexpr int effort_in_games = 16;
  constexpr std::uint64_t games = 200;
  const Arena arena{game, root, 1, default_max_plies(game, root, budget)};
  Trainer trainer(game, root, arena.seed, networks_for_estimates);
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
  Series series = arena.series([&](std::uint64_t number, const Budget& share) {
    return arena.play_opening(move, player, number, share);
  });
  try {
    series.extend(games, budget);
  } catch (const ResourceError&) {
    // Ignored: the games that were finished are counted.
  }
  return {game.move_name(root, moves[move].move),
          series.played() > 0 ? std::optional(series.tally().advantage()) : std::nullopt};
}

}  // namespace solve
