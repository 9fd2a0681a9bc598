#include "games/script/warden.hpp"

#include <cstdlib>
#include <ctime>

#include <fmt/format.h>

#include "solver/base/budget.hpp"
#include "solver/base/memory.hpp"
#include "solver/base/overdue.hpp"

namespace solve::script {
namespace {

constexpr std::size_t overdraft_bytes = 1 << 20;

double thread_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

}  // namespace

void* Warden::reallocate(void* warden, void* block, std::size_t old_size, std::size_t new_size) {
  Warden& self = *static_cast<Warden*>(warden);
  if (new_size > old_size) {
    if (new_size > most_block_bytes || self.bytes_ + new_size - old_size > most_bytes) {
      return nullptr;
    }
    try {
      require_room_for(new_size - old_size);
    } catch (const std::bad_alloc&) {
      // LuaJIT can crash if compiled code is refused memory. So a little more is granted, and the
      // work is stopped at its next step.
      if (!self.stop_) self.bytes_at_refusal_ = self.bytes_;
      self.stop_ = std::current_exception();
      self.steps_left_ = -1;
      if (self.bytes_ + new_size - old_size > self.bytes_at_refusal_ + overdraft_bytes)
        return nullptr;
    }
  }
  void* moved = nullptr;
  if (new_size == 0) {
    std::free(block);
  } else if (moved = std::realloc(block, new_size); moved == nullptr) {
    self.stop_ = std::make_exception_ptr(std::bad_alloc());
    return nullptr;
  }
  self.bytes_ += new_size - old_size;
  return moved;
}

std::string Warden::memory_objection() {
  return fmt::format(
      "the file takes too much memory, perhaps without end; the limits are {} MiB for one table or "
      "text, and {} MiB in all",
      most_block_bytes >> 20, most_bytes >> 20);
}

std::optional<std::string> Warden::objection(std::uint64_t task) {
  if (stop_) return "stopped";
  if (is_overdue_for_long()) {
    stop_ = std::make_exception_ptr(was_interrupted() ? Budget::interruption() : Budget::time_up());
    return "stopped";
  }
  const double now = thread_seconds();
  if (std::exchange(task_, task) != task) task_started_ = now;
  if (now - task_started_ < most_seconds) return std::nullopt;
  return fmt::format("this was still running after {} seconds, perhaps in a loop without end",
                     most_seconds);
}

// An engine that is out of time still needs the rules for a moment, to write what it has proved.
bool Warden::is_overdue_for_long() {
  constexpr std::chrono::milliseconds grace(300);
  const Clock::time_point now = Clock::now();
  const bool was_idle = now - std::exchange(last_asked_, now) > grace;
  if (was_idle || !is_overdue()) overdue_since_ = now;
  return now - overdue_since_ > grace;
}

}  // namespace solve::script
