// --dry-run: what a full solve would need. Memory is shown as the --memory that a user would give.
#pragma once

#include "tools/cli/request.hpp"

namespace solve::tools {

Flag dry_run_flag();
Exit answer_dry_run(Request& request);

}  // namespace solve::tools
