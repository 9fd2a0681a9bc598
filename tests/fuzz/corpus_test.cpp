#include <doctest/doctest.h>

#include "tests/fuzz/targets.hpp"
#include "tests/support/scratch_folder.hpp"

namespace solve::testing::fuzz_tests {

TEST_CASE("the fuzzers' seeds are accepted, and the inputs named refused-* are refused") {
  for (const auto& [name, accepts] : fuzz_targets()) {
    int inputs = 0;
    for (const auto& file :
         std::filesystem::directory_iterator(SOLVE_SOURCE_DIR "/tests/fuzz/corpus/" + name)) {
      INFO(file.path().string());
      CHECK(accepts(contents_of(file)) != file.path().filename().string().starts_with("refused-"));
      ++inputs;
    }
    CHECK(inputs > 0);
  }
}

}  // namespace solve::testing::fuzz_tests
