#include "solver/base/budget.hpp"

#include <algorithm>
#include <atomic>

#include "solver/base/cancellation.hpp"
#include "solver/error.hpp"

namespace solve {
namespace {

std::atomic<bool> interrupt_flag{false};
std::atomic<bool> cancellation_flag{false};

}  // namespace

Budget Budget::within(double seconds) const {
  Budget narrower = *this;
  const auto end = Clock::now() + std::chrono::duration_cast<Clock::duration>(
                                      std::chrono::duration<double>(seconds));
  narrower.deadline = deadline ? std::min(*deadline, end) : end;
  return narrower;
}

Budget Budget::turn(double seconds) const {
  Budget narrower = within(seconds);
  narrower.end_of_turns = end_of_turns.value_or(deadline.value_or(Clock::time_point::max()));
  return narrower;
}

Budget Budget::share(double part) const {
  return deadline ? within(part * *seconds_left()) : *this;
}

Budget Budget::portion(double part, std::uint64_t most) const {
  Budget narrower = *this;
  if (part < 1) narrower.memory = static_cast<std::uint64_t>(part * static_cast<double>(memory));
  narrower.memory = std::min(narrower.memory, most);
  return narrower;
}

Budget Budget::without(std::uint64_t bytes) const {
  return portion(1, memory - std::min(memory, bytes));
}

std::optional<double> Budget::seconds_left() const {
  if (!deadline) return std::nullopt;
  return std::max(0.0, std::chrono::duration<double>(*deadline - Clock::now()).count());
}

bool Budget::expired() const {
  return was_interrupted() || was_cancelled() || (deadline && Clock::now() >= *deadline);
}

bool Budget::expired_for_good() const {
  return end_of_turns ? was_interrupted() || was_cancelled() || Clock::now() >= *end_of_turns
                      : expired();
}

Stopped Budget::interruption() { return Stopped("interrupted before there was an answer"); }
Stopped Budget::time_up() {
  return Stopped("out of time before there was an answer; raise --time");
}

void Budget::check() const {
  if (was_interrupted()) throw interruption();
  if (expired()) throw time_up();
}

void Budget::report(std::string_view stage, std::uint64_t done, std::uint64_t total) const {
  if (progress) progress(stage, done, total);
}

void set_cancelled(bool cancelled) { cancellation_flag.store(cancelled); }

bool was_cancelled() { return cancellation_flag.load(std::memory_order_relaxed); }

void set_interrupted(bool interrupted) { interrupt_flag.store(interrupted); }

bool was_interrupted() { return interrupt_flag.load(std::memory_order_relaxed); }

}  // namespace solve
