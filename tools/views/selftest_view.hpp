#pragma once

#include <string>

#include "tools/format/json_fwd.hpp"
#include "tools/results/selftest_result.hpp"

namespace solve::tools {

Json selftest_json(const SelftestResult& result);
std::string selftest_text(const SelftestResult& result);
std::string selftest_csv(const SelftestResult& result);

}  // namespace solve::tools
