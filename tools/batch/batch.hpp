#pragma once

#include "tools/cli/request.hpp"

namespace solve::tools {

/// --positions and the flags that go with it.
Flags batch_flags();

/// Answers each position of --positions in order, as soon as it is read. A bad one gets an error in
/// its place.
Exit answer_batch(Request& request, bool with_moves);

}  // namespace solve::tools
