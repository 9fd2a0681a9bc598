// libFuzzer's entry. SOLVE_FUZZ names the target; scripts/fuzz runs them all.
#include <cstdint>
#include <cstdlib>

#include "solver/base/parallel.hpp"
#include "tests/fuzz/targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const name = std::getenv("SOLVE_FUZZ");
  static const auto target = solve::testing::fuzz_targets().at(name != nullptr ? name : "table");
  solve::with_threads(1, [&] { target({reinterpret_cast<const char*>(data), size}); });
  return 0;
}
