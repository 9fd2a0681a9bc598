#include "solver/analysis/balance/balance.hpp"

#include <algorithm>
#include <deque>
#include <ranges>

#include "solver/analysis/balance/arena.hpp"
#include "solver/analysis/strong/learned_value.hpp"
#include "solver/base/memory.hpp"

namespace solve {
namespace {

/// Each rung has this many times the effort of the one below.
constexpr int effort_step = 4;
constexpr double least_step = 2;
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
    if (top().openings) put_openings(balance);
    return balance;
  }

 private:
  struct Level {
    Player player;
    Series self_play;
    std::optional<Series> gain{};
    bool is_flawless = false;
    std::optional<Openings> openings{};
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
    // Where the rules are slow, the time may allow only the least training.
    const int first = settings_.effort ? std::min(effort_step, last) : 1;
    double step = effort_step;
    for (int effort = first;; effort = std::min(static_cast<int>(step * effort), last)) {
      const auto started = Budget::Clock::now();
      Player player{Player::Kind::strong, effort};
      player.train(trainer_, budget_);
      training_seconds_ += seconds_since(started);
      try {
        with_shortage_reported([&] { add_level(player); });
      } catch (const ResourceError&) {
        // A tree that does not fit ends the ladder, unless that rung was asked for.
        if (settings_.effort || levels_.size() == 1 || budget_.expired()) throw;
        is_limited_ = true;
        return;
      }
      budget_ = budget_.without(strong_player_bytes);
      top().is_flawless = is_flawless(player);
      if (effort == last) return;
      if (settings_.effort) continue;
      if (top().is_flawless) return;
      // A last, smaller step may fit where a whole one does not.
      const double room = room_to_climb();
      is_limited_ = room < least_step || step < effort_step;
      if (is_limited_) return;
      step = std::min<double>(room, effort_step);
    }
  }

  bool is_flawless(const Player& player) const {
    if (arena_.game.with_chance() != nullptr) return !player.trained->sample->has_choices;
    Random random(arena_.seed);
    return player.trained->choose(arena_.root, player.effort, random, budget_).saw_the_end;
  }

  /// How many times the effort the next rung may have, and still play enough games for a verdict.
  /// Stronger networks differ less, which more games cannot make up for, so training gets the most.
  double room_to_climb() {
    constexpr double share_of_the_time = 0.75;
    const Series& games = top().self_play;
    const double wanted = static_cast<double>(settings_.games.value_or(400) + gain_games);
    const double playing = wanted * games.seconds() / static_cast<double>(games.played());
    // The next rung's training goes on from this one's.
    return (share_of_the_time * budget_.seconds_left().value_or(HUGE_VAL) + training_seconds_) /
           (training_seconds_ + playing);
  }

  /// The same networks, with a search that is so many times shorter.
  static Player quicker(Player player, int times) {
    if (!player.trained) return player;
    auto hasty = std::make_shared<StrongPlayer>(*player.trained);
    hasty->haste = times;
    player.trained = std::move(hasty);
    return player;
  }

  /// Shares about so many games among the openings. Where a rung cannot tell them apart, the one
  /// below tries too: a network answers best the openings that it likes, which can hide their
  /// worth.
  void play_openings(std::uint64_t games) {
    constexpr std::uint64_t random_games_for_a_strong_one = 16;
    for (Level& level : std::views::reverse(levels_)) {
      Openings& openings = level.openings.value();
      const std::uint64_t each = (games - 1) / openings.count() + 1;
      openings.extend(level.player.trained ? each : random_games_for_a_strong_one * each, budget_);
      if (openings.count() == 1 || level.is_flawless || openings.surely_differ()) return;
    }
  }

  void put_openings(Balance& balance) {
    const Level* chosen = &top();
    for (const Level& level : levels_) {
      if (!top().is_flawless && level.openings.value().surely_differ()) chosen = &level;
    }
    balance.openings = chosen->openings.value().ranked();
    balance.openings_player = chosen->player.name();
    balance.swap = top().openings.value().swap();
  }

