#include "solver/retrograde/discovery.hpp"

#include <fmt/format.h>

#include "solver/text.hpp"

namespace solve {

void throw_too_many_keys(std::uint64_t keys, std::uint64_t memory) {
  throw ResourceError(fmt::format(
      "a full solve needs more than the {} of memory allowed: {} positions were found, with more "
      "to come; raise --memory, or choose smaller rules",
      in_bytes(static_cast<double>(memory)), grouped(keys)));
}

}  // namespace solve
