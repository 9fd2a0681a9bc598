#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "solver/error.hpp"

namespace solve {

class Cluster;

/// What a piece of work may spend, and where it reports progress. Copy one to narrow it.
/// Threads are not here: parallel work runs in the caller's TBB arena (see parallel.hpp).
struct Budget {
  using Clock = std::chrono::steady_clock;
  /// A stage's name with the work done and its total, which is 0 when it is not known.
  using Progress = std::function<void(std::string_view, std::uint64_t, std::uint64_t)>;

  std::uint64_t memory = std::uint64_t{1} << 30;
  std::optional<Clock::time_point> deadline{};
  /// Called from any thread, as often as the work likes.
  Progress progress{};
  /// Other processes that wait to help with full solves, one solve at a time.
  Cluster* cluster = nullptr;
  /// Set by turn(): the deadline of the whole work, of which this budget is one time slice.
  std::optional<Clock::time_point> end_of_turns{};

  /// The same budget, ending no later than `seconds` from now.
  Budget within(double seconds) const;
  /// As `within`, for one time slice of work that will be resumed.
  Budget turn(double seconds) const;
  /// With that share of the time that is left, if there is a deadline.
  Budget share(double part) const;
  std::optional<double> seconds_left() const;
  /// With that share of the memory, and at most `most` bytes.
  Budget portion(double part, std::uint64_t most = UINT64_MAX) const;
  /// With the memory that is left once so many bytes are held.
  Budget without(std::uint64_t bytes) const;

  /// True once the time is up or the user has interrupted the run. It reads the clock.
  bool expired() const;
  /// The same, but the end of a turn does not count. For a step that would be lost if cut short.
  bool expired_for_good() const;
  /// Throws Stopped if expired.
  void check() const;
  static Stopped interruption();
  static Stopped time_up();
  void report(std::string_view stage, std::uint64_t done, std::uint64_t total) const;
};

/// Expires every budget, or lifts that. Safe in a signal handler.
void set_interrupted(bool interrupted);
bool was_interrupted();

}  // namespace solve
