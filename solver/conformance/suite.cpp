#include <new>

#include "solver/base/random.hpp"
#include "solver/conformance/checks.hpp"

namespace solve {

std::vector<State> conformance::Subject::random_game(int number) const {
  constexpr std::size_t longest_game = 150;
  constexpr int most_kept = 64;
  if (number < std::ssize(kept_games)) return kept_games[number];
  Random random(settings.seed, number);
  std::vector<State> line = {game.start()};
  std::vector<Successor> successors;
  while (line.size() < longest_game) {
    budget.check();
    game.successors(line.back(), successors);
    if (successors.empty()) break;
    line.push_back(random.pick(successors).next);
  }
  if (number == std::ssize(kept_games) && number < most_kept) kept_games.push_back(line);
  return line;
}

void conformance::Subject::each_position(const std::function<void(const State&)>& visit) const {
  for (int number = 0; number < settings.games; ++number) {
    for (const State& state : random_game(number)) {
      budget.check();
      visit(state);
    }
  }
}

std::vector<ConformanceCheck> check_conformance(const AnyGame& game,
                                                const ConformanceSettings& settings,
                                                const Budget& budget) {
  using namespace conformance;
  using enum ConformanceCheck::Status;
  struct Check {
    const char* name;
    void (*run)(Subject&);
    bool runs_an_engine = false;
  };
  std::vector<Check> checks = {
      {"an unfinished game has a move", play_goes_on},
      {"positions read back as they were written", notation_round_trips},
      {"moves have distinct names that read back", moves_are_named},
      {"symmetries commute with moves", symmetries_commute},
      {"equal keys have equal successor keys", keys_agree},
      {"stages never fall, and play loops only if it may", stages_and_loops},
      {"the turn passes unless a move says otherwise", turns_agree},
      {"margins agree with results", margins_agree},
      {"the search's hooks agree with the plain ones", search_hooks_agree},
      {"guesses at the lead stay in their range", leads_are_in_range},
      {"the dense ranking numbers positions consistently", ranking_round_trips, true},
      {"solved values follow from the moves", values_follow_from_moves, true},
      {"counts agree with a walk over real positions", counts_agree, true},
      {"fast solvers agree with the plain one", fast_solvers_agree, true},
      {"search agrees with retrograde analysis", search_agrees, true},
      {"no side loses from its haven", havens_hold, true}};
  std::erase_if(checks, [&](const Check& check) {
    return (check.run == margins_agree && !game.has_margin()) ||
           (check.run == havens_hold && !game.shelter());
  });

  Subject subject{game, settings, budget};
  std::vector<ConformanceCheck> results;
  bool sound = true;
  for (const Check& check : checks) {
    budget.check();
    try {
      if (check.runs_an_engine && !sound) throw Skipped("mend the faults above first");
      check.run(subject);
      results.push_back({check.name});
    } catch (const Stopped&) {
      throw;
    } catch (const ResourceError& shortage) {
      results.push_back({check.name, skipped, shortage.what()});
    } catch (const std::bad_alloc&) {
      results.push_back({check.name, skipped, "out of memory"});
    } catch (const Skipped& reason) {
      results.push_back({check.name, skipped, reason.what()});
    } catch (const std::exception& fault) {
      results.push_back({check.name, failed, fault.what()});
      sound = false;
    }
  }
  return results;
}

}  // namespace solve
