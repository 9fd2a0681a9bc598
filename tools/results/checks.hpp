// What `verify` found in each kind of file.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "solver/api/job_check.hpp"
#include "solver/proofs/proof_checker.hpp"
#include "solver/store/verify.hpp"

namespace solve::tools {

struct ProofCheck {
  /// Null if the file is too damaged to name it.
  std::unique_ptr<AnyGame> game;
  State root;
  std::uint64_t bytes = 0;
  /// The rest is set if there is no `fault`.
  std::uint32_t version = 0;
  std::uint64_t blocks = 0;
  std::uint64_t steps = 0;
  std::uint64_t fingerprint = 0;
  CheckedProof proved;
  std::optional<std::string> fault;
};

struct JobRecordCheck {
  /// Null if the record is damaged before it names one.
  std::unique_ptr<AnyGame> game;
  State root{};
  CheckedJobs jobs;
  std::optional<std::string> fault;
};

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
