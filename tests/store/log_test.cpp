#include "solver/store/log.hpp"

#include <doctest/doctest.h>

#include "solver/store/bytes.hpp"
#include "tests/support/scratch_folder.hpp"

namespace solve::testing::log_tests {

constexpr LogFormat short_records = {
    .opening = "LOG\n",
    .framed =
        [](std::string_view body) {
          std::string stored = static_cast<char>(body.size()) + std::string(body);
          put_number(stored, checksum(stored));
          return stored;
        },
    .head_bytes = 1,
    .tail_bytes = 8,
    .body_bytes = [](const File& file, std::uint64_t offset) -> std::uint64_t {
      return static_cast<std::uint8_t>(file.read_at(offset, 1).front());
    }};

using Bodies = std::vector<std::string>;

Bodies resumed(Log& log) {
  Bodies bodies;
  log.resume([&](std::string_view body, std::uint64_t /*offset*/) { bodies.emplace_back(body); });
  return bodies;
}

TEST_CASE("a log that is cut or damaged at any byte goes on after its last good record") {
  const Bodies written = {"one", "", "three"};
  const ScratchFolder folder;
  std::vector<std::uint64_t> ends;
  {
    Log log(short_records, folder.path("log"));
    for (const std::string& body : written) {
      log.append(body);
      ends.push_back(log.bytes());
    }
    log.keep(true);
    CHECK_THROWS_WITH_AS(Log(short_records, folder.path("log")), doctest::Contains("another run"),
                         InputError);
  }
  const std::string whole = contents_of(folder.path("log"));
  for (std::size_t place = short_records.opening.size(); place < whole.size(); ++place) {
    std::string damaged = whole;
    damaged[place] ^= 1;
    for (const std::string& bytes : {whole.substr(0, place), damaged}) {
      Bodies expected(written.begin(),
                      written.begin() + (std::ranges::upper_bound(ends, place) - ends.begin()));
      Log log(short_records, folder.write("log", bytes));
      REQUIRE(resumed(log) == expected);
      log.append(expected.emplace_back("more"));
      REQUIRE(resumed(log) == expected);
    }
  }
}

}  // namespace solve::testing::log_tests
