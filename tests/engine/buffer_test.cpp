#include "solver/base/buffer.hpp"

#include <atomic>
#include <thread>

#include <doctest/doctest.h>
#include <sys/wait.h>
#include <unistd.h>

namespace solve::testing::buffer_tests {

void release_from_two_threads() {
  std::atomic<int> ready = 0;
  const auto release = [&] {
    ++ready;
    while (ready < 2) {
      // It spins, since waking a thread takes longer than the race.
    }
    release_freed_memory();
  };
  const std::jthread other(release);
  release();
}

// Only a process's first call is at risk, and only where a sanitizer has replaced malloc.
TEST_CASE("threads may release freed memory at the same moment") {
  for (int trial = 0; trial < 400; ++trial) {
    const pid_t child = fork();
    if (child == 0) {
      release_from_two_threads();
      _exit(0);
    }
    int status = -1;
    REQUIRE(waitpid(child, &status, 0) == child);
    REQUIRE(status == 0);
  }
}

}  // namespace solve::testing::buffer_tests
