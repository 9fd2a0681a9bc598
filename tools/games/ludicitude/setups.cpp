#include "tools/games/ludicitude/setups.hpp"

#include <limits>
#include <map>

#include <fmt/format.h>

#include "games/ludicitude/engines/setups.hpp"
#include "solver/text.hpp"
#include "tools/cli/request.hpp"
#include "tools/cli/study.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/results/addendum.hpp"
#include "tools/views/answer_view.hpp"

namespace solve::tools {
namespace {

using ludicitude::Ludicitude;
using ludicitude::Position;

constexpr int default_samples = 200;
constexpr int default_depth = 11;
constexpr int default_seed = 1;

// Set-ups by their value for Blue, who moves first.
class Tally {
 public:
  void add(const Verdict& verdict, const Position& setup, std::uint64_t weight) {
    const Outcome outcome = verdict.outcome().value_or(Outcome::draw());
    counts_.add(outcome.value(), weight);
    if (outcome.is_draw()) return;
    if (by_distance_.empty() || outcome.distance() > by_distance_.rbegin()->first) longest_ = setup;
    by_distance_[outcome.distance()] += weight;
  }

  const Counts& counts() const { return counts_; }
  std::uint64_t lost_at_once() const { return by_distance_.contains(0) ? by_distance_.at(0) : 0; }

  void put_distances(Json& part, const Ludicitude& game) const {
    part["by_distance"] = Json::array();
    for (const auto& [distance, count] : by_distance_) {
      part["by_distance"].push_back({{"distance", distance}, {"setups", count_json(count)}});
    }
    part["longest"] = by_distance_.empty() ? Json() : Json(game.format(longest_));
  }

