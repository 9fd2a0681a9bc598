#include "solver/jobs/launch.hpp"

#include <algorithm>
#include <cstdint>

#include "solver/text.hpp"

namespace solve {
namespace {

/// The largest count in "4", or in a list such as Slurm's "2(x3),1". At least 1.
int largest_count(const char* list) {
  std::int64_t most = 1;
  for (const std::string& item : split(list != nullptr ? list : "", ',')) {
    most = std::max(most, parse_integer(item.substr(0, item.find('('))).value_or(1));
  }
  return static_cast<int>(std::min<std::int64_t>(most, INT32_MAX));
}

}  // namespace

Launch Launch::read(const Environment& variable) {
  // Inside a Slurm job, mpirun's ranks also inherit the variables of the step that started them.
  if (const char* ranks = variable("OMPI_COMM_WORLD_SIZE")) {
    return {true, largest_count(ranks), largest_count(variable("OMPI_COMM_WORLD_LOCAL_SIZE"))};
  }
  if (variable("PMIX_RANK") == nullptr) return {};
  return {false, largest_count(variable("SLURM_STEP_NUM_TASKS")),
          largest_count(variable("SLURM_STEP_TASKS_PER_NODE"))};
}

}  // namespace solve
