// The deals of a game file that shuffles its set-up.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "games/script/source.hpp"
#include "solver/model/state.hpp"

namespace solve::script {

class Script;

/// All are equally likely. Threads may share it. Each method throws FaultyFile.
class Deals {
 public:
  /// For each place of every pile, the kind of what lies there.
  using Deal = std::vector<std::vector<int>>;

  Deals(const Source& source, const Rules& rules);
  Deals(const Deals&) = delete;
  Deals& operator=(const Deals&) = delete;
  ~Deals();

  /// With those that `illegal` refuses. Nothing if there are 2^63 or more.
  std::optional<std::uint64_t> count() const;
  const Deal& first() const { return first_; }
  /// False after the last.
  static bool advance(Deal& deal);
  /// Nothing if `illegal` refuses it.
  std::optional<State> start_of(const Deal& deal) const;
  /// The start under `--deal number`.
  State random_start(std::uint64_t number) const;

 private:
  std::optional<State> start_from(const char* function, const std::string& text) const;

  std::unique_ptr<Script> script_;
  Deal first_;
};

}  // namespace solve::script
