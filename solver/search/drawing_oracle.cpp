#include "solver/search/drawing_oracle.hpp"

namespace solve {

std::unique_ptr<Oracle> with_havens(
    const AnyGame& /*game*/, std::uint64_t memory,
    const std::function<std::unique_ptr<Oracle>(std::uint64_t memory)>& make) {
  return make(memory);
}

}  // namespace solve
