// The facts for proofs of Coucou's draws. docs/games/coucou.md states and proves each.
//
// The variants of a board are its pairs of reserves. Their class is the number of spare pieces, and
// the supply is our own reserve.
#include "games/coucou/engines/facts.hpp"

#include <algorithm>

#include "games/coucou/engines/fixed_pieces.hpp"
#include "games/coucou/images.hpp"
#include "solver/base/cpu.hpp"

namespace solve::coucou {
namespace {

class CoucouFacts final : public DrawFacts {
 public:
  using Bits = std::uint32_t;
  /// The highest bit of a key's word says whose turn it is.
  static constexpr int most_cells = 31;

  explicit CoucouFacts(const Coucou& game)
      : fixed_pieces_(game.pyramid(), game.readings()),
        images_(game.pyramid()),
        cells_(game.pyramid().cell_count()) {}

  bool cover(const State& state) const override { return counts({state}).spare() < classes; }

  std::optional<Needs> sure_hold(const AndOrNode& at) const override {
    const Counts now = counts(at);
    if (now.empty == 0) return at.our_turn ? std::nullopt : std::optional(Needs{});
    if (now.spare() >= 0 && now.theirs > 0) return std::nullopt;
    Needs needs{};
    for (int spare = 0; spare < classes; ++spare) needs[spare] = all_pieces(spare, now);
    return needs;
  }

  Key key(const AndOrNode& at) const override {
    return on_best_cpu_path([&](auto /*path*/) {
      const Stand<Bits> stand = fixed_pieces_.simplified(at.state.as<Position>().stand<Bits>());
      Key key = images_.chosen({stand.own, stand.enemy, stand.served});
      key[0] |= Bits{at.our_turn} << most_cells;
      return key;
    });
  }

  bool are_met(const Needs& needs, const AndOrNode& at) const override {
    const Counts now = counts(at);
    return now.ours >= needs[now.spare()];
  }

  Needs needs_before(const AndOrNode& at, const AndOrNode& next, Needs needs) const override {
    const Counts now = counts(at);
    const Counts then = counts(next);
    if (then.spare() < now.spare()) {
      // A capture with no piece to spare is a sure hold.
      std::shift_right(needs.begin(), needs.end(), 1);
      needs[0] = 0;
    }
    const auto spent = static_cast<std::uint8_t>(now.ours - then.ours);
    for (int spare = 0; spare < classes; ++spare) {
      // With no piece, our moves would be other ones.
      const auto least = std::max<std::uint8_t>(needs[spare] + spent, 1);
      needs[spare] = std::min(least, all_pieces(spare, now));
    }
    return needs;
  }

 private:
  static constexpr int classes = std::tuple_size_v<Needs>;

  struct Counts {
    int spare() const { return ours + theirs - empty; }

    int ours;
    int theirs;
    int empty;
  };

  Counts counts(const AndOrNode& at) const {
    const Stand<Bits> stand = at.state.as<Position>().stand<Bits>();
    const int empty = cells_ - count_bits(stand.filled());
    return at.our_turn ? Counts{stand.own_reserve, stand.enemy_reserve, empty}
                       : Counts{stand.enemy_reserve, stand.own_reserve, empty};
  }

  /// Our reserve where the opponent's is empty, which is a sure hold.
  static std::uint8_t all_pieces(int spare, const Counts& now) {
    return static_cast<std::uint8_t>(spare + now.empty);
  }

  FixedPieces<Bits> fixed_pieces_;
  Images<Bits> images_;
  int cells_;
};

}  // namespace

std::shared_ptr<const DrawFacts> draw_facts_of(const Coucou& game) {
  const bool suits = game.pyramid().cell_count() <= CoucouFacts::most_cells &&
                     game.readings().capture == CaptureRule::remove &&
                     game.readings().exhausted == ExhaustedRule::pass;
  return suits ? std::make_shared<CoucouFacts>(game) : nullptr;
}

}  // namespace solve::coucou