  void look_closer(Balance& balance) {
    constexpr std::size_t few_moves = 8;
    budget_.report("trying openings and simple strategies", 0, 0);
    const bool has_chance = arena_.game.with_chance() != nullptr;
    if (has_chance) {
      against_random_ = arena_.match({}, top().player);
      against_random_->extend(rung_games, budget_);
    }
    std::vector<Successor> first_moves;
    if (is_throw(arena_.game, arena_.game.moves(arena_.root, first_moves))) return;
    const int haste = first_moves.size() > few_moves ? 4 * effort_step : effort_step;
    for (Level& level : levels_) level.openings.emplace(arena_, quicker(level.player, haste));
    play_openings(2 * rung_games + 1);
    if (has_chance) return;
    balance.unused = unused_in(arena_, top().self_play.first_games(), budget_);
    try_simple_strategies(arena_, quicker(top().player, effort_step), budget_,
                          balance.simple_strategies);
  }

  /// Rounds that narrow every interval. The verdict's gets most of the time until it is clear.
  void play_on() {
    constexpr std::uint64_t round_games = 32;
    constexpr std::uint64_t games_to_show_even = 4000;
    const std::uint64_t games =
        settings_.games.value_or(is_limited_        ? UINT64_MAX
                                 : settings_.effort ? BalanceSettings::default_games
                                                    : games_to_show_even);
    while (top().self_play.played() < games) {
      Series& self_play = top().self_play;
      budget_.report("playing " + top().player.name(), self_play.played(), 0);
      self_play.extend(std::min(round_games, games - self_play.played()), budget_);
      const std::uint64_t others = judge_ladder(rungs()).doubt == Doubt::few_games ? 12 : 32;
      if (top().openings) play_openings(effort_step * others);
      if (against_random_) against_random_->extend(others / 2, budget_);
      for (Level& level : levels_) {
        if (&level != &top()) level.self_play.extend(others, budget_);
        // Far below the top, games cost little, and many are needed to show a small gain.
        const bool is_cheap =
            effort_step * effort_step * level.player.effort <= top().player.effort;
        const std::uint64_t matches = is_cheap ? 2 * others : others / 2;
        if (level.gain) level.gain->extend(&level == &top() ? others / 4 : matches, budget_);
      }
    }
  }

  std::vector<Rung> rungs() const {
    std::vector<Rung> ladder;
    for (const auto& [player, games, gain, is_flawless, openings] : levels_) {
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
  double training_seconds_ = 0;
  /// Time or memory has ended the ladder.
  bool is_limited_ = false;
  /// In a game with chance: the random player against the top rung.
  std::optional<Series> against_random_;
};

}  // namespace

Balance estimate_balance(const PlayedGame& game, const State& root, const BalanceSettings& settings,
                         const Budget& budget) {
  return Ladder(game, root, settings, budget).run();
}

Recommendation recommend(const AnyGame& game, const State& root,
                         const std::vector<std::string>& candidates, const Budget& budget) {
  constexpr int most_training = 64;
  constexpr int effort_for_a_vote = 2000;
  constexpr int effort_in_games = 16;
  constexpr std::uint64_t games = 200;
  const Arena arena{game, root, 1, default_max_plies(game, root, budget)};
  Trainer trainer(game, root, arena.seed, networks_for_estimates);
  const Budget left = trainer.budget_for_games(budget);
  // In steps, so that a stop finds all the networks equally far on.
  const Budget for_training = left.share(0.5);
  Player player{Player::Kind::strong, 1};
  while (player.train_within(trainer, for_training) && player.effort < most_training)
    player.effort *= effort_step;
  if (!player.trained) throw Budget::time_up();

  std::vector<Successor> moves;
  game.successors(root, moves);
  std::vector<std::size_t> allowed;
  for (std::size_t move = 0; move < moves.size(); ++move) {
    if (std::ranges::count(candidates, game.move_name(root, moves[move].move)) > 0)
      allowed.push_back(move);
  }
  Random random(arena.seed);
  std::vector<int> votes(moves.size());
  for (int network = 0; network < networks_for_estimates; ++network) {
    const Budget own = left.share(1.0 / (2 * networks_for_estimates - network));
    ++votes[player.trained->with_network(network)
                .choose(root, effort_for_a_vote, random, own, allowed)
                .move];
  }
  const std::size_t move = std::ranges::max_element(votes) - votes.begin();

  player.effort = effort_in_games;
  Series series = arena.series([&](std::uint64_t number, const Budget& share) {
    return arena.play_opening(move, player, number, share);
  });
  try {
    series.extend(games, left);
  } catch (const ResourceError&) {
    // Ignored: the games that were finished are counted.
  }
  return {game.move_name(root, moves[move].move),
          series.played() > 0 ? std::optional(series.tally().advantage()) : std::nullopt};
}

}  // namespace solve
