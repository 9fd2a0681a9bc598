#include "tools/cli/machine.hpp"

#include <algorithm>
#include <fstream>
#include <optional>
#include <vector>

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include "solver/text.hpp"

namespace solve::tools {
namespace {

using Path = std::filesystem::path;

std::optional<std::int64_t> number_in(const Path& file, std::size_t word = 0) {
  std::string line;
  std::getline(std::ifstream(file), line);
  const std::vector<std::string> words = words_of(line);
  const auto number = word < words.size() ? parse_integer(words[word]) : std::nullopt;
  return number > 0 ? number : std::nullopt;
}

/// The folders of this process's control group and its ancestors, any of which may set a limit.
std::vector<Path> control_groups(const Path& root, const std::string& controller) {
  std::vector<Path> folders;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const std::vector<std::string> fields = split(line, ':');
    if (fields.size() < 3) continue;
    // The path may hold colons of its own.
    const Path path = line.substr(fields[0].size() + fields[1].size() + 2);
    const std::vector<std::string> controllers = split(fields[1], ',');
    if (!fields[1].empty() && std::ranges::count(controllers, controller) == 0) continue;
    folders.push_back(root / "sys/fs/cgroup" / fields[1]);
    for (const Path& part : path.relative_path()) folders.push_back(folders.back() / part);
  }
  return folders;
}

std::uint64_t available_memory(const Path& root) {
  std::ifstream info(root / "proc/meminfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("MemAvailable:")) return std::stoull(words_of(line).at(1)) << 10;
  }
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

/// The cores that a process may run on. 0 stands for this process, and -1 for the whole machine.
cpu_set_t cores_of(pid_t process) {
  cpu_set_t cores;
  if (sched_getaffinity(process, sizeof cores, &cores) == 0) return cores;
  CPU_ZERO(&cores);
  for (int core = 0; core < sysconf(_SC_NPROCESSORS_ONLN); ++core) CPU_SET(core, &cores);
  return cores;
}

/// The cores that the ranks on this machine share.
cpu_set_t cores_of_the_job() {
  if (!Launch::read().by_mpirun) return cores_of(-1);
  // mpirun starts each rank as a process group, whose leader may be a script that runs us.
  std::ifstream status(Path("/proc") / std::to_string(getpgrp()) / "status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with("PPid:")) return cores_of(std::stoi(words_of(line).at(1)));
  }
  return cores_of(-1);
}

int core_count(const cpu_set_t& cores) { return CPU_COUNT(&cores); }

}  // namespace

void take_a_fair_share_of_cores() {
  const Launch launch = Launch::read();
  if (!launch.bound_by_default) return;
  const cpu_set_t shared = cores_of_the_job();
  if (core_count(cores_of(0)) < core_count(shared) / launch.ranks_here) {
    sched_setaffinity(0, sizeof shared, &shared);
  }
}

std::uint64_t usable_memory(const Path& root, const Launch& launch) {
  std::uint64_t memory = available_memory(root);
  for (const Path& group : control_groups(root, "memory")) {
    for (const char* name : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
      if (const auto limit = number_in(group / name))
        memory = std::min<std::uint64_t>(memory, *limit);
    }
  }
  memory /= launch.ranks_here;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0) memory = std::min<std::uint64_t>(memory, limit.rlim_cur);
  }
  return memory;
}

int usable_threads(const Path& root, const Launch& launch) {
  std::int64_t threads = core_count(cores_of_the_job());
  const auto cap = [&](std::optional<std::int64_t> quota, std::optional<std::int64_t> period) {
    if (quota && period) threads = std::min(threads, (*quota + *period - 1) / *period);
  };
  for (const Path& group : control_groups(root, "cpu")) {
    cap(number_in(group / "cpu.max"), number_in(group / "cpu.max", 1));
    cap(number_in(group / "cpu.cfs_quota_us"), number_in(group / "cpu.cfs_period_us"));
  }
  return static_cast<int>(
      std::clamp<std::int64_t>(threads / launch.ranks_here, 1, core_count(cores_of(0))));
}

}  // namespace solve::tools
