#include "tools/cli/progress.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <mutex>
#include <utility>

#include <fmt/format.h>
#include <unistd.h>

#include "solver/text.hpp"

namespace solve::tools {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

struct Display {
  std::mutex mutex;
  bool terminal = isatty(STDERR_FILENO) != 0;
  Clock::time_point started = Clock::now();
  Clock::time_point next = started + (terminal ? 500ms : 30s);
  bool bar_shown = false;
};

Display display;

std::string bar(double share) {
  constexpr int width = 24;
  return fmt::format("[{:<{}}] ", std::string(static_cast<int>(share * width), '#'), width);
}

}  // namespace

void show_progress(std::string_view stage, std::uint64_t done, std::uint64_t total) {
  const std::unique_lock lock(display.mutex, std::try_to_lock);
  const auto now = Clock::now();
  if (!lock || now < display.next) return;
  display.next = now + (display.terminal ? 200ms : 30s);
  std::string amount = grouped(done);
  if (total > 0) {
    const double share = std::min(1.0, static_cast<double>(done) / static_cast<double>(total));
    amount = fmt::format("{}{:.0f}%", display.terminal ? bar(share) : "", 100 * share);
  }
  const std::string line = fmt::format("{} {}, {} s", stage, amount, (now - display.started) / 1s);
  std::fputs((display.terminal ? "\r" + line + "\x1b[K" : line + '\n').c_str(), stderr);
  display.bar_shown = display.terminal;
}

void clear_progress() {
  const std::scoped_lock lock(display.mutex);
  if (std::exchange(display.bar_shown, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace solve::tools
