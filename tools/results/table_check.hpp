// The result of `verify` for a table file.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "solver/store/verify.hpp"

namespace solve::tools {

struct TableCheck {
  /// Null if the file is too damaged to name it. Then only `damage` is set.
  std::unique_ptr<AnyGame> game;
  std::string root;
  std::uint64_t bytes = 0;
  std::uint64_t blocks = 0;
  std::uint64_t slots = 0;
  std::uint64_t fingerprint = 0;

  std::optional<Sample> sample;
  Verification verification;
  std::optional<std::string> damage;

  bool passed() const { return !damage && !verification.wrong; }
  bool checked_every_slot() const { return passed() && verification.checked_slots == slots; }
};

}  // namespace solve::tools
