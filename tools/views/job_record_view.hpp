#pragma once

#include <string>

#include "tools/format/json_fwd.hpp"
#include "tools/results/job_record_check.hpp"

namespace solve::tools {

Json job_record_json(const JobRecordCheck& check);
std::string job_record_text(const JobRecordCheck& check);

}  // namespace solve::tools
