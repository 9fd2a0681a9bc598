#pragma once

#include <string>

#include "tools/format/json_fwd.hpp"
#include "tools/play/record.hpp"

namespace solve::tools {

Json record_json(const Record& record);
/// Who won, and at which moves the result changed, or else how to take the game up again.
std::string record_text(const Record& record);

}  // namespace solve::tools