 private:
  Counts counts_;
  std::map<int, std::uint64_t> by_distance_;
  Position longest_;
};

Json every_setup(const Study& study, const Table& table) {
  const Ludicitude game(study.game().rules());
  Tally tally;
  // With the table at hand this takes moments, and should not fail for the time limit.
  each_setup(game, Budget(), [&](const Position& setup, int weight) {
    tally.add(Verdict::of(table.probe(State::of(setup))), setup, weight);
  });
  Json part = {{"count", count_json(tally.counts().positions())},
               {"blue_wins", count_json(tally.counts().win)},
               {"yellow_wins", count_json(tally.counts().loss)},
               {"draws", count_json(tally.counts().draw)},
               {"lost_before_a_move", count_json(tally.lost_at_once())}};
  tally.put_distances(part, game);
  return part;
}

void put_sample(Json& result, const Study& study, const Arguments& arguments) {
  const auto wanted = arguments.integer("sample", 1, 100'000'000).value_or(default_samples);
  const auto seed =
      arguments.integer("seed", 0, std::numeric_limits<std::int32_t>::max()).value_or(default_seed);
  const Question question{.depth = study.question().depth.value_or(default_depth)};
  const Ludicitude game(study.game().rules());
  const std::unique_ptr<Oracle> searcher = study.game().searcher(study.budget().memory);

  Tally tally;
  std::int64_t done = 0;
  for (; done < wanted; ++done) {
    study.budget().report("set-ups", done, wanted);
    Budget quiet = study.budget();
    quiet.progress = {};
    Random random(seed, done);
    const Position setup = random_setup(game, random);
    searcher->forget();
    const Verdict verdict = searcher->evaluate(State::of(setup), question, quiet);
    if (quiet.expired()) break;
    tally.add(verdict, setup, 1);
  }
  if (done == 0)
    throw Stopped("no set-up was searched in the time; raise --time, or lower --depth");

  const auto share = [&](std::uint64_t hits) { return estimate_json(share_estimate(hits, done)); };
  result["complete"] = done == wanted;
  result["sample"] = {{"count", done},
                      {"seed", seed},
                      {"depth", *question.depth},
                      {"blue_wins", share(tally.counts().win)},
                      {"yellow_wins", share(tally.counts().loss)},
                      {"undecided", share(tally.counts().draw)},
                      {"lost_before_a_move", share(tally.lost_at_once())}};
  tally.put_distances(result["sample"], game);
  result["run"]["nodes"] = count_json(searcher->nodes());
}

std::string shares_text(const Json& setups) {
  const auto share = [&](const char* key) {
    return fmt::format("{} ({})", scalar_text(setups[key]),
                       percent(setups[key].get<double>() / setups["count"].get<double>()));
  };
  return wrapped(fmt::format(
      "Of the {} finished set-ups, Blue wins {}, Yellow wins {} and {} are drawn. Blue has lost "
      "before making a move in {}.",
      scalar_text(setups["count"]), share("blue_wins"), share("yellow_wins"), share("draws"),
      share("lost_before_a_move")));
}

std::string sample_text(const Json& result) {
  const Json& sample = result["sample"];
  const auto row = [&](const char* label, const char* key) {
    return Row{label, estimate_text(sample[key], true)};
  };
  return wrapped(fmt::format(
             "{} drawn at random with seed {}{}, and each searched to {}. What is said of each is "
             "proved; the shares are estimates for all set-ups.",
             counted(sample["count"], "set-up"), sample["seed"].dump(),
             result["complete"] == true ? "" : " before the time ran out",
             counted(sample["depth"], "ply", "plies"))) +
         '\n' +
         text_table({{"within that depth", "share (95% interval)"},
                     row("Blue forces a win", "blue_wins"),
                     row("Yellow forces a win", "yellow_wins"),
                     row("  before Blue's first move", "lost_before_a_move"),
                     row("neither does", "undecided")});
}

std::string setups_text(const Json& result) {
  const bool sampled = result.contains("sample");
  const Json& part = result[sampled ? "sample" : "setups"];
  std::string text = sampled ? sample_text(result) : shares_text(part);
  if (!part["longest"].is_null()) {
    std::vector<Row> rows = {{"won in plies", "by", "set-ups"}};
    for (const Json& entry : part["by_distance"]) {
      const int distance = entry["distance"];
      rows.push_back({std::to_string(distance), distance % 2 == 1 ? "Blue" : "Yellow",
                      scalar_text(entry["setups"])});
    }
    text += '\n' + text_table(rows) + "\nA longest win: " + scalar_text(part["longest"]) + '\n';
  }
  return text + '\n' + rules_text(result);
}

bool wants_sample(const Study& study, const Arguments& arguments) {
  const bool has_file = arguments.has("save") || arguments.has("load");
  const std::string engine = has_file ? "retrograde" : arguments.text("engine").value_or("auto");
  const bool asked = arguments.has("sample") || arguments.has("seed") || arguments.has("depth");
  if (engine == "retrograde" && asked) {
    throw InputError("a full solve covers every set-up, and cannot go with --sample or --seed");
  }
  if (asked || engine != "auto") return engine != "retrograde";
  const auto size = study.game().estimate(Storage::dense, study.root());
  return !size->possible || size->bytes > static_cast<double>(study.budget().memory);
}

Exit survey(Request& request) {
  Study study(request);
  const bool sampled = wants_sample(study, request.arguments());
  const Table* table = sampled ? nullptr : &study.table(study.game().start());
  const Provenance how = sampled ? Provenance() : study.solver().provenance(study.game().start());
  Json result = new_result(study.game(), how, true);
  if (sampled) {
    put_sample(result, study, request.arguments());
  } else {
    result["setups"] = every_setup(study, *table);
    put_run_facts(result, how);
  }
  request.answer(std::move(result), setups_text);
  return Exit::answered;
}

}  // namespace

Action setups_action() {
  return {.name = "setups",
          .summary = "the share of set-ups that each side wins: exact, or sampled on a large board",
          .order = 45,
          .examples = {"solve ludicitude setups --size 4 --blocks 5",
                       "solve ludicitude setups --stuck step --sample 1000 --depth 5"},
          .flags = table_flags() +
                   Flags{{"sample", "N", with_default("search N random set-ups", default_samples)},
                         {"depth", "N", with_default("plies to search each", default_depth)},
                         {"seed", "N", with_default("chooses the sample", default_seed)}},
          .applies = is_any_game,
          .run = survey};
}

Extension setups_summary() {
  return [](const Study& study, const Answer& answer, Addendum& addendum) {
    if (answer.how.engine == Engine::retrograde && study.starts_at_the_start()) {
      addendum.keys["setups"] = every_setup(study, study.table(study.root()));
      addendum.text = shares_text(addendum.keys["setups"]);
    } else if (!answer.verdict.value()) {
      addendum.text = "To learn more about Ludicitude, try:\n" +
                      indented(
                          "solve ludicitude --size 4 --blocks 5   a small board, solved in full\n"
                          "solve ludicitude setups                proofs for a sample of set-ups\n"
                          "solve ludicitude playtest              estimates from seeded matches\n");
    }
  };
}

}  // namespace solve::tools
