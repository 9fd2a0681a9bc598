#include "solver/base/memory.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <exception>

#include <fcntl.h>
#include <unistd.h>

#include "solver/base/buffer.hpp"

namespace solve {
namespace {

// A sanitizer's shadow memory is resident too, and no part of what the limit is about.
#ifdef SOLVE_SANITIZED
constexpr bool is_enforced = false;
#else
constexpr bool is_enforced = true;
#endif

/// Room for what grows without calling require_room_for: stacks, pages of code, and the C
/// libraries' own heaps.
constexpr std::uint64_t unasked_bytes = 1536 << 10;

MemoryLimit the_limit;
/// What one thread may allocate before it reads the process's resident size again.
std::uint64_t allowance = 0;
thread_local std::uint64_t allocated_since_asking = 0;
thread_local bool was_refused = false;

std::uint64_t fixed_bytes(const MemoryLimit& limit) {
  return limit.program_bytes + limit.threads * MemoryLimit::thread_bytes;
}

}  // namespace

std::uint64_t MemoryLimit::work_bytes() const {
  return (process_bytes - std::min(process_bytes, fixed_bytes(*this))) / 16 * 15;
}

double MemoryLimit::process_bytes_for(double work) const {
  if (process_bytes == 0) return work;
  return std::max(std::ceil(work / 15) * 16 + static_cast<double>(fixed_bytes(*this)),
                  static_cast<double>(least_bytes()));
}

void set_memory_limit(const MemoryLimit& limit) {
  constexpr std::uint64_t least_allowance = 16 << 10;
  constexpr std::uint64_t most_allowance = 8 << 20;
  the_limit = limit;
  allowance = std::clamp(limit.process_bytes / 256 / std::max(limit.threads, 1), least_allowance,
                         most_allowance);
}

const MemoryLimit& memory_limit() { return the_limit; }

// This runs inside operator new, so it allocates nothing.
std::uint64_t resident_bytes() {
  static const int status = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
  std::array<char, 128> text{};
  if (pread(status, text.data(), text.size() - 1, 0) <= 0) return 0;
  char* second_number = nullptr;
  std::strtoull(text.data(), &second_number, 10);
  return std::strtoull(second_number, nullptr, 10) * sysconf(_SC_PAGESIZE);
}

bool has_room_for(std::uint64_t bytes) {
  if (!is_enforced || the_limit.process_bytes == 0) return true;
  const auto fits = [&] {
    return resident_bytes() + bytes + unasked_bytes + 2 * allowance * the_limit.threads <=
           the_limit.process_bytes;
  };
  if (bytes > the_limit.process_bytes) return false;
  if (fits()) return true;
  release_freed_memory();
  return fits();
}

void require_room_for(std::uint64_t bytes) {
  allocated_since_asking += bytes;
  if (allocated_since_asking < allowance) return;
  // Some destructors allocate, and must not throw while the stack unwinds.
  const bool is_refused = std::uncaught_exceptions() == 0 && !has_room_for(bytes);
  // A first refusal leaves one more allowance, in which to report it. A caller that shrugs off
  // refusals, as a JIT compiler does, must not get a new one each time.
  allocated_since_asking = is_refused && was_refused ? allowance : 0;
  if (std::uncaught_exceptions() == 0) was_refused = is_refused;
  if (is_refused) throw MemoryLimitReached();
}

ResourceError out_of_memory(const std::bad_alloc& failure) {
  if (dynamic_cast<const MemoryLimitReached*>(&failure) == nullptr) {
    return ResourceError("out of memory: the system refused more; try a lower --memory");
  }
  return ResourceError("out of memory: this needs more than --memory allows; raise it");
}

}  // namespace solve
