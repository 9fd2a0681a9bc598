// What the engine is measured against: a plain memoised search, with the same bitboards, symmetry
// and reduction. Usage: fourmi_baseline BOARD SIZE
#include <boost/unordered/unordered_flat_map.hpp>
#include <fmt/format.h>

#include "games/fourmi/fourmi.hpp"
#include "solver/base/hash.hpp"

namespace {

using solve::Outcome;
using Fourmi = solve::fourmi::Fourmi<std::uint64_t>;
using Memo = boost::unordered_flat_map<Fourmi::Key, Outcome, solve::ByBytes>;

Outcome search(const Fourmi& game, Fourmi::Position position, Memo& memo) {
  if (const auto result = game.result(position)) return Outcome::of(*result, 0);
  const Fourmi::Key key = game.key(position);
  if (const auto known = memo.find(key); known != memo.end()) return known->second;
  Outcome best;
  game.moves(position, [&](Fourmi::Move move) {
    best = std::max(best, search(game, game.play(position, move), memo).for_mover());
  });
  return memo[key] = best;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) throw solve::InputError("usage: fourmi_baseline BOARD SIZE");
  const auto rules =
      solve::Rules(Fourmi::info().options).set("board", argv[1]).set("size", argv[2]);
  if (solve::pyramid::Pyramid(rules).cell_count() >= 64) throw solve::InputError("too large");
  const Fourmi game(rules);
  Memo memo;
  const Outcome outcome = search(game, game.start(), memo);
  fmt::print("{} in {}, {} keys\n", name_of(outcome.value()), outcome.distance(), memo.size() + 1);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
