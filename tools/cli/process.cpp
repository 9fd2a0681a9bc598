#include "tools/cli/process.hpp"

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdio>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "solver/base/budget.hpp"
#include "solver/cluster/cluster.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/progress.hpp"

namespace solve::tools {
namespace {

using SignalTime = std::chrono::steady_clock::time_point;

std::atomic<SignalTime> first_ctrl_c{SignalTime::max()};

void die_by_ctrl_c() {
  std::signal(SIGINT, SIG_DFL);
  std::raise(SIGINT);
}

void on_stop_signal(int signal) {
  set_interrupted(true);
  if (signal != SIGINT) return;
  // `timeout` signals its child and then the whole group, which is one request and not two.
  constexpr std::chrono::milliseconds same_request(50);
  const SignalTime now = std::chrono::steady_clock::now();
  SignalTime first = SignalTime::max();
  if (!first_ctrl_c.compare_exchange_strong(first, now) && now - first > same_request) {
    die_by_ctrl_c();
  }
}

void set_stop_handler(void (*handler)(int)) {
  for (const int signal : {SIGINT, SIGTERM}) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;
    action.sa_handler = handler;
    sigaction(signal, &action, nullptr);
  }
}

}  // namespace

void reserve_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // open() takes the lowest free descriptor. The wrong direction makes any use of it fail.
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

void handle_signals() {
  set_stop_handler(on_stop_signal);
  // With these signals ignored, the write that raised one fails instead.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

void die_on_signals() { set_stop_handler(SIG_DFL); }

void pass_on_interrupt() {
  if (first_ctrl_c.load() != SignalTime::max()) die_by_ctrl_c();
}

bool prints_to_a_terminal() { return isatty(STDOUT_FILENO) != 0 && !Launch::read().by_mpirun; }

void complain(std::string_view message) {
  clear_progress();
  std::fputs(fmt::format("{}: {}\n", program_name(), message).c_str(), stderr);
}

}  // namespace solve::tools
