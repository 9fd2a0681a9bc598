#include "games/ludicitude/engines/setups.hpp"
#include "tools/games/ludicitude/setups.hpp"

namespace solve::tools {

void SetupSurvey::add(const AnyGame& game, const State& setup, const Verdict& verdict,
                      std::uint64_t weight) {
  const std::optional<Outcome> outcome = verdict.outcome();
  if (!outcome) {
    unknown += weight;
    return;
  }
  proved.add(outcome->value(), weight);
  if (outcome->is_draw()) return;
  if (by_distance.empty() || outcome->distance() > by_distance.rbegin()->first) {
    longest = game.format(setup);
  }
  by_distance[outcome->distance()] += weight;
}

SetupSurvey every_setup(const AnyGame& game, const Table& table) {
  SetupSurvey survey;
  // With the table at hand this takes moments, and should not fail for the time limit.
  each_setup(ludicitude::Ludicitude(game.rules()), Budget(),
             [&](const ludicitude::Position& position, int weight) {
               const State setup = State::of(position);
               survey.add(game, setup, Verdict::of(table.probe(setup)), weight);
             });
  return survey;
}

SetupSurvey sampled_setups(const Lease& search, const SetupSample& sample) {
  const AnyGame& game = search.game;
  const ludicitude::Ludicitude rules(game.rules());
  Budget quiet = search.budget;
  quiet.progress = {};
  SetupSurvey survey{.sample = sample};
  for (std::uint64_t number = 0; number < sample.size; ++number) {
    search.budget.report("set-ups", number, sample.size);
    Random random(sample.seed, number);
    const State setup = State::of(random_setup(rules, random));
    search.oracle->forget();
    const Verdict verdict = search.oracle->evaluate(setup, {.depth = sample.depth}, quiet);
    if (quiet.expired()) break;
    survey.add(game, setup, verdict, 1);
  }
  if (survey.count() == 0) {
    throw Stopped("no set-up was searched in the time; raise --time, or lower --depth");
  }
  survey.how = search.how();
  return survey;
}

}  // namespace solve::tools
