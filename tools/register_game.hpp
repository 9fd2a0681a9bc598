#pragma once

#include "solver/api/game_adapter.hpp"
#include "tools/cli/game_entry.hpp"

namespace solve::tools {

/// The entry of a two-player game. It compiles both engines for the game, so call it once.
template <Game G>
GameEntry game_entry() {
  GameEntry entry{.info = G::info(), .make = make_any_game<G>};
  if constexpr (InfersRules<G>) entry.infer_rules = G::infer_rules;
  return entry;
}

}  // namespace solve::tools
