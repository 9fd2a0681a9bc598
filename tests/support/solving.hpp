#pragma once

#include <memory>
#include <string_view>

#include "solver/model/table.hpp"
#include "solver/retrograde/plan.hpp"
#include "tools/cli/game_entry.hpp"

namespace solve::testing {

const tools::Catalog& catalog();

/// Rules are written like "board=triangle size=3".
Rules rules_from(const GameInfo& info, std::string_view text);
std::unique_ptr<AnyGame> built_in(std::string_view name, std::string_view rules = "");

/// From the start.
std::unique_ptr<Table> solved(const AnyGame& game, Storage storage,
                              Method method = Method::fastest);

}  // namespace solve::testing
