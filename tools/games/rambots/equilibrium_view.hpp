// The forms of a two-player equilibrium.
#pragma once

#include <string>

#include "tools/games/rambots/results.hpp"

namespace solve::tools {

Json equilibrium_json(const EquilibriumResult& result);
std::string equilibrium_text(const EquilibriumResult& result);
/// The strategies, or the restricted game if the result shows that.
std::string equilibrium_csv(const EquilibriumResult& result);
/// The restricted game, for Gambit.
std::string equilibrium_nfg(const EquilibriumResult& result);

}  // namespace solve::tools
