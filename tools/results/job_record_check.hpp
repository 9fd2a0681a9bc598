#pragma once

#include <memory>
#include <optional>
#include <string>

#include "solver/analysis/job_check.hpp"

namespace solve::tools {

/// What `verify` found in a record of jobs.
struct JobRecordCheck {
  /// Null if the record is damaged before it names one.
  std::unique_ptr<AnyGame> game;
  State root{};
  CheckedJobs jobs;
  std::optional<std::string> fault;
};

}  // namespace solve::tools
