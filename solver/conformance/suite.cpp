#include <algorithm>

#include "solver/base/random.hpp"
#include "solver/conformance/checks.hpp"

namespace solve {
namespace {

using conformance::Subject;

void play_random_games(Subject& subject) {
  constexpr std::size_t longest_game = 150;
  std::vector<Successor> successors;
  for (int number = 0; number < subject.settings.games; ++number) {
    Random random(subject.settings.seed, number);
    std::vector<State>& line = subject.games.emplace_back(1, subject.game.start());
    while (!subject.game.result(line.back()) && line.size() < longest_game) {
      subject.game.successors(line.back(), successors);
      subject.require(!successors.empty(), line.back(),
                      "result() says that play goes on, but moves() gives no move");
      line.push_back(random.pick(successors).next);
    }
    subject.positions.insert(subject.positions.end(), line.begin(), line.end());
  }
  std::ranges::sort(subject.positions);
  subject.positions.erase(std::unique(subject.positions.begin(), subject.positions.end()),
                          subject.positions.end());
}

}  // namespace

std::vector<ConformanceCheck> check_conformance(const AnyGame& game,
                                                const ConformanceSettings& settings,
                                                const Budget& budget) {
  using namespace conformance;
  using Status = ConformanceCheck::Status;
  struct Check {
    const char* name;
    void (*run)(Subject&);
    bool runs_an_engine = false;
  };
  const std::vector<Check> checks = {
      {"an unfinished game has a move", play_random_games},
      {"positions read back as they were written", notation_round_trips},
      {"moves have distinct names that read back", moves_are_named},
      {"symmetries commute with moves", symmetries_commute},
      {"equal keys have equal successor keys", keys_agree},
      {"stages never fall, and play loops only if it may", stages_and_loops},
      {"the search's hooks agree with the plain ones", search_hooks_agree},
      {"guesses at the lead stay in their range", leads_are_in_range},
      {"the dense ranking numbers positions consistently", ranking_round_trips, true},
      {"solved values follow from the moves", values_follow_from_moves, true},
      {"counts agree with a walk over real positions", counts_agree, true},
      {"fast solvers agree with the plain one", fast_solvers_agree, true},
      {"search agrees with retrograde analysis", search_agrees, true}};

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
      results.push_back({check.name, Status::skipped, shortage.what()});
    } catch (const Skipped& reason) {
      results.push_back({check.name, Status::skipped, reason.what()});
    } catch (const std::exception& fault) {
      results.push_back({check.name, Status::failed, fault.what()});
      sound = false;
    }
  }
  return results;
}

}  // namespace solve
