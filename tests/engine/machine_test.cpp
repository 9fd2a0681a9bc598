#include "tools/cli/machine.hpp"

#include <doctest/doctest.h>

#include "tests/support/scratch_folder.hpp"

namespace solve::testing::machine_tests {

TEST_CASE("a container's limits bound memory and threads") {
  const ScratchFolder root;
  root.write("proc/meminfo", "MemTotal: 9000000 kB\nMemAvailable:    8000000 kB\n");
  CHECK(tools::usable_memory(root.path()) == 8'192'000'000);

  Launch launch;
  SUBCASE("control groups of version 2, with the limit on an ancestor") {
    root.write("proc/self/cgroup", "0::/outer/inner\n");
    root.write("sys/fs/cgroup/outer/inner/memory.max", "max\n");
    root.write("sys/fs/cgroup/outer/memory.max", "500000000\n");
    root.write("sys/fs/cgroup/outer/cpu.max", "50000 100000\n");
  }
  SUBCASE("a soft limit, on a group whose name has colons") {
    root.write("proc/self/cgroup", "0::/pod:cri:7\n");
    root.write("sys/fs/cgroup/pod:cri:7/memory.high", "500000000\n");
    root.write("sys/fs/cgroup/pod:cri:7/memory.max", "900000000\n");
    root.write("sys/fs/cgroup/pod:cri:7/cpu.max", "100000 100000\n");
  }
  SUBCASE("a quota of two cores that two ranks share") {
    root.write("proc/self/cgroup", "0::/\n");
    root.write("sys/fs/cgroup/memory.max", "1000000000\n");
    root.write("sys/fs/cgroup/cpu.max", "200000 100000\n");
    launch.ranks_here = 2;
  }
  SUBCASE("control groups of version 1") {
    root.write("proc/self/cgroup", "4:memory:/job\n1:cpu,cpuacct:/\n");
    root.write("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "500000000\n");
    root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "100000\n");
    root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  }
  CHECK(tools::usable_memory(root.path(), launch) == 500'000'000);
  CHECK(tools::usable_threads(root.path(), launch) == 1);
}

}  // namespace solve::testing::machine_tests
