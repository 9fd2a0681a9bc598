#pragma once

#include <memory>

#include "games/coucou/coucou.hpp"
#include "solver/model/draw_facts.hpp"

namespace solve::coucou {

/// Null unless the rules are those for which docs/games/coucou.md proves the facts.
std::shared_ptr<const DrawFacts> draw_facts_of(const Coucou& game);

}  // namespace solve::coucou
