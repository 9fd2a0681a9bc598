#include "tools/cli/machine.hpp"

#include <algorithm>
#include <fstream>
#include <optional>
#include <vector>

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include "solver/jobs/launch.hpp"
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
    const std::vector<std::string> controllers = split(fields[1], ',');
    if (!fields[1].empty() && std::ranges::count(controllers, controller) == 0) continue;
    folders.push_back(root / "sys/fs/cgroup" / fields[1]);
    for (const Path& part : Path(fields[2]).relative_path())
      folders.push_back(folders.back() / part);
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

}  // namespace

std::uint64_t usable_memory(const Path& root) {
  std::uint64_t memory = available_memory(root);
  for (const Path& group : control_groups(root, "memory")) {
    for (const char* name : {"memory.max", "memory.limit_in_bytes"}) {
      if (const auto limit = number_in(group / name))
        memory = std::min<std::uint64_t>(memory, *limit);
    }
  }
  memory /= Launch::read().ranks_here;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0) memory = std::min<std::uint64_t>(memory, limit.rlim_cur);
  }
  return memory;
}

int usable_threads(const Path& root) {
  cpu_set_t allowed;
  std::int64_t threads = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                             ? CPU_COUNT(&allowed)
                             : sysconf(_SC_NPROCESSORS_ONLN);
  threads =
      std::min<std::int64_t>(threads, sysconf(_SC_NPROCESSORS_ONLN) / Launch::read().ranks_here);
  const auto cap = [&](std::optional<std::int64_t> quota, std::optional<std::int64_t> period) {
    if (quota && period) threads = std::min(threads, (*quota + *period - 1) / *period);
  };
  for (const Path& group : control_groups(root, "cpu")) {
    cap(number_in(group / "cpu.max"), number_in(group / "cpu.max", 1));
    cap(number_in(group / "cpu.cfs_quota_us"), number_in(group / "cpu.cfs_period_us"));
  }
  return static_cast<int>(std::max<std::int64_t>(threads, 1));
}

}  // namespace solve::tools
