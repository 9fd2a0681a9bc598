#include "games/script/engines/game_file.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "games/script/game.hpp"
#include "solver/api/game_adapter.hpp"
#include "solver/model/moves.hpp"
#include "solver/odds/chance_game.hpp"
#include "solver/text.hpp"

namespace solve::script {
namespace {

std::vector<std::string> signatures_of(const std::vector<Option>& options) {
  std::vector<std::string> signatures;
  signatures.reserve(options.size());
  for (const Option& option : options) signatures.push_back(option.name + ' ' + option.values());
  return signatures;
}

template <std::size_t Words>
std::unique_ptr<AnyGame> adapted(const GameInfo& info, const Rules& rules,
                                 std::unique_ptr<Script> script) {
  return std::make_unique<GameAdapter<ScriptGame<Words>>>(info, rules, std::move(script));
}

}  // namespace

GameFile::GameFile(Source source) : source_(std::move(source)), info_(source_.heading()) {
  const Script script(source_, Rules(), RulesMode::interpreted);
  const Description& about = script.description();
  info_.options = about.options;
  option_lines_ = about.option_lines;
  needs_odds_ = about.needs_odds();
  has_deals_ = script.runner().interpreter().call("piles").exists;
  info_.rules_text +=
      fmt::format("{}A position is written as {}{}.\n", info_.rules_text.empty() ? "" : "\n",
                  about.has_history ? "the moves played, or as " : "", about.notation);
}

void GameFile::require_other_options_than(const std::vector<std::string>& flags) const {
  for (std::size_t i = 0; i < info_.options.size(); ++i) {
    const std::string& name = info_.options[i].name;
    if (std::ranges::count(flags, name) == 0) continue;
    throw source_.fault(
        option_lines_[i],
        fmt::format("--{} is a flag of the program itself; give this option another name", name));
  }
}

std::unique_ptr<AnyGame> GameFile::make(const Rules& rules) const {
  return game_of(std::make_unique<Script>(source_, rules, rules_mode_from_environment()));
}

Profile GameFile::profile(const Rules& rules, RulesMode mode, int games, double seconds,
                          const Budget& whole_budget) const {
  constexpr int most_plies = 1000;
  if (rules_mode_from_environment() == RulesMode::interpreted) mode = RulesMode::interpreted;
  auto own = std::make_unique<Script>(source_, rules, mode);
  const Script& script = *own;
  std::unique_ptr<AnyGame> game;
  std::unique_ptr<odds::ChanceGame> with_chance;
  if (needs_odds_) {
    with_chance = chance_game_of(info_, std::move(own));
  } else {
    game = game_of(std::move(own));
  }
  script.compilation().rules();

  const Budget budget = whole_budget.within(seconds);
  Profile profile;
  std::map<int, std::uint64_t> samples;
  Random random(1);
  std::vector<odds::Branch> branches;
  const auto random_step = [&](const State& state) -> std::optional<Successor> {
    if (game) return game->random_successor(state, random, true);
    if (with_chance->expand(state, branches)) return std::nullopt;
    const odds::Branch& branch = random.pick(branches);
    return branch.end ? std::nullopt : std::optional(Successor{{}, branch.next});
  };
  const auto started = Budget::Clock::now();
  for (int played = 0; played < games && (played == 0 || !budget.expired()); ++played) {
    std::optional<Successor> step = Successor{{}, game ? game->start() : with_chance->start()};
    for (int ply = 0; step && ply < most_plies; ++ply, ++profile.positions) {
      if (mode == RulesMode::audited && game && !game->result(step->next)) {
        game->lead(step->next);
        named_moves(*game, step->next);
      }
      step = random_step(step->next);
      const int line = script.runner().take_sampled_line();
      if (line != 0) ++samples[line];
      if (line != 0 && budget.expired()) break;
    }
  }
  profile.seconds = std::chrono::duration<double>(Budget::Clock::now() - started).count();
  profile.why_interpreted = mode == RulesMode::interpreted ? "SOLVE_RULES asks for the interpreter"
                                                           : script.compilation().why_interpreted();
  const std::vector<std::string> texts = split(source_.text(), '\n');
  for (const auto& [line, count] : samples) {
    profile.lines.push_back({line, printable(trimmed(texts.at(line - 1))), count});
  }
  std::ranges::stable_sort(profile.lines, std::greater(), &Profile::Line::samples);
  return profile;
}

std::unique_ptr<odds::ChanceGame> GameFile::make_with_chance(const Rules& rules) const {
  auto script = std::make_unique<Script>(source_, rules, rules_mode_from_environment());
  require_same_kind(*script);
  return chance_game_of(info_, std::move(script));
}

void GameFile::require_same_kind(const Script& script) const {
  const std::string where = "under " + script.rules().as_flags();
  if (signatures_of(script.description().options) != signatures_of(info_.options)) {
    throw source_.fault(0, "the options and their values must not depend on other options", where);
  }
  if (script.description().needs_odds() != needs_odds_) {
    throw source_.fault(0, "without chance, the number of players must not depend on an option",
                        where);
  }
}

std::unique_ptr<AnyGame> GameFile::game_of(std::unique_ptr<Script> script) const {
  require_same_kind(*script);
  if (needs_odds_) throw source_.fault(0, "this is only for games for two players without chance");
  const Rules rules = script->rules();
  switch (script->runner().interpreter().start().size()) {
    case 1:
      return adapted<1>(info_, rules, std::move(script));
    case 2:
      return adapted<2>(info_, rules, std::move(script));
    default:
      return adapted<8>(info_, rules, std::move(script));
  }
}

}  // namespace solve::script
