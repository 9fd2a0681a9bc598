#include "games/script/ticks.hpp"

#include <csignal>
#include <ctime>

#include <unistd.h>

#include "solver/error.hpp"

namespace solve::script {
namespace {

void tick(int /*signal*/) {
  thread_ticks.count = thread_ticks.count + 1;
  if (TickListener* listener = thread_ticks.listener) listener->on_tick();
}

class Timer {
 public:
  Timer() {
    struct sigaction action {};
    action.sa_handler = tick;
    action.sa_flags = SA_RESTART;
    sigaction(SIGVTALRM, &action, nullptr);
    sigaddset(&action.sa_mask, SIGVTALRM);
    pthread_sigmask(SIG_UNBLOCK, &action.sa_mask, nullptr);
    sigevent event{};
    event.sigev_notify = SIGEV_THREAD_ID;
    event.sigev_signo = SIGVTALRM;
    event._sigev_un._tid = gettid();
    if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer_) != 0) {
      throw ResourceError("the system refused the timer that a game file needs; see ulimit -i");
    }
    const timespec period{0, 1'000'000'000 / ticks_per_second};
    const itimerspec setting{period, period};
    timer_settime(timer_, 0, &setting, nullptr);
  }
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;
  ~Timer() { timer_delete(timer_); }

 private:
  timer_t timer_{};
};

}  // namespace

void start_ticks() { thread_local const Timer timer; }

}  // namespace solve::script
