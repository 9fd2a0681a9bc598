// Compares a game's shelter, and the haven that is found in it, with a full solve.
#include "solver/base/parallel.hpp"
#include "solver/conformance/checks.hpp"
#include "solver/model/game_engines.hpp"
#include "solver/retrograde/engine.hpp"
#include "solver/search/haven_search.hpp"

namespace solve::conformance {
namespace {

/// A haven needs a board with room, so a dense table may be this much larger than the others.
constexpr double dense_factor = 100;
/// Playing a ply costs far more than reading a value, so it is done from one slot in so many.
constexpr std::uint64_t slots_a_ply = 61;

void check_position(const Subject& subject, const Haven& haven, const Table& table,
                    const State& state, bool plays_on) {
  for (const bool our_turn : {true, false}) {
    if (!haven.contains({state, our_turn})) continue;
    subject.require(table.probe(state).value() != (our_turn ? Value::loss : Value::win), state,
                    "a side is in its haven, but loses");
    subject.require(!plays_on || haven.survives_a_ply({state, our_turn}), state,
                    "a side can be forced out of its haven");
  }
}

}  // namespace

void havens_hold(Subject& subject) {
  const AnyGame& game = subject.game;
  const State start = game.start();
  const auto dense = game.engines().estimate(Storage::dense, start);
  const bool is_dense = dense && dense->slots <= dense_factor * subject.settings.most_slots;
  if (!is_dense) reference(subject);  // Skips a game that is too large.

  const Budget budget = free_budget(subject);
  const std::shared_ptr<const Space> space =
      game.engines().space(is_dense ? Storage::dense : Storage::hashed, {&start, 1}, budget);
  const std::unique_ptr<Table> table = solve_in_memory(game, space, {}, budget);
  const std::uint64_t spare = budget.memory - std::min(budget.memory, table->bytes());
  const std::optional<Haven> haven = find_haven(game, spare / 8 / sizeof(AndOrNode), budget);
  if (!haven) throw Skipped("the shelter has too many traps");

  for (TierId tier = 0; tier < space->tier_count(); ++tier) {
    parallel_ranges(space->tier_size(tier), 4096, [&](std::uint64_t begin, std::uint64_t end) {
      budget.check();
      for (std::uint64_t index = begin; index < end; ++index) {
        if (const std::optional<State> state = space->position_at({tier, index})) {
          check_position(subject, *haven, *table, *state, index % slots_a_ply == 0);
        }
      }
    });
  }
}

}  // namespace solve::conformance
