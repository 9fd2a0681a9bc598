#include "solver/model/any_game.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include "solver/text.hpp"

namespace solve {

std::uint64_t AnyGame::rules_digest() const {
  const std::string identity =
      fmt::format("{} {} {}", info().name, rules().as_flags(), source_digest().value_or(0));
  return XXH3_64bits(identity.data(), identity.size());
}

void refuse_symmetry(const AnyGame& game, const State& state, const State& image) {
  throw InputError(fmt::format(
      "{}: the rules do not have the symmetry that they declare: best play from {} differs from "
      "that of its image {}",
      game.info().name, in_quotes(game.format(state)), in_quotes(game.format(image))));
}

}  // namespace solve
