#pragma once

#include <string>

#include "tools/format/json_fwd.hpp"
#include "tools/results/checks.hpp"

namespace solve::tools {

Json proof_check_json(const ProofCheck& check);
std::string proof_check_text(const ProofCheck& check);

Json job_record_json(const JobRecordCheck& check);
std::string job_record_text(const JobRecordCheck& check);

Json table_check_json(const TableCheck& check);
std::string table_check_text(const TableCheck& check);

}  // namespace solve::tools
