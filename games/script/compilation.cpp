#include "games/script/compilation.hpp"

#include <cstdio>
#include <cstdlib>

#include <fmt/format.h>

#include "solver/text.hpp"

namespace solve::script {
namespace {

/// Compiling takes a few tenths of a second, so shorter work is left to the interpreter.
constexpr std::uint64_t ticks_before_compiling = ticks_per_second / 16;
constexpr std::uint64_t ticks_before_a_note = 2 * ticks_per_second;

std::atomic<std::uint64_t> all_positions = 0;
std::atomic<std::uint64_t> all_handed_back = 0;

bool are_few(std::uint64_t handed_back, std::uint64_t positions) {
  return 100 * handed_back < positions;
}

std::string_view advice_for(int obstacle) {
  switch (obstacle) {
    case obstacle_print:
      return "print runs only in the interpreter; take it out once the rules are right";
    case obstacle_pattern:
      return "gmatch, and gsub with a table or a function, run only in the interpreter; split the "
             "text into a list at the top of the file";
    case obstacle_many_values:
      return "too many values are passed or returned at once; pass a list instead";
    case obstacle_fractional_loop:
      return "this loop does not start and step by whole numbers; count in whole numbers, and "
             "divide inside the loop";
    case obstacle_holes:
      return "this takes the length of a list that has holes; keep a count of your own, or fill "
             "the holes with false";
    case obstacle_large_number:
      return "a number is beyond 2^51, is not a number, or may be minus zero; keep numbers small, "
             "and write 0 - x for -x";
    case obstacle_direction:
      return "the direction, length or list of cells is put together in the hook; pick it from a "
             "table that is made at the top of the file";
    case obstacle_depth:
      return "functions call each other too deeply; keep a list of what is left to do instead";
    case obstacle_memory:
      return "one position makes too many tables or texts; make them at the top of the file, or "
             "use one table again";
    default:
      return "compiled code cannot do what a hook does";
  }
}

}  // namespace

RulesMode rules_mode_from_environment() {
  const char* setting = std::getenv("SOLVE_RULES");
  const std::string_view word = setting == nullptr ? "" : setting;
  if (word.empty() || word == "auto") return RulesMode::automatic;
  if (word == "interpreted") return RulesMode::interpreted;
  if (word == "compiled") return RulesMode::compiled;
  if (word == "audited") return RulesMode::audited;
  throw InputError(fmt::format("SOLVE_RULES is {}; it takes auto, interpreted, compiled or audited",
                               in_quotes(word)));
}

bool rules_ran_compiled() { return are_few(all_handed_back, all_positions); }

Compilation::Compilation(const Source& source, const Rules& rules, RulesMode mode)
    : source_(source), options_(rules), mode_(mode) {}

const CompiledRules* Compilation::rules() {
  if (mode_ != RulesMode::automatic && mode_ != RulesMode::interpreted) {
    std::call_once(started_, [&] { compile({}); });
  }
  return ready_.load(std::memory_order_acquire);
}

void Compilation::compile(const std::stop_token& cancelled) {
  std::string failure;
  try {
    compiled_ = std::make_unique<CompiledRules>(source_.text(), options_,
                                                mode_ == RulesMode::profiled, cancelled);
    ready_.store(compiled_.get(), std::memory_order_release);
  } catch (const std::bad_alloc&) {
    failure = "--memory leaves no room to translate them";
  } catch (const std::exception& error) {
    failure = error.what();
  }
  const std::scoped_lock lock(mutex_);
  failure_ = std::move(failure);
}

void Compilation::count_interpreter_ticks(std::uint64_t ticks) {
  const std::uint64_t total = interpreter_ticks_ += ticks;
  if (mode_ == RulesMode::automatic && total >= ticks_before_compiling) {
    std::call_once(started_, [&] {
      try {
        thread_ = std::jthread([this](const std::stop_token& cancelled) { compile(cancelled); });
      } catch (const std::system_error&) {
        compile({});
      }
    });
  }
  static std::atomic<bool> is_noted = false;
  if (total < ticks_before_a_note || mode_ == RulesMode::profiled || is_noted) return;
  const std::string reason = why_interpreted();
  if (!reason.empty() && !is_noted.exchange(true)) fmt::print(stderr, "solve: note: {}\n", reason);
}

void Compilation::count_compiled(std::uint64_t positions) {
  positions_ += positions;
  all_positions += positions;
}

void Compilation::count_obstacle(int obstacle, int line) {
  if (obstacle == obstacle_stopped) return;
  ++handed_back_;
  ++all_handed_back;
  obstacle_ = obstacle;
  obstacle_line_ = obstacle == obstacle_none ? 0 : line;
}

std::string Compilation::why_interpreted() {
  const std::scoped_lock lock(mutex_);
  if (!failure_.empty()) return "the rules are interpreted, which is slow, because " + failure_;
  if (handed_back_ == 0 || are_few(handed_back_, positions_)) return "";
  const std::string message = fmt::format(
      "positions that reach this are interpreted, which is slow: {}", advice_for(obstacle_));
  return source_.fault(obstacle_line_, message).what();
}

}  // namespace solve::script
