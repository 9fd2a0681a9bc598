// The limits on one interpreter's memory and time.
//
// LuaJIT can crash if its allocator returns null, so this one never does. Past a limit it grants
// the request, and stops the work at the next instruction.
#pragma once

#include <csetjmp>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>

#include "games/script/ticks.hpp"

struct lua_State;

namespace solve::script {

class Limiter final : public TickListener {
 public:
  static constexpr std::size_t most_bytes = 64 << 20;
  /// For one table or text. It bounds the work that a file can do in a single instruction.
  static constexpr std::size_t most_block_bytes = 8 << 20;
  /// Of processor time.
  static constexpr int most_seconds_for_a_position = 2;
  static constexpr int most_seconds_to_load = 10;

  explicit Limiter(std::stop_token cancelled) : cancelled_(std::move(cancelled)) {}

  /// A Lua state under these limits. Close it before the next is opened.
  lua_State* open();
  /// The start of the work on one position, or on loading.
  void begin_task(int most_seconds = most_seconds_for_a_position) {
    most_seconds_ = most_seconds;
    first_tick_ = thread_ticks.count;
    ++tasks_;
  }
  /// Throws Stopped if the run is out of time, and the rules are so slow that an engine would be
  /// long in noticing. Call it after a tick.
  void check_deadline();

  /// Set where the work was ended by the run's limits rather than by a fault of the file.
  std::exception_ptr take_stop() { return std::exchange(stop_, nullptr); }
  static std::string memory_message();

  /// Where the allocator jumps if a request cannot be granted at all. The state is then fit only to
  /// be closed.
  std::jmp_buf* escape = nullptr;
  /// The line of the game file at the latest tick or escape. 0 if it was not running.
  int line = 0;

 private:
  static void* reallocate(void* limiter, void* block, std::size_t old_size, std::size_t new_size);
  void on_tick() override;
  void note_line();
  /// Why the work must end, if it must.
  std::optional<std::string> verdict();

  std::stop_token cancelled_;
  lua_State* lua_ = nullptr;
  std::size_t bytes_ = 0;
  /// Garbage is collected, and the rest counted against the file, once there are more bytes.
  std::size_t next_count_ = most_bytes;
  bool was_refused_ = false;
  int most_seconds_ = most_seconds_to_load;
  std::uint64_t first_tick_ = 0;
  std::uint64_t tasks_ = 0;
  std::uint64_t tasks_when_checked_ = 0;
  std::optional<std::uint64_t> overdue_since_;
  std::exception_ptr stop_;
};

}  // namespace solve::script
