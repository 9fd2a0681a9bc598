#include <thread>

#include <doctest/doctest.h>
#include <fcntl.h>

#include "games/script/engines/game_file.hpp"
#include "solver/api/job_check.hpp"
#include "solver/base/random.hpp"
#include "solver/jobs/search_jobs.hpp"
#include "solver/model/game_engines.hpp"
#include "solver/model/moves.hpp"
#include "tests/cluster/threads_as_ranks.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/solving.hpp"

namespace solve::testing::jobs_tests {

using Kind = JobReport::Kind;

/// So short that even a small game is split.
constexpr JobTiming hasty{0.0002, 0.0002, 0.0002};

struct Known {
  const char* game;
  const char* rules;
  Value value;
  std::uint64_t memory = 16 << 20;
};

/// Coucou's own solver needs this much.
constexpr std::uint64_t coucou_memory = 256 << 20;

constexpr std::array known_games = {
    Known{"connect4", "columns=5 rows=4", Value::draw},
    Known{"connect4", "columns=6 rows=4", Value::loss},
    Known{"fourmi", "board=triangle size=5", Value::win},
    Known{"coucou", "board=triangle pieces=11", Value::draw, coucou_memory}};

Verdict search(const AnyGame& game, const std::string& path, const Budget& budget) {
  JobRecord record(path, Replace::only_the_same, game, game.start());
  return settle_by_jobs(game, *game.engines().searcher(budget.memory), game.start(), record, budget,
                        hasty);
}

std::vector<JobReport> reports_in(const std::string& path, const AnyGame& game) {
  const File file = File::open(path, O_RDONLY);
  return JobRecordReader(file).reports(game);
}

TEST_CASE("a search that is stopped and torn again and again ends with the right value" *
          doctest::test_suite("slow")) {
  Random random(1);
  std::int64_t splits = 0;
  for (const auto& [name, rules, value, memory] : known_games) {
    INFO(std::string(rules));
    const auto game = built_in(name, rules);
    const ScratchFolder folder;
    const std::string path = folder.path("jobs");
    for (int stop = 0; stop < 10; ++stop) {
      search(*game, path, Budget{memory}.within(0.0005 * static_cast<double>(1 + random.below(8))));
      const std::string bytes = contents_of(path);
      folder.write(
          "jobs", bytes.substr(
                      0, bytes.size() - random.below(std::min<std::size_t>(bytes.size(), 60) + 1)));
    }
    CHECK(search(*game, path, {memory}).value() == value);
    const std::vector<JobReport> reports = reports_in(path, *game);
    splits += std::ranges::count(reports, Kind::split, &JobReport::kind);
    const CheckedJobs checked =
        check_jobs(*game, game->start(), reports, Sample{5, 1}, {2 * memory});
    CHECK(checked.claimed.value() == value);
    CHECK(checked.passed());
    CHECK(checked.proved == std::min<std::uint64_t>(5, checked.needed));
    CHECK(checked.agreed == checked.proved);
  }
  CHECK(splits > 0);
}

void check_ranks_agree(const Known& known, std::optional<Sample> sample) {
  const auto make = [&](const GameSpec& /*spec*/) { return built_in(known.game, known.rules); };
  const auto game = make({});
  const ScratchFolder folder;
  Verdict verdict;
  as_ranks(3, [&](Cluster& cluster) {
    if (cluster.rank() != 0) return serve_tasks(cluster, make, {search_task()}, {known.memory});
    verdict = search(*game, folder.path("jobs"), {.memory = known.memory, .cluster = &cluster});
    dismiss(cluster);
  });
  CHECK(verdict.value() == known.value);
  const CheckedJobs checked = check_jobs(
      *game, game->start(), reports_in(folder.path("jobs"), *game), sample, {2 * known.memory});
  CHECK(checked.proved == (sample ? std::min(sample->size, checked.needed) : checked.needed));
}

TEST_CASE("ranks share the jobs, and give the same value") {
  check_ranks_agree(known_games.front(), {});
}

TEST_CASE("ranks that pool their results give the same value" * doctest::test_suite("slow")) {
  check_ranks_agree(known_games.back(), Sample{5, 1});
}

/// Splits the first plies, following the first move listed, and settles the rest from a table.
std::vector<JobReport> reports_from_a_table(const AnyGame& game, std::size_t plies) {
  const auto table = solved(game, Storage::hashed);
  JobTree tree(game, game.start());
  std::vector<JobReport> reports;
  for (auto open = tree.open_jobs(); !open.empty(); open = tree.open_jobs()) {
    const auto& [at, path] = open.front();
    JobReport report{table->holds(at.state, at.our_turn, {}) == true ? Kind::holds : Kind::loses,
                     at};
    std::vector<Successor> moves;
    game.successors(at.state, moves);
    for (const Successor& move : moves) {
      if (path.size() <= plies && !report.next && !tree.holds(at.after(move))) {
        report = {Kind::split, at, at.after(move)};
      }
    }
    tree.add(reports.emplace_back(report));
  }
  return reports;
}

TEST_CASE("the jobs that support a value are enough for it") {
  for (const auto& [name, rules, value, memory] :
       {Known{"connect4", "columns=4 rows=3", Value::draw}, Known{"fourmi", "size=3", Value::loss},
        Known{"coucou", "board=triangle size=3", Value::win}}) {
    const auto game = built_in(name, rules);
    std::vector<JobReport> reports = reports_from_a_table(*game, 3);
    const auto value_of = [&](const std::vector<JobReport>& jobs) {
      JobTree tree(*game, game->start());
      for (const JobReport& report : reports) {
        if (report.kind == Kind::split) tree.add(report);
      }
      for (const JobReport& job : jobs) tree.add(job);
      return tree.verdict().value();
    };
    JobTree whole(*game, game->start());
    for (const JobReport& report : reports) whole.add(report);
    REQUIRE(whole.verdict().value() == value);
    CHECK(value_of(whole.supporting_jobs()) == value);
    CHECK_FALSE(value_of({}));
  }
}

TEST_CASE("jobs that rest on a search do not merge the images of a declared symmetry") {
  const script::GameFile file(
      {"lopsided.lua", contents_of(SOLVE_SOURCE_DIR "/tests/cases/lopsided.lua")});
  const auto game = file.make(Rules(file.info().options));
  const std::vector<NamedMove> moves = named_moves(*game, game->start());
  JobTree tree(*game, game->start());
  tree.add({Kind::split, {game->start(), true}, AndOrNode{moves[0].next, false}});
  tree.add({Kind::loses, {moves[0].next, false}});
  CHECK_FALSE(tree.holds({moves[1].next, false}));
  CHECK(tree.verdict() == Verdict{});
}

TEST_CASE("a false job is caught, even in a record that adds up") {
  const auto game = built_in("fourmi", "size=3");
  const std::vector<JobReport> lies = {{Kind::holds, {game->start(), true}},
                                       {Kind::holds, {game->start(), false}}};
  const CheckedJobs unchecked = check_jobs(*game, game->start(), lies, Sample{0, 1}, {});
  CHECK(unchecked.claimed.value() == Value::draw);
  CHECK(unchecked.verdict == Verdict{});
  CHECK_FALSE(unchecked.passed());
  CHECK_THROWS_WITH_AS(check_jobs(*game, game->start(), lies, {}, {}),
                       doctest::Contains("is wrong"), BadProof);
}

/// Uses up all the time that it is given, until it has forgotten twice.
struct StuckSearch final : Oracle {
  Verdict evaluate(const State& /*state*/, const Question& /*question*/,
                   const Budget& budget) override {
    if (restarts == 2) return Verdict::of(Value::draw);
    while (!gives_up && !budget.expired()) std::this_thread::yield();
    return {};
  }
  std::optional<bool> is_at_most(const State& /*state*/, Outcome /*bound*/,
                                 const Budget& /*budget*/) override {
    return std::nullopt;
  }
  void forget() override { ++restarts; }

