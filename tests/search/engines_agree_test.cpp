// The search against retrograde analysis, on every position of small games.
#include <algorithm>

#include <boost/unordered/unordered_flat_set.hpp>
#include <doctest/doctest.h>

#include "solver/base/cpu.hpp"
#include "solver/base/parallel.hpp"
#include "solver/model/game_engines.hpp"
#include "solver/retrograde/engine.hpp"
#include "solver/text.hpp"
#include "tools/cli/game_entry.hpp"

namespace solve {
namespace {

/// From words such as "coucou size 3 nest off".
std::unique_ptr<AnyGame> game_of(std::string_view text) {
  const std::vector<std::string> words = words_of(text);
  const tools::Catalog catalog = tools::built_in_games();
  const auto entry = std::ranges::find_if(
      catalog, [&](const tools::GameEntry& one) { return one.info.name == words[0]; });
  REQUIRE(entry != catalog.end());
  Rules rules(entry->info.options);
  for (std::size_t index = 1; index < words.size(); index += 2) {
    rules.set(words[index], words[index + 1]);
  }
  return entry->make(rules);
}

/// One of each class, nearest to the start first.
std::vector<State> reachable(const AnyGame& game) {
  std::vector<State> states = {game.start()};
  boost::unordered_flat_set<State, ByBytes> seen = {game.least_image(game.start())};
  std::vector<Successor> successors;
  for (std::size_t index = 0; index < states.size(); ++index) {
    game.successors(states[index], successors);
    for (const Successor& successor : successors) {
      if (seen.insert(game.least_image(successor.next)).second) states.push_back(successor.next);
    }
  }
  return states;
}

struct Setting {
  int threads;
  std::uint64_t memory;
};

constexpr Setting roomy{1, 1 << 26};
constexpr Setting tiny{1, 1 << 12};
constexpr Setting crowded{8, 1 << 16};

void engines_agree(std::string_view name, std::initializer_list<Setting> settings) {
  INFO(name);
  const auto game = game_of(name);
  const State start = game->start();
  const auto table =
      solve_in_memory(*game, game->engines().space(Storage::hashed, {&start, 1}, {}), {}, {});
  const std::vector<State> states = reachable(*game);
  const bool loops = game->can_loop().value_or(true);
  for (const Setting& setting : settings) {
    with_threads(setting.threads, [&] {
      const auto searcher = game->engines().searcher(setting.memory);
      for (const State& state : states) {
        const Outcome outcome = table->probe(state);
        // A draw by endless play needs room for a closed set. Without it, there must be no winner.
        const bool endless = loops && outcome.is_draw() && setting.memory < roomy.memory;
        const Verdict verdict =
            searcher->evaluate(state, {.depth = endless ? std::optional(20) : std::nullopt}, {});
        if (verdict == Verdict::of(outcome) || (endless && verdict.no_result_within == 20))
          continue;
        FAIL(game->format(state), " with ", setting.threads, " threads, ", setting.memory,
             " bytes");
      }
      CHECK(searcher->nodes() > 0);
    });
  }
}

TEST_CASE("the engines agree on tiny games, on every processor path") {
  for (const CpuPath path : available_cpu_paths()) {
    use_cpu_path(path);
    for (const char* name :
         {"fourmi board triangle size 3", "coucou board triangle size 3 pieces 5",
          "connect4 columns 4 rows 3"}) {
      engines_agree(name, {roomy, tiny, crowded});
    }
  }
}

TEST_CASE("the engines agree on Fourmi" * doctest::test_suite("slow")) {
  for (const char* name : {"fourmi size 3", "fourmi board triangle", "fourmi size 3 play normal"}) {
    engines_agree(name, {roomy, tiny, crowded});
  }
}

TEST_CASE("the engines agree on Coucou, under every reading" * doctest::test_suite("slow")) {
  for (const std::string nest : {"take-back", "tempo", "off"}) {
    for (const std::string capture : {"remove", "return", "off"}) {
      for (const std::string ending : {"pieces 7", "pieces 5 exhausted lose"}) {
        engines_agree(std::string("coucou board triangle size 3 nest ")
                          .append(nest)
                          .append(" capture ")
                          .append(capture)
                          .append(" ")
                          .append(ending),
                      {roomy, tiny});
      }
    }
  }
  engines_agree("coucou size 3 pieces 8", {roomy});
  engines_agree("coucou size 3 nest tempo capture return pieces 7 exhausted lose", {crowded});
}

TEST_CASE("the engines agree on Connect Four" * doctest::test_suite("slow")) {
  engines_agree("connect4 columns 4 rows 4", {roomy, tiny, crowded});
  engines_agree("connect4 columns 5 rows 3", {roomy});
  engines_agree("connect4 columns 3 rows 6", {roomy});
  engines_agree("connect4 columns 9 rows 1", {roomy});
}

}  // namespace
}  // namespace solve
