#include "solver/base/cpu.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>

#include "solver/error.hpp"
#include "solver/text.hpp"

namespace solve {
namespace {

const std::vector<std::string>& path_names() {
  static const std::vector<std::string> names = {"plain", "avx2"};
  return names;
}

CpuPath best_supported() {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) return CpuPath::avx2;
#endif
  return CpuPath::plain;
}

CpuPath first_choice() {
  const char* asked = std::getenv("SOLVE_CPU");
  if (asked == nullptr || *asked == '\0') return best_supported();
  const auto found = std::ranges::find(path_names(), lower_case(asked));
  if (found == path_names().end()) {
    throw InputError(unknown_name("SOLVE_CPU value", asked, path_names()));
  }
  return std::min(static_cast<CpuPath>(found - path_names().begin()), best_supported());
}

std::atomic<CpuPath>& chosen() {
  static std::atomic<CpuPath> path{first_choice()};
  return path;
}

}  // namespace

std::vector<CpuPath> available_cpu_paths() {
  std::vector<CpuPath> paths;
  for (const CpuPath path : {CpuPath::plain, CpuPath::avx2}) {
    if (path <= best_supported()) paths.push_back(path);
  }
  return paths;
}

CpuPath cpu_path() { return chosen().load(std::memory_order_relaxed); }

void use_cpu_path(CpuPath path) { chosen() = std::min(path, best_supported()); }

}  // namespace solve
