#include "solver/model/any_game.hpp"

#include <fmt/format.h>

#include "solver/text.hpp"

namespace solve {

void refuse_symmetry(const AnyGame& game, const State& state, const State& image) {
  throw InputError(fmt::format(
      "{}: the rules do not have the symmetry that they declare: best play from {} differs from "
      "that of its image {}",
      game.info().name, in_quotes(game.format(state)), in_quotes(game.format(image))));
}

}  // namespace solve
