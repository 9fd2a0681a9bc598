#include "tools/cli/resources.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <optional>

#include <fmt/format.h>
#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include "solver/base/parallel.hpp"
#include "solver/error.hpp"
#include "solver/text.hpp"
#include "tools/cli/machine.hpp"

namespace solve::tools {
namespace {

constexpr int most_threads = 1024;
/// These are constants, so that the same command fits or fails in the same way each time.
constexpr std::uint64_t program_bytes = 18 << 20;
constexpr std::uint64_t mpi_library_bytes = 16 << 20;

std::uint64_t parse_memory(const std::string& typed) {
  constexpr std::string_view units = "kmgt";
  std::string text = lower_case(without_spaces(typed));
  for (const char suffix : {'b', 'i'}) {
    if (text.ends_with(suffix)) text.pop_back();
  }
  const std::size_t unit = text.empty() ? std::string::npos : units.find(text.back());
  if (unit != std::string::npos) text.pop_back();
  const double bytes = std::ldexp(parse_real(text).value_or(0), 10 * static_cast<int>(unit + 1));
  if (bytes >= 1 && bytes <= 0x1p60) return static_cast<std::uint64_t>(bytes);
  throw InputError(
      fmt::format("--memory takes a size such as 512M or 4G, not {}", in_quotes(typed)));
}

/// What `ulimit -v` and `ulimit -d` leave. They count memory that is reserved and never touched.
std::optional<std::uint64_t> free_address_space() {
  std::array<std::uint64_t, 6> pages{};
  std::ifstream status("/proc/self/statm");
  for (std::uint64_t& count : pages) status >> count;
  std::optional<std::uint64_t> least;
  for (const auto& [resource, used] : {std::pair{RLIMIT_AS, pages[0]}, {RLIMIT_DATA, pages[5]}}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    const std::uint64_t left = limit.rlim_cur - std::min(limit.rlim_cur, used * getpagesize());
    least = std::min(least.value_or(left), left);
  }
  return least;
}

}  // namespace

Arguments resource_flags_in(const std::vector<std::string>& words) {
  Arguments arguments;
  for (std::size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
    const std::size_t equals = words[i].find('=');
    const std::string flag = lower_case(words[i].substr(0, equals));
    if (flag != "--memory" && flag != "--threads") continue;
    if (equals != std::string::npos) {
      arguments.add({flag.substr(2), "N", ""}, words[i].substr(equals + 1));
    } else if (i + 1 < words.size()) {
      arguments.add({flag.substr(2), "N", ""}, words[++i]);
    }
  }
  return arguments;
}

MemoryLimit limit_the_process(const Arguments& arguments, bool is_mpi_rank) {
  MemoryLimit limit{.program_bytes = program_bytes + (is_mpi_rank ? mpi_library_bytes : 0)};
  const std::uint64_t least = limit.least_bytes();
  const auto typed = arguments.text("memory");
  limit.process_bytes = typed ? parse_memory(*typed) : std::max(usable_memory() / 5 * 4, least);
  if (limit.process_bytes < least) {
    throw InputError(
        fmt::format("--memory must be at least {}M{}, not {}: it covers the program itself",
                    least >> 20, is_mpi_rank ? " for each MPI rank" : "", in_quotes(*typed)));
  }
  const auto asked = arguments.integer("threads", 1, most_threads);
  std::uint64_t threads = asked ? *asked : usable_threads();

  if (const auto space = free_address_space()) {
    // A quarter goes to the threads' stacks, and a quarter to what libraries reserve.
    threads = std::min(threads, 1 + *space / 4 / thread_stack_bytes);
    limit.process_bytes = std::min(limit.process_bytes, least + *space / 2);
    // The C library would otherwise reserve 64 MiB for each thread's heap.
    mallopt(M_ARENA_MAX, 1);
  }
  const std::uint64_t half_of_the_rest = (limit.process_bytes - limit.program_bytes) / 2;
  limit.threads = static_cast<int>(std::min(threads, half_of_the_rest / MemoryLimit::thread_bytes));
  set_memory_limit(limit);
  return limit;
}

}  // namespace solve::tools

// Every container allocates through these, so the limit also holds for memory that no plan counts.
// They are in this file so that only a program that sets a limit links them. AddressSanitizer has
// its own.
#ifndef SOLVE_SANITIZED

void* operator new(std::size_t bytes) {
  solve::require_room_for(bytes);
  if (void* memory = std::malloc(std::max<std::size_t>(bytes, 1))) return memory;
  throw std::bad_alloc();
}
// Inlined, these would look to GCC like a free() of what `new` gave.
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept {
  std::free(memory);
}

#endif
