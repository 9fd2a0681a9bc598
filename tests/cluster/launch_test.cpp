#include <map>
#include <string>
#include <tuple>

#include <doctest/doctest.h>

#include "solver/cluster/cluster.hpp"

namespace solve::testing::launch_tests {

std::tuple<bool, int, int> launch_under(const std::map<std::string, std::string>& variables) {
  const Launch launch = Launch::read([&](const char* name) {
    const auto found = variables.find(name);
    return found == variables.end() ? nullptr : found->second.c_str();
  });
  return {launch.by_mpirun, launch.ranks, launch.ranks_here};
}

TEST_CASE("a launcher's variables give the ranks, and those that share this machine") {
  CHECK(launch_under({}) == std::tuple(false, 1, 1));
  CHECK(launch_under({{"OMPI_COMM_WORLD_SIZE", "many"}}) == std::tuple(true, 1, 1));

  std::map<std::string, std::string> step{{"SLURM_STEP_NUM_TASKS", "7"},
                                          {"SLURM_STEP_TASKS_PER_NODE", "1,2(x3)"}};
  // Without PMIx, a step's tasks cannot find each other, which join_cluster refuses.
  CHECK(launch_under(step) == std::tuple(false, 1, 1));
  step["PMIX_RANK"] = "0";
  CHECK(launch_under(step) == std::tuple(false, 7, 2));
  step["OMPI_COMM_WORLD_SIZE"] = "28";
  step["OMPI_COMM_WORLD_LOCAL_SIZE"] = "4";
  CHECK(launch_under(step) == std::tuple(true, 28, 4));
}

}  // namespace solve::testing::launch_tests
