#pragma once

#include <string>
#include <vector>

#include "solver/base/replacement.hpp"
#include "solver/model/any_game.hpp"

namespace solve {

/// As require_replaceable, where the same work is a table of this game under these rules, from one
/// of these positions.
void require_replaceable_table(const std::string& path, Replace replace, const AnyGame& game,
                               const std::vector<std::string>& roots);

}  // namespace solve
