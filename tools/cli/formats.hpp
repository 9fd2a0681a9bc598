// Which format `-o FILE` and --json ask for. A format goes by its usual extension, such as ".csv".
#pragma once

#include <optional>
#include <string>

#include "tools/cli/action.hpp"

namespace solve::tools {

/// Nothing for a name that says no format, such as `out`, `run.log` or one from mktemp.
std::optional<std::string> format_named_by(const std::string& path);

/// Throws InputError for a format that the action cannot write, or that contradicts --json.
std::string chosen_format(const Action& action, const Arguments& arguments);

}  // namespace solve::tools
