#include "solver/model/any_game.hpp"

#include <fmt/format.h>
#include <xxhash.h>

namespace solve {

std::uint64_t AnyGame::rules_digest() const {
  const std::string identity =
      fmt::format("{} {} {}", info().name, rules().as_flags(), source_digest().value_or(0));
  return XXH3_64bits(identity.data(), identity.size());
}

}  // namespace solve
