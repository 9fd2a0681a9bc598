// The memory of the whole process. Work plans within its Budget, which is the process's limit less
// what the program and its threads take. The limit itself stops whatever a plan has overlooked.
#pragma once

#include <cstdint>
#include <new>
#include <string>

#include "solver/error.hpp"
#include "solver/text.hpp"

namespace solve {

struct MemoryLimit {
  /// A thread's stack, its part of the heap, and its scratch lists.
  static constexpr std::uint64_t thread_bytes = 256 << 10;
  /// Beside the program, for a few threads and a small Budget.
  static constexpr std::uint64_t least_working_bytes = 2 << 20;

  /// The most that the process may hold at any moment. 0 is no limit.
  std::uint64_t process_bytes = 0;
  /// The program's code and libraries, and its small tables.
  std::uint64_t program_bytes = 0;
  int threads = 0;

  /// The lowest limit that is accepted.
  std::uint64_t least_bytes() const { return program_bytes + least_working_bytes; }
  /// What is left for a Budget. A sixteenth is kept back for the gaps in the heap.
  std::uint64_t work_bytes() const;
  /// The inverse: the limit under which a Budget gets that much.
  double process_bytes_for(double work) const;
};

/// Call it before starting threads. Without a limit, each of the functions below allows everything.
void set_memory_limit(const MemoryLimit& limit);
const MemoryLimit& memory_limit();

/// "1.5 GiB": the --memory under which a Budget gets that much, since that is what a user can set.
inline std::string memory_text(double work) {
  return in_bytes(memory_limit().process_bytes_for(work));
}

std::uint64_t resident_bytes();

/// Whether the process could touch that much more memory now. It asks the kernel.
bool has_room_for(std::uint64_t bytes);

class MemoryLimitReached : public std::bad_alloc {
 public:
  const char* what() const noexcept override { return "the memory limit was reached"; }
};

/// Throws MemoryLimitReached if there is no room. It is cheap enough to precede every allocation,
/// since it asks the kernel only after a thread has asked for a fair amount.
void require_room_for(std::uint64_t bytes);

/// It says whether the limit or the system refused.
ResourceError out_of_memory(const std::bad_alloc& failure);

/// Runs work that its caller can do without. A failed allocation becomes a ResourceError, like any
/// other shortage.
template <class Work>
decltype(auto) with_shortage_reported(const Work& work) {
  try {
    return work();
  } catch (const std::bad_alloc& failure) {
    throw out_of_memory(failure);
  }
}

}  // namespace solve
