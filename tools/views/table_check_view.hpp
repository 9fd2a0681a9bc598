#pragma once

#include <string>

#include "tools/format/json_fwd.hpp"
#include "tools/results/table_check.hpp"

namespace solve::tools {

Json table_check_json(const TableCheck& check);
std::string table_check_text(const TableCheck& check);

}  // namespace solve::tools
