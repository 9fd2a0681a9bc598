#include "tools/games/ludicitude/findings.hpp"

#include <fmt/format.h>

#include "games/ludicitude/engines/setups.hpp"
#include "solver/model/shelter.hpp"
#include "solver/text.hpp"
#include "tools/format/layout.hpp"
#include "tools/games/ludicitude/setups.hpp"
#include "tools/results/position_result.hpp"

namespace solve::tools {
namespace {

void add_paragraphs(Addendum& addendum, const std::string& text) {
  addendum.text += (addendum.text.empty() ? "" : "\n") + text;
}

/// The move after which each side is camping for the rest of the line.
void add_camps(const Study& study, const Answer& answer, Addendum& addendum) {
  const AnyGame& game = study.game();
  const std::shared_ptr<const Shelter> shelter = game.shelter();
  const std::array<std::string, 2> names = side_names(game, study.root());
  std::vector<std::string> parts;
  for (const std::size_t side : {0, 1}) {
    const auto is_camping = [&](std::size_t ply) {
      const State& state = ply == 0 ? study.root() : answer.line[ply - 1].next;
      return !shelter->stand_ins({state, ply % 2 == side}).empty();
    };
    std::size_t ply = answer.line.size();
    if (!is_camping(ply)) continue;
    while (ply > 0 && is_camping(ply - 1)) --ply;
    if (ply == 0) continue;
    const std::string& move = answer.line[ply - 1].name;
    addendum.keys["camps"].push_back({{"side", names[side]}, {"ply", ply}, {"move", move}});
    parts.push_back(fmt::format("{} camps at ply {} ({})", names[side], ply, move));
  }
  if (parts.empty()) return;
  add_paragraphs(addendum, wrapped(fmt::format("In the best line, {}.", listed(parts, "and"))));
}

/// Under --stuck step, and otherwise the same rules. It needs no search, and so no budget.
void add_quick_ends(const Rules& rules, Addendum& addendum) {
  constexpr std::uint64_t samples = 10'000;
  // A random set-up of more blocks takes too many tries to draw.
  constexpr int most_blocks = 14;
  const ludicitude::Ludicitude game(Rules(rules).set("stuck", "step"));
  if (game.blocks() > most_blocks) return;
  std::uint64_t stuck = 0;
  std::uint64_t won = 0;
  Random random(1);
  for (std::uint64_t sample = 0; sample < samples; ++sample) {
    const ludicitude::Position setup = random_setup(game, random);
    if (game.result(setup)) {
      ++stuck;
      continue;
    }
    bool wins = false;
    game.moves(setup, [&](ludicitude::Move move) {
      wins = wins || game.result(game.play(setup, move)) == Value::loss;
    });
    won += wins ? 1 : 0;
  }
  const Estimate decided = share_estimate(stuck + won, samples);
  addendum.keys["decided_within_a_ply"] = estimate_json(decided);
  const auto share = [](std::uint64_t count) {
    return percent(static_cast<double>(count) / samples);
  };
  add_paragraphs(
      addendum,
      wrapped(fmt::format(
          "{}, an estimated {} of random set-ups are decided within one ply. Of {}, Blue is stuck "
          "before moving in {}, and wins with the first move in {}.",
          rules.text("stuck") == "step"
              ? "Under these rules"
              : "The rule text, read to the letter, is another game (--stuck step). There",
          estimate_text(decided, true), counted(samples, "set-up"), share(stuck), share(won))));
}

std::string further_commands(const Rules& rules) {
  const std::string flags = changed_rule_flags(rules);
  return "To learn more about Ludicitude, try:\n" +
         text_table({{"solve ludicitude --size 4 --blocks 5" +
                          changed_rule_flags(rules, {"size", "blocks"}),
                      "a small board, solved in full"},
                     {"solve ludicitude setups" + flags, "proofs for a sample of set-ups"},
                     {"solve ludicitude playtest" + flags, "estimates from seeded matches"}});
}

}  // namespace

void add_ludicitude_findings(const Study& study, const Answer& answer, Addendum& addendum) {
  if (answer.haven) add_camps(study, answer, addendum);
  if (answer.how.engine == Engine::retrograde && study.starts_at_the_start()) {
    const SetupSurvey survey = every_setup(study.game(), *study.lease({FullSolve::always}).table);
    addendum.keys["setups"] = survey_json(survey);
    add_paragraphs(addendum, setup_shares_text(survey));
    return;
  }
  if (study.starts_at_the_start()) add_quick_ends(study.game().rules(), addendum);
  if (!answer.verdict.value()) add_paragraphs(addendum, further_commands(study.game().rules()));
}

}  // namespace solve::tools
