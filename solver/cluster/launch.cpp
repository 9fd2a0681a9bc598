#include <algorithm>
#include <cstdint>

#include "solver/cluster/cluster.hpp"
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

bool binding_was_chosen(const Launch::Environment& variable) {
  // --bind-to, --cpu-set, --cpu-list, --cpus-per-rank and --rankfile.
  for (const char* name : {"OMPI_MCA_hwloc_base_binding_policy", "OMPI_MCA_hwloc_base_cpu_set",
                           "OMPI_MCA_hwloc_base_cpu_list", "OMPI_MCA_rmaps_base_cpus_per_rank",
                           "OMPI_MCA_orte_rankfile"}) {
    if (variable(name) != nullptr) return true;
  }
  const char* mapping = variable("OMPI_MCA_rmaps_base_mapping_policy");
  return mapping != nullptr && lower_case(mapping).find("pe=") != std::string::npos;
}

}  // namespace

Launch Launch::read(const Environment& variable) {
  // Inside a Slurm job, mpirun's ranks also inherit the variables of the step that started them.
  if (const char* ranks = variable("OMPI_COMM_WORLD_SIZE")) {
    return {true, largest_count(ranks), largest_count(variable("OMPI_COMM_WORLD_LOCAL_SIZE")),
            variable("OMPI_MCA_orte_bound_at_launch") != nullptr && !binding_was_chosen(variable)};
  }
  if (variable("PMIX_RANK") == nullptr) {
    return {.unconnected = largest_count(variable("SLURM_STEP_NUM_TASKS")) > 1};
  }
  return {false, largest_count(variable("SLURM_STEP_NUM_TASKS")),
          largest_count(variable("SLURM_STEP_TASKS_PER_NODE"))};
}

}  // namespace solve
