#include <filesystem>

#include <doctest/doctest.h>

#include "solver/api/game_adapter.hpp"
#include "solver/saving/journaled_solve.hpp"
#include "solver/saving/saved_solve.hpp"
#include "tests/cluster/threads_as_ranks.hpp"
#include "tests/engine/toy_games.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/solving.hpp"
#include "tools/cli/command.hpp"

namespace solve::testing::cluster_tests {

/// So small that shares start and end inside pieces and inside blocks.
constexpr Packing tiny_pieces{64, 1, 192};
constexpr Packing small_pieces{1 << 12, 1, 1 << 14};

struct Setting {
  int ranks = 1;
  /// With none, every tier is spread and every child is read back from the journal.
  std::uint64_t memory = 0;
  Packing packing = tiny_pieces;
};

/// Every piece, in order, of a solve that goes on from what is at `path`.
std::vector<std::string> pieces_of(const AnyGame& game, Storage storage, const Setting& setting,
                                   const std::string& path) {
  std::vector<std::string> pieces;
  as_ranks(setting.ranks, [&](Cluster& cluster) {
    const Budget budget;
    const State start = game.start();
    const auto space = number_positions(game, {storage, start}, budget, {cluster}).space;
    const Plan plan(*space, {}, Method::fastest, budget, Team::of(cluster, storage));
    std::vector<std::uint64_t> counts;
    counts.reserve(plan.tiers.size());
    for (const PlannedTier& tier : plan.tiers)
      counts.push_back(setting.packing.piece_count(tier.slots));
    std::optional<Journal> journal;
    if (cluster.rank() == 0) journal.emplace(path).open("", counts, budget);
    solve_into_journal({game, *space, plan, setting.packing}, {2, setting.memory, 2},
                       journal ? &*journal : nullptr, cluster, budget);
    for (TierId id = 0; journal && id < counts.size(); ++id) {
      for (std::uint32_t number = 0; number < counts[id]; ++number) {
        pieces.push_back(journal->read({id, number}));
      }
    }
  });
  return pieces;
}

void check_ranks_agree(const AnyGame& game, Storage storage, std::initializer_list<int> rank_counts,
                       Packing packing = tiny_pieces) {
  const auto solve_with = [&](int ranks, std::uint64_t memory) {
    const ScratchFolder folder;
    return pieces_of(game, storage, {ranks, memory, packing}, folder.path("journal"));
  };
  const std::vector<std::string> expected = solve_with(1, 1 << 30);
  REQUIRE(expected.size() > 1);
  for (const int ranks : rank_counts) {
    CAPTURE(ranks);
    CHECK((solve_with(ranks, 0) == expected));
  }
  CHECK((solve_with(*rank_counts.begin(), 1 << 30) == expected));
}

TEST_CASE("Fourmi's spread tiers have the cells, notes and counts of one process") {
  for (const char* rules : {"size=3", "board=triangle", "board=triangle take=1 raise=any",
                            "board=triangle raise=0 play=normal", "board=triangle take=3",
                            "size=3 take=5 play=normal"}) {
    CAPTURE(rules);
    check_ranks_agree(*built_in("fourmi", rules), Storage::dense, {2, 3, 5});
  }
}

TEST_CASE("larger tiers of Fourmi do too, whose parts threads share" *
          doctest::test_suite("slow")) {
  check_ranks_agree(*built_in("fourmi", "raise=1"), Storage::dense, {2, 7});
  check_ranks_agree(*built_in("fourmi", "board=triangle size=6"), Storage::dense, {3},
                    small_pieces);
}

TEST_CASE("the plain fixed point and the discovery spread, on random graphs with loops") {
  for (int seed = 0; seed < 8; ++seed) {
    CAPTURE(seed);
    const auto maze = make_any_game<Maze>(rules_from(Maze::info(), "seed=" + std::to_string(seed)));
    check_ranks_agree(*maze, Storage::hashed, {2 + seed});
  }
  check_ranks_agree(*built_in("connect4", "columns=4 rows=3"), Storage::hashed, {3});
  check_ranks_agree(*built_in("quixo", "size=3"), Storage::dense, {2, 5});
}

TEST_CASE("Ludicitude's lanes spread, and its set-up reads their shares" *
          doctest::test_suite("slow")) {
  for (const char* rules : {"size=4 blocks=4", "size=4 blocks=4 stuck=step collect=ride",
                            "size=4 blocks=4 goal=blockade"}) {
    CAPTURE(rules);
    check_ranks_agree(*built_in("ludicitude", rules), Storage::dense, {3}, small_pieces);
  }
}

TEST_CASE("a journal that ends inside a tier resumes, with any number of ranks") {
  const auto game = built_in("fourmi", "board=triangle");
  const ScratchFolder folder;
  const std::string path = folder.path("journal");
  const std::vector<std::string> expected = pieces_of(*game, Storage::dense, {}, path);
  Random random(1);
  for (int ranks = 1; ranks <= 6; ++ranks) {
    const std::uint64_t size = std::filesystem::file_size(path);
    std::filesystem::resize_file(path, size / 2 + random.below(size / 2));
    CHECK((pieces_of(*game, Storage::dense, {ranks}, path) == expected));
  }
}

std::unique_ptr<AnyGame> make_built_in(const GameSpec& spec) {
  const tools::GameEntry& entry = tools::game_named(catalog(), spec.game);
  return entry.make(spec.rules_for(entry.info));
}

/// Rank 0 does `lead`, and the others serve it.
void lead_ranks(int ranks, const std::string& game, const std::string& rules, Budget budget,
                const std::function<void(const AnyGame&, const Budget&)>& lead) {
  as_ranks(ranks, [&](Cluster& cluster) {
    if (cluster.rank() != 0) {
      return serve_tasks(cluster, make_built_in, {solve_task()}, budget);
    }
    Budget own = budget;
    own.cluster = &cluster;
    lead(*built_in(game, rules), own);
    dismiss(cluster);
  });
}

TEST_CASE("ranks solve a tier that fits none of them alone" * doctest::test_suite("slow")) {
  const ScratchFolder folder;
  const std::string rules = "size=4 blocks=4";
  const auto save = [&](const AnyGame& game, const Budget& budget) {
    solve_to_file(game, {Storage::dense, game.start()}, folder.path("table"), budget);
  };
  const auto game = built_in("ludicitude", rules);
  save(*game, {});
  const std::string expected = contents_of(folder.path("table"));
  std::filesystem::remove(folder.path("table"));
  const Budget half{Plan(*game->engines().space(Storage::dense, {}, {}), {}, Method::fastest, {})
                        .spilling_bytes() /
                    2};
  CHECK_THROWS_AS(save(*game, half), ResourceError);
  lead_ranks(4, "ludicitude", rules, half, save);
  CHECK((contents_of(folder.path("table")) == expected));
}

TEST_CASE("after a job that does not fit, the ranks are ready for the next") {
  const ScratchFolder folder;
  lead_ranks(3, "fourmi", "size=5", {1 << 17}, [&](const AnyGame& game, const Budget& budget) {
    for (const Storage storage : {Storage::hashed, Storage::dense}) {
      CHECK_THROWS_WITH_AS(solve_to_file(game, {storage, game.start()}, folder.path("a"), budget),
                           doctest::Contains("--memory"), ResourceError);
    }
    const State late = game.parse("ooo....................../................/........./..../.");
    const SavedSolve saved = solve_to_file(game, {Storage::hashed, late}, folder.path("b"), budget);
    CHECK((saved.table->probe(late) == Outcome::win(2)));
  });
}

TEST_CASE("all ranks stop together at a deadline, wherever it falls, and then resume") {
  const ScratchFolder folder;
  for (const Storage storage : {Storage::dense, Storage::hashed}) {
    const std::string rules = storage == Storage::dense ? "size=4" : "board=triangle";
    lead_ranks(3, "fourmi", rules, {}, [&](const AnyGame& game, const Budget& budget) {
      const auto save = [&](const std::string& name, const Budget& own) {
        solve_to_file(game, {storage, game.start()}, folder.path(name), own);
      };
      int stops = 0;
      for (double seconds = 0;; seconds = 1.5 * seconds + 0.0002, ++stops) {
        try {
          save("stopped", budget.within(seconds));
          break;
        } catch (const Stopped&) {
          continue;
        }
      }
      CHECK(stops > 0);
      save("whole", {});
      CHECK((contents_of(folder.path("stopped")) == contents_of(folder.path("whole"))));
    });
  }
}

}  // namespace solve::testing::cluster_tests
