#include "tools/results/playtest_result.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "solver/analysis/playtests/games.hpp"
#include "solver/retrograde/hashed/size_sample.hpp"
#include "solver/text.hpp"

namespace solve::tools {
namespace {

constexpr std::int64_t most_games = 10'000'000;
constexpr std::int64_t most_plies = 100'000;
constexpr const char* usual_player = "strong:4";
constexpr const char* player_of_small_games = "perfect:0.1";

/// A small game is solved in less time than a network takes to learn it. The choice depends on the
/// game alone, so that one seed gives one result.
const char* default_player(const PlayedGame& game, const State& root, const Budget& budget) {
  constexpr double few_keys = 200'000;
  if (game.with_chance() != nullptr) return usual_player;
  const SizeSample size = sample_size(*game.without_chance(), root, SampleEffort::quick, budget);
  return size.high && size.keys <= few_keys ? player_of_small_games : usual_player;
}

}  // namespace

Match match_from(const Arguments& arguments) {
  std::vector<std::string> names = arguments.list("players");
  if (names.empty()) names = {"random"};
  if (names.size() > 2) throw InputError("--players takes one player for both seats, or two");
  Match match;
  match.players = {Player::named(names.front()), Player::named(names.back())};
  match.stronger = match.players[0];
  match.weaker = match.players[1];
  const std::optional<std::string> baseline = arguments.text("baseline");
  if (baseline && lower_case(trimmed(*baseline)) == "none") {
    match.with_gain = false;
  } else if (baseline) {
    match.weaker = Player::named(*baseline);
  } else if (match.stronger.name() == match.weaker.name()) {
    if (match.weaker.kind == Player::Kind::random) match.stronger = Player::named("search:2");
    match.weaker = Player();
  }
  match.games = arguments.integer("games", 1, most_games).value_or(match.games);
  match.seed = arguments.integer("seed", 0, INT64_MAX).value_or(match.seed);
  match.max_plies =
      static_cast<int>(arguments.integer("max-plies", 1, most_plies).value_or(match.max_plies));
  return match;
}

Match match_for(const PlayedGame& game, const State& root, Arguments arguments,
                const Budget& budget) {
  if (!arguments.has("players"))
    arguments.add({"players", "A,B", ""}, default_player(game, root, budget));
  Match match = match_from(arguments);
  if (!arguments.has("max-plies")) match.max_plies = usual_max_plies(game);
  if (game.with_chance() != nullptr && needs_a_table(match))
    throw InputError("a game with chance has no perfect player in playtests; use strong:N");
  return match;
}

Flags playtest_flags() {
  const Match defaults;
  return {
      {"players", "A,B",
       with_default(
           "the first and the second player, or one for both: random, search:DEPTH, mcts:PLAYOUTS, "
           "strong:EFFORT, perfect or perfect:SLIP",
           fmt::format("{}, or {} in a small game", usual_player, player_of_small_games))},
      {"baseline", "PLAYER",
       "whom the first player's gain is measured against, or none to skip that match (default: "
       "the second player, or random if they are the same)"},
      {"games", "N", with_default("games to play", defaults.games)},
      {"seed", "N", with_default("one seed gives one result, at any thread count", defaults.seed)},
      {"max-plies", "N",
       "cut a game off after this many plies (default: 200, or 2000 with chance)"}};
}

bool needs_a_table(const Match& match) {
  return std::ranges::count(std::array{match.players[0], match.players[1], match.weaker},
                            Player::Kind::perfect, &Player::kind) > 0;
}

Lease lease_for(const Study& study, const Match& match, const Budget& budget) {
  const bool solves = needs_a_table(match);
  return study.solver().lease(
      study.root(), budget,
      {.solve = solves ? FullSolve::always : FullSolve::never, .margins = solves});
}

MatchResult playtest_result(const Study& study, const Match& match, const Budget& budget,
                            const OnGame& on_game) {
  const Lease lease = lease_for(study, match, budget);
  const BestPlay best = lease.play();
  return playtest_result(study.game(), &best, study.root(), match, lease.budget, on_game);
}

MatchResult playtest_result(const PlayedGame& game, const BestPlay* best, const State& root,
                            const Match& match, const Budget& budget, const OnGame& on_game) {
  const Match trained = with_training(game, root, match, budget);
  return {game, root, trained, playtest(game, best, root, trained, budget, on_game)};
}

Playtester playtester_of(const GameEntry& entry) {
  if (entry.playtester.run || !is_two_player(entry)) return entry.playtester;
  return {playtest_flags(), playtest_figures(),
          [&entry](const Rules& rules, const Arguments& arguments, const Budget& budget) {
            const Study study(entry, rules, arguments, budget);
            const Match match = match_for(study.game(), study.root(), arguments, budget);
            return playtest_result(study, match, budget).played;
          },
          match_from};
}

}  // namespace solve::tools
