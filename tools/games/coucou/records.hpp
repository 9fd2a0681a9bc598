#pragma once

#include "solver/jobs/recorded_search.hpp"

namespace solve::tools {

/// The record in tables/ that is of this game under these rules. Null if there is none.
std::shared_ptr<const RecordedSearch> shipped_record(const AnyGame& game);

}  // namespace solve::tools
