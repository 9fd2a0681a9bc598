#include "solver/base/parallel.hpp"

#include <atomic>
#include <chrono>
#include <stdexcept>
#include <thread>

#include <doctest/doctest.h>

namespace solve::testing::parallel_tests {

using namespace std::chrono_literals;

/// How many copies of a task were running at once. Each waits for the others, up to a point.
int copies_at_once(int copies) {
  std::atomic<int> arrived = 0;
  std::atomic<int> met_all = 0;
  const auto give_up = std::chrono::steady_clock::now() + 20s;
  run_together(copies, [&] {
    ++arrived;
    while (arrived < copies && std::chrono::steady_clock::now() < give_up) {
      std::this_thread::sleep_for(1ms);
    }
    if (arrived == copies) ++met_all;
  });
  return met_all;
}

TEST_CASE("every thread takes part, also after it has fallen asleep") {
  for (const int threads : {1, 2, 9}) {
    with_threads(threads, [&] {
      CHECK(thread_count() == threads);
      for (int round = 0; round < 3; ++round) {
        CHECK(copies_at_once(threads) == threads);
        std::this_thread::sleep_for(30ms);
      }
    });
  }
}

TEST_CASE("an exception on any thread reaches the caller") {
  const auto fail = [](std::uint64_t item) {
    if (item == 700) throw std::range_error("item 700");
  };
  for (int trial = 0; trial < 20; ++trial) {
    CHECK_THROWS_AS(with_threads(4, [&] { parallel_each(1000, fail); }), std::range_error);
  }
}

}  // namespace solve::testing::parallel_tests
