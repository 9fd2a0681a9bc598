// What tells a game file's author whether its hooks are compiled, and where their time goes.
#pragma once

#include <memory>

#include "games/script/engines/game_file.hpp"
#include "solver/conformance/suite.hpp"
#include "tools/cli/action.hpp"

namespace solve::tools {

Action profile_action(std::shared_ptr<const script::GameFile> file);

/// For selftest. It is skipped, with the line and what to write instead, if hooks are interpreted.
ConformanceCheck check_compiled_code(const script::GameFile& file, const Rules& rules,
                                     const Budget& budget);

}  // namespace solve::tools
