#include <fmt/format.h>

#include "solver/text.hpp"
#include "tools/cli/request.hpp"
#include "tools/format/json.hpp"
#include "tools/odds/odds_study.hpp"
#include "tools/play/playable.hpp"
#include "tools/views/game_records.hpp"
#include "tools/views/views.hpp"

namespace solve::tools {
namespace {

using PlayMatch = std::function<MatchResult(const Match&, const OnGame&)>;

Exit answer_with_match(Request& request, const PlayedGame& game, const State& root,
                       const PlayMatch& play) {
  const Arguments& arguments = request.arguments();
  const Match match = match_for(game, root, arguments, request.budget());
  std::optional<GameRecords> records;
  OnGame on_game;
  if (const auto path = arguments.text("records")) {
    records.emplace(*path, game, root,
                    std::array{match.players[0].name(), match.players[1].name()});
    on_game = [&](const Played& played) { records->add(played); };
  }
  const MatchResult result = play(match, on_game);
  request.answer(playtest_json(result), [&] { return playtest_text(result); },
                 {{".csv", [&] { return playtest_csv(result); }}});
  if (records) records->finish();
  if (!result.played.complete) {
    throw stopped_after(
        fmt::format("{} of {}", grouped(result.played.games), counted(result.match.games, "game")));
  }
  return Exit::answered;
}

Exit play_matches(Request& request) {
  const Arguments& arguments = request.arguments();
  const bool solves = needs_a_table(match_from(arguments)) || arguments.has("save");
  if (!is_two_player(request.game())) {
    const OddsQuestion question = question_for_two(request, request.rules(), "playtest");
    const PlayedGame game(*question.game);
    return answer_with_match(
        request, game, question.root, [&](const Match& match, const OnGame& on_game) {
          return playtest_result(game, nullptr, question.root, match, request.budget(), on_game);
        });
  }
  for (const std::string flag : {"engine", "storage"}) {
    if (arguments.has(flag) && !solves) {
      throw InputError("--" + flag + " has no effect without a perfect player or --save");
    }
  }
  const Study study(request);
  return answer_with_match(request, study.game(), study.root(),
                           [&](const Match& match, const OnGame& on_game) {
                             if (solves) study.lease({FullSolve::always});
                             return playtest_result(study, match, study.budget(), on_game);
                           });
}

Flags flags_of_playtests(const GameEntry& game) {
  Flags flags = playtest_flags();
  // A game with dice may well have an option such as --players.
  for (Flag& flag : flags) flag.yields = !is_two_player(game);
  flags.push_back({.name = "records",
                   .value = "FILE",
                   .help = "write each game's moves, result and score, as .csv or .json",
                   .writes = true,
                   .yields = true});
  return flags + position_flags() + (is_two_player(game) ? table_flags() : Flags());
}

}  // namespace

Action playtest_action() {
  return {
      .name = "playtest",
      .summary = "seeded matches between players of stated strength, as estimates",
      .order = 40,
      .examples = {"solve GAME playtest --games 2000 --seed 1",
                   "solve GAME playtest --players strong:200 --baseline none --records games.csv"},
      .applies = is_playable,
      .game_flags = flags_of_playtests,
      .run = play_matches,
      .formats = {".csv"}};
}

}  // namespace solve::tools
