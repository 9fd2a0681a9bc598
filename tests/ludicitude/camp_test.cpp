#include <algorithm>

#include <doctest/doctest.h>

#include "games/ludicitude/camp_shelter.hpp"
#include "solver/search/haven_search.hpp"
#include "tests/support/solving.hpp"

namespace solve::ludicitude::camp_tests {

/// The camp as the prototype of tests/expected/ludicitude-real.json sees it: the enemy may move a
/// block that was just moved.
class CampAgainstALaxEnemy final : public Shelter {
 public:
  explicit CampAgainstALaxEnemy(std::shared_ptr<const Shelter> camp) : camp_(std::move(camp)) {}

  std::string description() const override { return camp_->description(); }
  void each_exposed(const Visit& visit) const override { camp_->each_exposed(visit); }
  StandIns stand_ins(const AndOrNode& at) const override {
    return camp_->stand_ins(at.our_turn ? at : barring(at, {}));
  }
  void each_before(const AndOrNode& stand_in, const Visit& visit) const override {
    camp_->each_before(stand_in, visit);
    if (stand_in.our_turn) return;
    const Layout layout = stand_in.state.as<Position>().layout;
    for (const int anchor : EachBit(layout.all_anchors())) {
      camp_->each_before(barring(stand_in, layout.block_at(anchor)), visit);
    }
  }

 private:
  static AndOrNode barring(const AndOrNode& at, Block block) {
    auto position = at.state.as<Position>();
    position.barred = block;
    return {State::of(position), at.our_turn};
  }

  std::shared_ptr<const Shelter> camp_;
};

TEST_CASE("the real camp has the traps that a plain prototype found") {
  const auto game = testing::built_in("ludicitude");
  const std::vector<AndOrNode> exact = find_haven(*game, 1000, {}).value().traps();
  CHECK(std::ranges::count(exact, true, &AndOrNode::our_turn) == 19);

  Haven lax(*game, std::make_shared<CampAgainstALaxEnemy>(game->shelter()));
  for (std::size_t known = SIZE_MAX; known != lax.trap_count();) {
    known = lax.trap_count();
    lax.each_suspect([&](const AndOrNode& suspect) {
      if (!lax.survives_a_ply(suspect)) lax.add_trap(suspect);
      return true;
    });
  }
  const std::vector<AndOrNode> traps = lax.traps();
  CHECK(std::ranges::count(traps, true, &AndOrNode::our_turn) == 95);
  CHECK(std::ranges::count(traps, false, &AndOrNode::our_turn) == 192);
  for (const AndOrNode& trap : exact) CHECK_FALSE(lax.contains(trap));
}

}  // namespace solve::ludicitude::camp_tests
