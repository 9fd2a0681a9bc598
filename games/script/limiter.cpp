#include "games/script/limiter.hpp"

#include <cstdlib>

#include <fmt/format.h>
#include <lua.hpp>

#include "solver/base/memory.hpp"
#include "solver/base/overdue.hpp"

namespace solve::script {

lua_State* Limiter::open() {
  lua_ = nullptr;
  lua_ = lua_newstate(reallocate, this);
  return lua_;
}

void* Limiter::reallocate(void* limiter, void* block, std::size_t old_size, std::size_t new_size) {
  Limiter& self = *static_cast<Limiter*>(limiter);
  if (new_size == 0) {
    self.bytes_ -= old_size;
    std::free(block);
    return nullptr;
  }
  // So small a request is granted even past the process's limit.
  constexpr std::size_t small_bytes = 64 << 10;
  bool is_granted = new_size <= std::max(most_block_bytes, old_size) || self.escape == nullptr;
  if (is_granted && new_size > old_size) {
    try {
      require_room_for(new_size - old_size);
    } catch (const std::bad_alloc&) {
      self.was_refused_ = true;
      is_granted = new_size - old_size <= small_bytes || self.escape == nullptr;
      if (!is_granted) self.stop_ = std::current_exception();
    }
  }
  void* moved = is_granted ? std::realloc(block, new_size) : nullptr;
  if (moved == nullptr) {
    if (is_granted) self.stop_ = std::make_exception_ptr(std::bad_alloc());
    if (self.escape == nullptr) std::terminate();
    if (!self.stop_) self.note_line();
    std::longjmp(*self.escape, 1);
  }
  self.bytes_ += new_size - old_size;
  if (self.lua_ != nullptr && (self.was_refused_ || self.bytes_ > self.next_count_)) self.on_tick();
  return moved;
}

// Setting a hook is the one call into Lua that is safe in a signal handler.
void Limiter::on_tick() {
  if (lua_ == nullptr) return;
  const lua_Hook before_next_instruction = [](lua_State* lua, lua_Debug* /*event*/) {
    void* self = nullptr;
    lua_getallocf(lua, &self);
    lua_sethook(lua, nullptr, 0, 0);
    if (const auto reason = static_cast<Limiter*>(self)->verdict()) {
      lua_pushlstring(lua, reason->data(), reason->size());
    } else {
      return;
    }
    lua_error(lua);
  };
  lua_sethook(lua_, before_next_instruction, LUA_MASKCOUNT, 1);
}

void Limiter::note_line() {
  lua_Debug frame{};
  line = 0;
  for (int level = 0; line == 0 && lua_getstack(lua_, level, &frame) != 0; ++level) {
    lua_getinfo(lua_, "Sl", &frame);
    if (std::string_view(frame.source) == "=game") line = frame.currentline;
  }
}

std::optional<std::string> Limiter::verdict() {
  note_line();
  try {
    if (was_refused_ || bytes_ > next_count_) {
      lua_gc(lua_, LUA_GCCOLLECT, 0);
      // A file that keeps nearly all that it may must not be collected at every step.
      next_count_ = std::max(most_bytes, std::min(bytes_, most_bytes) + most_bytes / 8);
      if (std::exchange(was_refused_, false) && !has_room_for(bytes_ / 4)) {
        throw MemoryLimitReached();
      }
      if (bytes_ > most_bytes) return memory_message();
    }
    if (cancelled_.stop_requested()) throw Budget::interruption();
    check_deadline();
  } catch (...) {
    stop_ = std::current_exception();
  }
  if (stop_) return "stopped";
  if (thread_ticks.count - first_tick_ < std::uint64_t{ticks_per_second} * most_seconds_) return {};
  return fmt::format("this was still running after {} seconds, perhaps in a loop without end",
                     most_seconds_);
}

void Limiter::check_deadline() {
  constexpr std::uint64_t tasks_of_quick_rules = 50;
  // An engine that is out of time still needs the rules for a moment, to write what it has proved.
  constexpr std::uint64_t grace_ticks = ticks_per_second * 3 / 10;
  const bool is_slow = tasks_ - std::exchange(tasks_when_checked_, tasks_) < tasks_of_quick_rules;
  if (!is_slow || !is_overdue()) {
    overdue_since_.reset();
  } else if (!overdue_since_) {
    overdue_since_ = std::uint64_t{thread_ticks.count};
  } else if (thread_ticks.count - *overdue_since_ > grace_ticks) {
    overdue_since_.reset();
    throw was_interrupted() ? Budget::interruption() : Budget::time_up();
  }
}

std::string Limiter::memory_message() {
  return fmt::format(
      "the file takes too much memory, perhaps without end; the limits are {} MiB for one table or "
      "text, and {} MiB in all",
      most_block_bytes >> 20, most_bytes >> 20);
}

}  // namespace solve::script
