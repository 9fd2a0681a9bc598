#include "solver/search/network.hpp"

#include <doctest/doctest.h>

#include "solver/base/cpu.hpp"
#include "solver/base/random.hpp"

namespace solve::network_tests {

using Inputs = search::Features<2, 2>;
using Online = search::OnlineNetwork<Inputs, 32>;

Inputs random_inputs(Random& random) {
  return {{random.below(1 << 12), random.below(16)}, static_cast<int>(random.below(2))};
}

/// No sum of weights for the two bits could give this.
bool reaches(const Inputs& node) { return (node.bits[0] & 1) != (node.bits[1] & 1); }

std::unique_ptr<Online> trained(int examples) {
  auto network = std::make_unique<Online>();
  Random random(1);
  on_best_cpu_path([&](auto /*path*/) {
    for (int example = 0; example < examples; ++example) {
      const Inputs node = random_inputs(random);
      network->learn(node, search::TrainingTarget::of(reaches(node), node.kind == 0 ? 4 : 64),
                     0.01F);
    }
  });
  return network;
}

TEST_CASE("a network learns the odds and the work") {
  const auto network = trained(12'000);
  Random random(2);
  for (int trial = 0; trial < 100; ++trial) {
    const Inputs node = random_inputs(random);
    const search::Guess guess = network->guess(node);
    REQUIRE((guess.log_odds > 0) == reaches(node));
    REQUIRE(std::abs(guess.log_of_likely_work() - (node.kind == 0 ? 2 : 6)) < 1);
  }
}

TEST_CASE("a guess depends on neither the nodes before it nor those beside it") {
  const auto own = trained(500);
  Random random(3);
  std::vector<Inputs> nodes(50);
  for (Inputs& node : nodes) node = random_inputs(random);
  own->network.guess_all(nodes, own->last, [&](std::size_t index, const search::Guess& guess) {
    decltype(own->last) fresh;
    CHECK(guess.penalty() == own->network.guess(nodes[index], fresh).penalty());
  });
}

TEST_CASE("every processor path trains the same network") {
  const CpuPath best = cpu_path();
  std::vector<float> odds;
  for (const CpuPath path : available_cpu_paths()) {
    use_cpu_path(path);
    odds.push_back(trained(500)->guess({{5, 3}, 1}).log_odds);
  }
  use_cpu_path(best);
  CHECK(odds.front() == odds.back());
}

TEST_CASE("the rough powers and logarithms are within a hundredth") {
  for (int tenths = -200; tenths < 400; tenths += 3) {
    const float power = static_cast<float>(tenths) / 10;
    CHECK(std::abs(search::rough_exp2(power) / std::exp2(power) - 1) < 0.01);
    CHECK(std::abs(search::rough_log2(std::exp2(power)) - power) < 0.01);
  }
}

}  // namespace solve::network_tests
