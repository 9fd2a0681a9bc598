// The result of `verify` for a proof file.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "solver/store/proof_checker.hpp"

namespace solve::tools {

struct ProofCheck {
  /// Null if the file is too damaged to name it.
  std::unique_ptr<AnyGame> game;
  State root;
  std::uint64_t bytes = 0;
  /// The rest is set if there is no `fault`.
  std::uint64_t blocks = 0;
  std::uint64_t steps = 0;
  std::uint64_t fingerprint = 0;
  CheckedProof proved;
  std::optional<std::string> fault;
};

}  // namespace solve::tools
