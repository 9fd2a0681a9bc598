#include "solver/base/memory.hpp"

#include <cstring>
#include <vector>

#include <doctest/doctest.h>

#include "solver/base/buffer.hpp"

namespace solve::testing::memory_tests {

TEST_CASE("the limit that a message names gives the work what it needs") {
  for (const double work : {2e6, 12345678.0, 3e12}) {
    MemoryLimit limit{.process_bytes = 1, .program_bytes = 18 << 20, .threads = 3};
    limit.process_bytes = static_cast<std::uint64_t>(limit.process_bytes_for(work));
    CHECK(static_cast<double>(limit.work_bytes()) >= work);
    CHECK(static_cast<double>(limit.work_bytes()) < work + 16);
  }
}

TEST_CASE("memory that no plan counted stops at the limit" * doctest::test_suite("slow")) {
  release_freed_memory();
  const std::uint64_t most = resident_bytes() + (24 << 20);
  set_memory_limit({.process_bytes = most, .threads = 1});
  std::vector<Buffer> held;
  const auto fill = [&] {
    while (held.size() < 100) {
      const Buffer& buffer = held.emplace_back(2 << 20);
      std::memset(buffer.data(), 1, buffer.size());
    }
  };
  CHECK_THROWS_AS(fill(), MemoryLimitReached);
  const std::uint64_t peak = resident_bytes();
  set_memory_limit({});
  CHECK(peak <= most);
  CHECK(held.size() >= 8);
}

TEST_CASE("a caller that ignores refusals stops at the limit too" * doctest::test_suite("slow")) {
  constexpr std::size_t request_bytes = 4 << 10;
  constexpr std::size_t requests = 4000;
  std::vector<Buffer> held;
  held.reserve(requests);
  release_freed_memory();
  const std::uint64_t most = resident_bytes() + (4 << 20);
  set_memory_limit({.process_bytes = most, .threads = 1});
  std::size_t refusals = 0;
  while (held.size() + refusals < requests) {
    try {
      held.emplace_back(request_bytes);
    } catch (const MemoryLimitReached&) {
      ++refusals;
    }
  }
  const std::uint64_t peak = resident_bytes();
  set_memory_limit({});
  CHECK(peak <= most);
  CHECK(refusals > requests / 2);
}

}  // namespace solve::testing::memory_tests
