#include <algorithm>

#include "solver/analysis/players/players.hpp"
#include "solver/base/memory.hpp"
#include "tools/claims/judgement.hpp"
#include "tools/input/document.hpp"
#include "tools/odds/odds_study.hpp"
#include "tools/report/page.hpp"
#include "tools/report/report_result.hpp"
#include "tools/results/playtest_result.hpp"

namespace solve::tools {
namespace {

/// Exact measures walk every real position. Past this they would take longer than the solve.
constexpr std::uint64_t most_measured_bytes = 128 << 20;
/// Under --time, the rest is for measures and playtests.
constexpr double share_for_proofs = 0.75;
constexpr const char* default_games = "200";
/// Without --time, for a playtest that no flag asked for.
constexpr double seconds_for_a_playtest = 5;
constexpr int longest_sample_game = 80;
constexpr std::uint64_t most_playable_bytes = 512 << 20;
/// A strategy of more positions than this memory holds has too many moves for the page.
constexpr std::uint64_t most_strategy_bytes = 16 << 20;
constexpr double seconds_a_searched_part = 20;

Measurements every_measure(const Study& study) {
  const Budget budget =
      study.budget().portion(1, study.solver().held_bytes() + most_measured_bytes);
  Measurer measurer(study.solver(), study.root(), study.question(), budget);
  MeasureChoice choice({"all"}, {0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5});
  // The report has the openings as its scored moves.
  std::erase(choice.measures, &measure_named("openings"));
  return choice.take(measurer);
}

std::vector<NamedMove> sample_game(const Study& study, const Match& match) {
  const AnyGame& game = study.game();
  const Lease lease = lease_for(study, match, study.budget());
  const BestPlay best = lease.play();
  Random random(match.seed);
  std::vector<NamedMove> line;
  std::vector<Successor> moves;
  State state = study.root();
  int seat = 0;
  while (std::ssize(line) < longest_sample_game && !game.result(state)) {
    game.successors(state, moves);
    const Player& player = match.players[seat];
    const Successor& move = moves[player.choose(game, &best, state, moves, random, lease.budget)];
    line.push_back({game.move_name(state, move.move), move.next, move.turn});
    state = move.next;
    if (move.turn == Turn::passes) seat = 1 - seat;
  }
  return line;
}

bool asks_for_playtests(const Arguments& arguments) {
  return std::ranges::any_of(playtest_flags(),
                             [&](const Flag& flag) { return arguments.has(flag.name); });
}

void add_playtest(const Study& study, Arguments arguments, ReportResult& result) {
  // The rest of --time is for the sample game.
  Budget budget = study.budget().share(0.9);
  if (!budget.deadline && !asks_for_playtests(arguments))
    budget = budget.within(seconds_for_a_playtest);
  if (!arguments.has("games")) arguments.add({"games", "N", ""}, default_games);
  const Match match = match_for(study.game(), study.root(), arguments, budget);
  result.playtest.emplace(playtest_result(study, match, budget));
  if (result.proved.answer.line.empty())
    result.sample_game = sample_game(study, result.playtest->match);
}

/// It leaves some of --time for the playtest.
void add_balance(const Study& study, const Arguments& arguments, ReportResult& result) {
  BalanceSettings settings = balance_settings(arguments);
  // Without --effort, --games is the playtest's alone.
  if (!settings.effort) settings.games.reset();
  Budget budget = study.budget().share(0.75);
  if (!budget.deadline && !settings.effort) budget = budget.within(seconds_for_a_verdict);
  result.balance.emplace(balance_result(study, settings, budget));
}

/// A part that runs out of time or memory must not cost the reader what is already proved.
void add_if_affordable(const char* part, ReportResult& result, const std::function<void()>& add) {
  try {
    with_shortage_reported(add);
  } catch (const Stopped&) {
    result.left_out.emplace_back(part, ReportResult::Shortage::time);
  } catch (const ResourceError&) {
    result.left_out.emplace_back(part, ReportResult::Shortage::size);
  }
}

/// A table that fits the page, or else the strategy of the winner, or in a draw of the second seat.
void add_playable_game(const Study& study, const Budget& budget, ReportResult& result) {
  const AnyGame& game = study.game();
  const Answer& answer = result.proved.answer;
  std::optional<PlayableGraph> graph;
  if (answer.how.engine == Engine::retrograde) {
    const Lease lease =
        study.solver().lease(study.root(), budget, {.solve = FullSolve::always, .margins = true});
    graph = playable_table(game, lease.play(), study.root(), most_playable_links,
                           lease.budget.portion(0.5, most_playable_bytes));
  }
  if (!graph && !answer.haven) {
    const auto seat =
        answer.verdict.value() == Value::draw ? std::optional(Seat::second) : std::nullopt;
    const StrategyAnswer strategy =
        study.solver().strategy(study.root(), seat, budget, most_strategy_bytes);
    graph = playable_strategy(game, strategy, most_playable_links,
                              strategy.budget.portion(0.5, most_playable_bytes));
  }
  if (!graph) throw too_large_to_play();
  result.findings.keys["playable"] = playable_json(game, *graph, result.findings.gallery, budget);
}

/// The longest that the game has, up to three moves.
void add_puzzles(const Study& study, const Budget& budget, ReportResult& result) {
  for (int turns = 3; turns > 0 && !result.puzzles; --turns) {
    PuzzlesResult found = puzzles_result(study, {.turns = turns, .count = 3}, budget);
    if (!found.puzzles.found.empty()) result.puzzles.emplace(std::move(found));
  }
}

void add_ways_to_play(const Study& study, ReportResult& result) {
  const Verdict& verdict = result.proved.answer.verdict;
  // A record holds too little of a strategy for any of these.
  if (!verdict.value() || study.question().depth ||
      result.proved.answer.how.engine == Engine::record)
    return;
  const auto add = [&](const char* part, const std::function<void(const Budget&)>& work) {
    const bool has_table = result.proved.answer.how.engine == Engine::retrograde;
    const Budget budget = study.budget().share(0.5);
    add_if_affordable(part, result, [&] {
      work(has_table || budget.deadline ? budget : budget.within(seconds_a_searched_part));
    });
  };
  add("sheet",
      [&](const Budget& budget) { result.sheet.emplace(sheet_result(study, {}, budget)); });
  if (!result.proved.answer.haven)
    add("puzzles", [&](const Budget& budget) { add_puzzles(study, budget, result); });
  if (!result.findings.keys.contains("table")) {
    add("playable game", [&](const Budget& budget) { add_playable_game(study, budget, result); });
  }
}

ReportResult report_on(Study& study, const Arguments& arguments) {
  const Wanted wanted{.moves = true};
  ReportResult result{{.game = study.game(),
                       .position = study.root(),
                       .wanted = wanted,
                       .answer = study.solver().ask(study.root(), study.question(),
                                                    study.budget().share(share_for_proofs), wanted),
                       .with_counts = true}};
  const GameEntry& entry = study.entry();
  if (const Extension& extend = entry.report.extend ? entry.report.extend : entry.summary) {
    add_if_affordable("findings", result,
                      [&] { extend(study, result.proved.answer, result.findings); });
  }
  if (study.game().result(study.root())) return result;
  add_ways_to_play(study, result);
  std::optional<Measurements>& measures = result.proved.measures;
  if (study.lease({FullSolve::never}).table) {
    add_if_affordable("measures", result, [&] { measures = every_measure(study); });
  }
  // A search to a given depth is reproducible, and a verdict that depends on the clock is not.
  if (arguments.has("balance") ||
      (!result.proved.answer.verdict.value() && !study.question().depth)) {
    add_if_affordable("balance", result, [&] { add_balance(study, arguments, result); });
  }
  const bool knows_random_play =
      measures &&
      std::ranges::count(*measures, &measure_named("random_play"), &Measurement::measure) > 0;
  if (!knows_random_play || asks_for_playtests(arguments)) {
    add_if_affordable("playtest", result, [&] { add_playtest(study, arguments, result); });
  }
  return result;
}

Exit report(Request& request) {
  require_a_place_for_the_page(request);
  if (!is_two_player(request.game())) {
    answer_with_page(request, odds_report_json(request));
    return Exit::answered;
  }
  playtester_of(request.game()).check(request.arguments());
  balance_settings(request.arguments());
  std::optional<std::vector<Judgement>> own_claims;
  if (const auto path = request.arguments().text("claims")) {
    const auto claims = read_claims(Document::read(*path), request.catalog());
    // A bad position is refused before the claims take their time.
    static_cast<void>(Study(request));
    own_claims = judge_claims(claims, [&] { return request.fresh_budget(); });
  }
  Study study(request.game(), request.rules(), request.arguments(), request.fresh_budget());
  ReportResult result = report_on(study, request.arguments());
  result.own_claims = std::move(own_claims);
  answer_with_page(request, report_json(result));
  return Exit::answered;
}

Flags report_flags(const GameEntry& game) {
  if (!is_two_player(game)) return odds_flags();
  Flags flags = playtest_flags();
  std::ranges::find(flags, "games", &Flag::name)->help =
      with_default("games of the playtest, where there is one", default_games);
  flags.push_back({.name = "balance",
                   .value = "",
                   .help = "lead with a verdict on balance, even if the value is proved",
                   .yields = true});
  flags.push_back(effort_flag());
  flags.back().needs = {"balance"};
  return position_flags() + engine_flags() +
         Flags{{"claims", "FILE", "also judge your own claims, as `check` does"}} + flags;
}

}  // namespace

Action report_action() {
  return {.name = "report",
          .summary = "write a web page of all that is known, as one file that works offline",
          .order = 35,
          .examples = {"solve GAME report -o report.html",
                       "solve GAME report --time 10 -o report.html"},
          .applies = is_playable,
          .game_flags = report_flags,
          .run = report,
          .plain_format = ".html"};
}

}  // namespace solve::tools
