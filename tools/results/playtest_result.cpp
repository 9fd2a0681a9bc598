#include "tools/results/playtest_result.hpp"

#include <algorithm>

#include "solver/text.hpp"

namespace solve::tools {
namespace {

constexpr std::int64_t most_games = 10'000'000;
constexpr std::int64_t most_plies = 100'000;
constexpr const char* default_player = "strong:32";

}  // namespace

Match match_from(const Arguments& arguments) {
  std::vector<std::string> names = arguments.list("players");
  if (names.empty()) names = {default_player};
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

Flags playtest_flags() {
  const Match defaults;
  return {
      {"players", "A,B",
       with_default(
           "the first and the second player, or one for both: random, search:DEPTH, mcts:PLAYOUTS, "
           "strong:EFFORT, perfect or perfect:SLIP",
           default_player)},
      {"baseline", "PLAYER",
       "whom the first player's gain is measured against, or none to skip that match (default: "
       "the second player, or random if they are the same)"},
      {"games", "N", with_default("games to play", defaults.games)},
      {"seed", "N", with_default("one seed gives one result, at any thread count", defaults.seed)},
      {"max-plies", "N", with_default("cut a game off after this many plies", defaults.max_plies)}};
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
  const Match trained = with_training(study.game(), study.root(), match, lease.budget);
  return {study.game(), study.root(), trained,
          playtest(study.game(), &best, study.root(), trained, lease.budget, on_game)};
}

Playtester playtester_of(const GameEntry& entry) {
  if (entry.playtester.run || !is_two_player(entry)) return entry.playtester;
  return {playtest_flags(), playtest_figures(),
          [&entry](const Rules& rules, const Arguments& arguments, const Budget& budget) {
            const Study study(entry, rules, arguments, budget);
            return playtest_result(study, match_from(arguments), budget).played;
          },
          match_from};
}

}  // namespace solve::tools
