#include <algorithm>
#include <array>

#include "solver/analysis/balance/balance.hpp"

namespace solve {

std::string_view name_of(Favour favour) {
  return std::array{"second", "even", "first", "unclear"}[static_cast<int>(favour)];
}

std::string_view name_of(Doubt doubt) {
  return std::array{"none",         "few_games",     "repeated_games",
                    "weak_players", "endless_games", "players_disagree"}[static_cast<int>(doubt)];
}

std::string_view name_of(Trend trend) {
  return std::array{"unclear", "grows", "fades", "reverses"}[static_cast<int>(trend)];
}

Judged judge_ladder(std::span<const Rung> ladder) {
  // Weaker players than this make almost any game look even.
  constexpr int least_effort_for_even = 32;
  const Rung& top = ladder.back();
  const Estimate& advantage = top.advantage;
  if (top.effort == 0) return {.doubt = Doubt::weak_players};
  if (advantage.low > 0) return {Favour::first};
  if (advantage.high < 0) return {Favour::second};
  if (top.cut_off.estimate > 0.5) return {.doubt = Doubt::endless_games};
  if (advantage.low < -even_within || advantage.high > even_within)
    return {.doubt = 2 * advantage.samples < top.games ? Doubt::repeated_games : Doubt::few_games};
  const bool shows_skill =
      std::ranges::any_of(ladder, [](const Rung& rung) { return rung.gain && rung.gain->low > 0; });
  if (!top.is_flawless && (!shows_skill || top.effort < least_effort_for_even))
    return {.doubt = Doubt::weak_players};
  return {Favour::even};
}

// It goes by the strongest of the weaker players whose figure surely differs.
Trend trend_of(std::span<const Rung> ladder) {
  const auto side = [](const Estimate& edge) { return edge.low > 0 ? 1 : edge.high < 0 ? -1 : 0; };
  const Estimate& top = ladder.back().advantage;
  for (std::size_t rung = ladder.size() - 1; rung-- > 0;) {
    const Estimate& weaker = ladder[rung].advantage;
    const int change = top.low > weaker.high ? 1 : top.high < weaker.low ? -1 : 0;
    if (change == 0) continue;
    if (side(top) != change) return Trend::fades;
    return side(weaker) == -change ? Trend::reverses : Trend::grows;
  }
  return Trend::unclear;
}

}  // namespace solve
