// A timer for each thread that runs a game file. It ticks with the thread's processor time, and
// lets an endless loop be stopped at no cost to rules that end.
#pragma once

#include <cstdint>

namespace solve::script {

constexpr int ticks_per_second = 100;

/// Told of each tick, inside a signal handler.
class TickListener {
 public:
  virtual void on_tick() = 0;

 protected:
  ~TickListener() = default;
};

struct ThreadTicks {
  volatile std::uint64_t count = 0;
  TickListener* volatile listener = nullptr;
};

inline constinit thread_local ThreadTicks thread_ticks;

/// Starts the calling thread's timer, unless it runs already.
void start_ticks();

/// Makes a listener the thread's own for a while.
class Listening {
 public:
  explicit Listening(TickListener& listener) : earlier_(thread_ticks.listener) {
    thread_ticks.listener = &listener;
  }
  Listening(const Listening&) = delete;
  Listening& operator=(const Listening&) = delete;
  ~Listening() { thread_ticks.listener = earlier_; }

 private:
  TickListener* earlier_;
};

}  // namespace solve::script
