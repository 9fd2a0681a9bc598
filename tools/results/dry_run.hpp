#pragma once

#include "tools/cli/request.hpp"

namespace solve::tools {

Flag dry_run_flag();

/// Says what a full solve would need, and solves nothing.
Exit answer_dry_run(Request& request);

}  // namespace solve::tools
