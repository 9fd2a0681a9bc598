#include "tools/results/playtest_result.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "solver/analysis/playtest.hpp"
#include "solver/text.hpp"
#include "tools/views/json.hpp"
#include "tools/views/text_view.hpp"

namespace solve::tools {
namespace {

constexpr std::int64_t most_games = 10'000'000;
constexpr std::int64_t most_plies = 100'000;
constexpr const char* default_player = "search:2";

Match match_from(const Arguments& arguments) {
  std::vector<std::string> names = arguments.list("players");
  if (names.empty()) names = {default_player};
  if (names.size() > 2) throw InputError("--players takes one player for both seats, or two");
  Match match;
  match.players = {Player::named(names.front()), Player::named(names.back())};
  match.stronger = match.players[0];
  match.weaker = match.players[1];
  if (const auto baseline = arguments.text("baseline")) {
    match.weaker = Player::named(*baseline);
  } else if (match.stronger.name() == match.weaker.name()) {
    if (match.weaker.kind == Player::Kind::random) match.stronger = Player::named(default_player);
    match.weaker = Player();
  }
  match.games = arguments.integer("games", 1, most_games).value_or(match.games);
  match.seed = arguments.integer("seed", 0, INT64_MAX).value_or(match.seed);
  match.max_plies =
      static_cast<int>(arguments.integer("max-plies", 1, most_plies).value_or(match.max_plies));
  return match;
}

PlaytestResult play(Study& study, const Match& match) {
  const bool needs_table =
      std::ranges::count(std::array{match.players[0], match.players[1], match.weaker},
                         Player::Kind::perfect, &Player::kind) > 0;
  const Table* table = needs_table ? &study.table(study.root()) : nullptr;
  return playtest(study.game(), table, study.root(), match, study.budget());
}

Json estimates_json(const NamedEstimates& estimates) {
  Json json = Json::object();
  for (const auto& [name, estimate] : estimates) json[name] = estimate_json(estimate);
  return json;
}

}  // namespace

Flags playtest_flags() {
  const Match defaults;
  return {
      {"players", "A,B",
       with_default(
           "the first and the second player, or one for both: random, search:DEPTH, mcts:PLAYOUTS, "
           "perfect or perfect:SLIP",
           default_player)},
      {"baseline", "PLAYER",
       "whom the first player's gain is measured against (default: the second player, or "
       "random if they are the same)"},
      {"games", "N", with_default("games to play", defaults.games)},
      {"seed", "N", with_default("one seed gives one result, at any thread count", defaults.seed)},
      {"max-plies", "N", with_default("cut a game off after this many plies", defaults.max_plies)}};
}

Json playtest_result(Study& study, const Arguments& arguments) {
  const Match match = match_from(arguments);
  const PlaytestResult played = play(study, match);
  Json result = new_result(study.game().info(), study.game().rules());
  put_engine(result, "playtest");
  result["position"] = study.game().format(study.root());
  result["players"] = {match.players[0].name(), match.players[1].name()};
  result["gain_players"] = {match.stronger.name(), match.weaker.name()};
  result["games"] = match.games;
  result["seed"] = count_json(match.seed);
  result["max_plies"] = match.max_plies;
  result["estimates"] = estimates_json(played.figures);
  result["endings"] = estimates_json(played.endings);
  return result;
}

std::string playtest_text(const Json& result) {
  const Json& estimates = result["estimates"];
  std::vector<Row> rows;
  const auto add = [&](const char* name, const std::string& label, bool is_share = true) {
    if (!estimates.contains(name)) return;
    rows.push_back({label, estimate_text(estimates[name], is_share),
                    "of " + scalar_text(estimates[name]["samples"])});
  };
  add("first_wins", fmt::format("first player ({}) wins", scalar_text(result["players"][0])));
  add("second_wins", fmt::format("second player ({}) wins", scalar_text(result["players"][1])));
  add("draws", "drawn by the rules");
  add("cut_off", fmt::format("cut off after {} plies", scalar_text(result["max_plies"])));
  add("advantage", "first player's wins less losses");
  add("length", "plies in a finished game", false);
  for (const auto& [ending, share] : result["endings"].items()) {
    rows.push_back(
        {"ended by: " + ending, estimate_text(share, true), "of " + scalar_text(share["samples"])});
  }
  add("gain", fmt::format("{} against {}, wins less losses", scalar_text(result["gain_players"][0]),
                          scalar_text(result["gain_players"][1])));
  return wrapped(fmt::format("Estimates, not proofs: {} from seed {}, with 95% intervals.",
                             counted(result["games"], "game"), scalar_text(result["seed"]))) +
         '\n' + text_table(rows) + '\n' + rules_text(result);
}

Playtester playtester_of(const GameEntry& entry) {
  if (entry.playtester.run || !is_two_player(entry)) return entry.playtester;
  return {playtest_flags(), playtest_figures(),
          [&entry](const Rules& rules, const Arguments& arguments, const Budget& budget) {
            Study study(entry, rules, arguments, budget);
            return play(study, match_from(arguments)).figures;
          },
          match_from};
}

}  // namespace solve::tools
