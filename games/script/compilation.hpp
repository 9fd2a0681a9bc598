// When a game file is compiled, and what users are told if it stays slow.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "games/script/compiler.hpp"
#include "games/script/source.hpp"

namespace solve::script {

/// The values of the environment variable SOLVE_RULES, and one for a profile.
enum class RulesMode : std::uint8_t {
  /// Compiles beside the interpreter, once the work is long enough to pay for it.
  automatic,
  interpreted,
  /// Waits for compiled code before the first position.
  compiled,
  /// The same, and the interpreter does every position again.
  audited,
  /// As `compiled`, with code that notes the line that it runs.
  profiled,
};

/// Throws InputError for a value that is not known.
RulesMode rules_mode_from_environment();

/// Whether compiled code, once there was some, has answered nearly all positions in this process.
bool rules_ran_compiled();

/// Threads share it.
class Compilation {
 public:
  /// The first two must outlive this object.
  Compilation(const Source& source, const Rules& rules, RulesMode mode);

  /// Null until it is ready.
  const CompiledRules* rules();
  bool audits_all() const { return mode_ == RulesMode::audited; }

  void count_interpreter_ticks(std::uint64_t ticks);
  void count_compiled(std::uint64_t positions);
  void count_obstacle(int obstacle, int line);

  /// Why all or many positions are interpreted, with what to do about it. Empty if they are not.
  std::string why_interpreted();

 private:
  void compile(const std::stop_token& cancelled);

  const Source& source_;
  const Rules& options_;
  RulesMode mode_;
  std::atomic<const CompiledRules*> ready_ = nullptr;
  std::atomic<std::uint64_t> interpreter_ticks_ = 0;
  std::atomic<std::uint64_t> positions_ = 0;
  std::atomic<std::uint64_t> handed_back_ = 0;
  std::atomic<int> obstacle_ = obstacle_none;
  std::atomic<int> obstacle_line_ = 0;
  std::once_flag started_;
  std::mutex mutex_;
  std::string failure_;
  std::unique_ptr<CompiledRules> compiled_;
  /// Last, so that it has ended before the rest is destroyed.
  std::jthread thread_;
};

}  // namespace solve::script
