#include "tools/games/script/deals_action.hpp"

#include <mutex>

#include <fmt/format.h>

#include "games/script/engines/deals.hpp"
#include "solver/api/solver.hpp"
#include "solver/base/parallel.hpp"
#include "solver/odds/odds_solver.hpp"
#include "solver/text.hpp"
#include "tools/cli/request.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"

namespace solve::tools {
namespace {

constexpr std::int64_t usual_samples = 1000;
/// The greatest value of --deal, so that each sample can be looked at.
constexpr std::int64_t most_samples = 1'000'000;
constexpr std::uint64_t most_exact_deals = 10'000'000'000;
constexpr double deals_seconds = 60;
constexpr std::array deal_values = {Value::win, Value::draw, Value::loss};

/// A game for two, or a puzzle.
struct DealtGame {
  explicit DealtGame(const Request& request) {
    if (request.game().make) {
      for_two = request.game().make(request.rules());
    } else {
      puzzle = request.game().make_with_chance(request.rules());
    }
  }

  /// For one thread. It gives the first player's value, or nothing if the budget expires.
  std::function<std::optional<Value>(const State&)> solver(const Budget& budget) const {
    if (for_two) {
      const auto solver = std::make_shared<Solver>(*for_two, SolverSettings{.suits_search = true});
      return [solver, budget](const State& start) {
        return solver->ask(start, {.value_only = true}, budget, {.line = false}).verdict.value();
      };
    }
    return [this, budget](const State& start) -> std::optional<Value> {
      odds::OddsSolver solver(*puzzle, start, {}, budget);
      if (!solver.is_complete()) return std::nullopt;
      return solver.bounds_of(start).low == odds::infinity ? Value::loss : Value::win;
    };
  }
  std::string format(const State& state) const {
    return for_two ? for_two->format(state) : puzzle->format(state);
  }
  std::string name_of_result(Value value) const {
    if (puzzle) return value == Value::win ? "can be solved" : "has no solution";
    if (value == Value::draw) return "a draw";
    const std::string first = for_two->mover_name(for_two->start());
    if (first.empty())
      return value == Value::win ? "the first player wins" : "the second player wins";
    return first + (value == Value::win ? " wins" : " loses");
  }

  std::unique_ptr<AnyGame> for_two;
  std::unique_ptr<odds::ChanceGame> puzzle;
};

/// Of the deals before the first that was not solved. Counting later ones would favour easy deals.
struct DealCounts {
  std::uint64_t solved() const { return of_value[0] + of_value[1] + of_value[2]; }

