#include "tests/support/solving.hpp"

#include "solver/model/game_engines.hpp"
#include "solver/retrograde/engine.hpp"
#include "solver/text.hpp"
#include "tools/cli/command.hpp"

namespace solve::testing {

const tools::Catalog& catalog() {
  static const tools::Catalog games = tools::built_in_games();
  return games;
}

Rules rules_from(const GameInfo& info, std::string_view text) {
  Rules rules(info.options);
  for (const std::string& setting : words_of(text))
    rules.set(split(setting, '=').at(0), split(setting, '=').at(1));
  return rules;
}

std::unique_ptr<AnyGame> built_in(std::string_view name, std::string_view rules) {
  const tools::GameEntry& entry = tools::game_named(catalog(), name);
  return entry.make(rules_from(entry.info, rules));
}

std::unique_ptr<Table> solved(const AnyGame& game, Storage storage, Method method) {
  const State start = game.start();
  return solve_in_memory(game, game.engines().space(storage, {&start, 1}, {}), {}, {}, method);
}

}  // namespace solve::testing
