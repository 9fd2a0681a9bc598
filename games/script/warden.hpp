// The limits on one interpreter's memory and time.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <utility>

namespace solve::script {

class Warden {
 public:
  static constexpr std::size_t most_bytes = 64 << 20;
  /// For one table or text. It bounds the work that a file can do in a single step.
  static constexpr std::size_t most_block_bytes = 2 << 20;
  /// Of processor time, for loading the file or for one position.
  static constexpr int most_seconds = 2;

  /// The library asks for an objection once `steps_left` is below zero.
  explicit Warden(std::int32_t& steps_left) : steps_left_(steps_left) {}

  /// A lua_Alloc, whose first argument is a Warden. The process's memory limit holds too.
  static void* reallocate(void* warden, void* block, std::size_t old_size, std::size_t new_size);
  /// Why an allocation failed, as the fault of the file, unless there is a `stop` to throw.
  static std::string memory_objection();

  /// The library asks now and then while it works on something slow. `task` tells the positions
  /// apart. Returns why the work must end.
  std::optional<std::string> objection(std::uint64_t task);

  /// Set where the work was ended by the run's limits rather than by a fault of the file.
  std::exception_ptr take_stop() { return std::exchange(stop_, nullptr); }

 private:
  using Clock = std::chrono::steady_clock;

  bool is_overdue_for_long();

  std::int32_t& steps_left_;
  std::size_t bytes_ = 0;
  std::size_t bytes_at_refusal_ = 0;
  std::uint64_t task_ = 0;
  double task_started_ = 0;
  Clock::time_point last_asked_;
  Clock::time_point overdue_since_;
  std::exception_ptr stop_;
};

}  // namespace solve::script
