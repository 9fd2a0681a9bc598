// A game file with chance, or for one player, as the odds engine sees it.
#pragma once

#include <memory>

#include "solver/rules.hpp"

namespace solve::odds {
class ChanceGame;
}

namespace solve::script {

class Script;

std::unique_ptr<odds::ChanceGame> chance_game_of(const GameInfo& info,
                                                 std::unique_ptr<Script> script);

}  // namespace solve::script