  std::array<std::uint64_t, 3> of_value{};
  /// The first with each value.
  std::array<State, 3> examples{};
  /// With those that `illegal` refuses.
  std::uint64_t tried = 0;
};

/// Each thread solves whole deals.
DealCounts solve_deals(const DealtGame& game, const script::Deals& deals, bool is_exact,
                       std::uint64_t wanted, const Budget& budget) {
  DealCounts counts;
  std::map<std::uint64_t, std::optional<std::pair<State, Value>>> ahead;
  std::uint64_t taken = 0;
  script::Deals::Deal next = deals.first();
  std::mutex mutex;
  Budget own_budget = budget.portion(1.0 / thread_count());
  own_budget.progress = {};
  const auto work = [&] {
    const auto solve = game.solver(own_budget);
    for (std::unique_lock lock(mutex); taken < wanted && !budget.expired();) {
      const std::uint64_t number = taken++;
      const script::Deals::Deal deal = next;
      if (is_exact) script::Deals::advance(next);
      lock.unlock();
      const auto start = is_exact ? deals.start_of(deal) : deals.random_start(number + 1);
      const std::optional<Value> value = start ? solve(*start) : std::nullopt;
      if (start && !value) return;
      lock.lock();
      ahead[number] = start ? std::optional(std::pair(*start, *value)) : std::nullopt;
      for (; ahead.contains(counts.tried); ahead.erase(counts.tried++)) {
        if (!ahead[counts.tried]) continue;
        const auto index = static_cast<std::size_t>(ahead[counts.tried]->second);
        if (counts.of_value[index]++ == 0) counts.examples[index] = ahead[counts.tried]->first;
      }
      budget.report("solving deals", counts.tried, wanted);
    }
  };
  const auto stop_all = [&] {
    const std::scoped_lock lock(mutex);
    taken = wanted;
  };
  run_together(thread_count(), [&] {
    try {
      with_threads(1, work);
      stop_all();
    } catch (const Stopped&) {
      stop_all();
    } catch (...) {
      stop_all();
      throw;
    }
  });
  return counts;
}

/// How many deals to solve, and whether that is all of them.
std::pair<std::uint64_t, bool> wanted_deals(const Arguments& arguments,
                                            std::optional<std::uint64_t> count) {
  if (lower_case(trimmed(arguments.text("samples").value_or(""))) == "all") {
    if (count && *count <= most_exact_deals) return {*count, true};
    throw InputError(
        fmt::format("there are more than {} deals, which is too many to solve them "
                    "all; give --samples a number",
                    grouped(most_exact_deals)));
  }
  const std::uint64_t samples =
      arguments.integer("samples", 1, most_samples).value_or(usual_samples);
  return count && *count <= samples ? std::pair(*count, true) : std::pair(samples, false);
}

Exit answer_deals(const script::Source& source, Request& request) {
  if (request.rules().was_set("deal")) {
    throw InputError("--deal names one deal, and `deals` is about all of them; leave one out");
  }
  const DealtGame game(request);
  const script::Deals deals(source, request.rules());
  const std::optional<std::uint64_t> count = deals.count();
  const auto [wanted, is_exact] = wanted_deals(request.arguments(), count);
  const Budget budget =
      request.arguments().has("samples") ? request.budget() : request.timed_budget(deals_seconds);
  const DealCounts counts = solve_deals(game, deals, is_exact, wanted, budget);
  const bool is_complete = counts.tried == wanted;
  if (counts.solved() == 0) {
    budget.check();
    throw ResourceError("the value of a deal could not be proved; --deal 1 gives the cause");
  }

  Json json = new_result(request.game().info, request.rules());
  json["rules"].erase("deal");
  put_engine(json, "deals", is_complete);
  json.update({{"deals", count ? count_json(*count) : Json()},
               {"exact", is_exact && is_complete},
               {"solved", count_json(counts.solved())}});
  std::vector<Row> rows = {
      {"with best play", "deals", is_exact ? "share" : "estimated share", "such as"}};
  for (const Value value : deal_values) {
    const auto index = static_cast<std::size_t>(value);
    const std::uint64_t own = counts.of_value[index];
    Json& result = json[std::string(name_of(value))] = {{"count", count_json(own)}};
    Row row = {game.name_of_result(value), grouped(own)};
    if (is_exact) {
      // Each deal that is left may have this value, or another.
      const auto left = static_cast<double>(wanted - counts.tried);
      const double all = static_cast<double>(counts.solved()) + left;
      const double low = static_cast<double>(own) / all;
      const double high = (static_cast<double>(own) + left) / all;
      result["share"] = {{"low", low}, {"high", high}};
      row.push_back(is_complete ? percent(low) : percent(low) + " to " + percent(high));
    } else {
      const Estimate share = share_estimate(own, counts.solved());
      result["share"] = estimate_json(share);
      row.push_back(estimate_text(share, true));
    }
    if (own > 0) result["example"] = row.emplace_back(game.format(counts.examples[index]));
    row.resize(rows[0].size());
    if (own > 0 || value != Value::draw) rows.push_back(std::move(row));
  }
  request.answer(std::move(json), [&, all = is_exact, asked = wanted] {
    std::string about = fmt::format("The set-up can be dealt in {}. ",
                                    count ? counted(*count, "way") : "more than 10^18 ways");
    if (!all) {
      about += fmt::format(
          "{} drawn at random and solved, so the shares are estimates, with 95% "
          "intervals.",
          counts.solved() == 1 ? "1 deal was" : grouped(counts.solved()) + " deals were");
    } else if (is_complete) {
      about += "All were solved, so the shares are exact.";
    }
    if (all && counts.tried > counts.solved()) {
      about += fmt::format(" The rules do not allow {}.", grouped(counts.tried - counts.solved()));
    }
    if (!is_complete) {
      about +=
          fmt::format(" The run stopped after {} of {}.", grouped(counts.tried), grouped(asked));
    }
    return fmt::format("{}\n\n{}\n{}\n{}{}", emphasised(request.game().info.title), wrapped(about),
                       text_table(rows), "For one deal, add --deal 1 or another number.\n",
                       rules_text(request.rules(), {"deal"}));
  });
  return Exit::answered;
}

}  // namespace

void add_deals_action(GameEntry& entry, const script::Source& source) {
  const auto run = [source](Request& request) { return answer_deals(source, request); };
  auto summary = std::ranges::find(entry.actions, "summary", &Action::name);
  if (summary == entry.actions.end()) {
    const std::vector<Action> generic = generic_actions();
    summary = entry.actions.insert(summary, *std::ranges::find(generic, "summary", &Action::name));
  }
  summary->summary = "the same as `deals`; or, with --deal or a position, " + summary->summary;
  summary->run = [run, of_one = summary->run, flags = summary->flags](Request& request) {
    const auto is_given = [&](const Flag& flag) { return request.arguments().has(flag.name); };
    const bool is_about_one = request.rules().was_set("deal") || request.format() == ".csv" ||
                              std::ranges::any_of(flags, is_given);
    return is_about_one ? of_one(request) : run(request);
  };
  entry.actions.push_back(
      {.name = "deals",
       .summary = "the share of the shuffled set-ups that each side wins",
       .order = 5,
       .examples = {"solve GAME deals", "solve GAME deals --samples 10000"},
       .flags = {{"samples", "N",
                  with_default("how many random deals to solve, or all", usual_samples)}},
       .run = run});
}

}  // namespace solve::tools