  int restarts = 0;
  bool gives_up = false;
};

TEST_CASE("a stuck search starts again, unless its time is up or more time would not help") {
  StuckSearch search;
  CHECK_FALSE(holds_with_restarts(search, {}, 3600, Budget().within(0.001)).has_value());
  search.gives_up = true;
  CHECK_FALSE(holds_with_restarts(search, {}, 3600, {}).has_value());
  CHECK(search.restarts == 0);
  search.gives_up = false;
  CHECK(holds_with_restarts(search, {}, 0.001, {}) == true);
}

TEST_CASE("a record that is damaged, or of other rules, is refused and left as it is") {
  const auto game = built_in("connect4", "columns=4 rows=3");
  const ScratchFolder folder;
  const std::string path = folder.path("jobs");
  JobRecord(path, Replace::only_the_same, *game, game->start()).add(reports_from_a_table(*game, 1));
  const std::string whole = contents_of(path);
  const auto other = built_in("connect4", "columns=4 rows=4");
  CHECK_THROWS_WITH_AS(JobRecord(path, Replace::only_the_same, *other, other->start()),
                       doctest::Contains("other rules"), InputError);
  CHECK(contents_of(path) == whole);
  // A changed last byte is a line cut short, which is no damage.
  for (std::size_t place = 0; place + 1 < whole.size(); ++place) {
    std::string damaged = whole;
    damaged[place] ^= 1;
    folder.write("jobs", damaged);
    REQUIRE_THROWS_AS(JobRecord(path, Replace::only_the_same, *game, game->start()), InputError);
    REQUIRE(contents_of(path) == damaged);
  }
  CHECK(JobRecord(path, Replace::anything, *game, game->start()).reports().empty());
}

}  // namespace solve::testing::jobs_tests
