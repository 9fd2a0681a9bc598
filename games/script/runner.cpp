#include "games/script/runner.hpp"

#include <bit>

#include "games/script/script.hpp"

namespace solve::script {
namespace {

/// The first positions are all audited, unless that takes more than a few ticks.
constexpr std::uint64_t first_audits = 200;
constexpr std::uint64_t first_audit_ticks = 3;
/// The interpreter is up to a few hundred times slower, and must take under a twentieth of the
/// time.
constexpr std::uint64_t mean_audit_gap = 16'000;

}  // namespace

Runner::Runner(const Script& script)
    : script_(script), interpreter_(script.source().text(), script.rules()) {}

Ending Runner::answer_with_care(const std::uint64_t* position, unsigned asked, MoveList& moves) {
  if (const std::uint64_t tick = thread_ticks.count; std::exchange(last_tick_, tick) != tick) {
    interpreter_.limiter().check_deadline();
  }
  if (!executor_) {
    const CompiledRules* compiled = script_.compilation().rules();
    if (compiled == nullptr) return interpret(position, asked, moves);
    executor_ = std::make_unique<Executor>(*compiled, interpreter_, script_.description());
    until_audit_ = 0;
    latest_gap_ = 1;
  }
  script_.compilation().count_compiled(latest_gap_ - until_audit_);
  latest_gap_ = until_audit_;
  interpreter_.limiter().begin_task();
  Ending ending;
  if (!executor_->answer(position, asked, moves, ending)) return hand_back(position, asked, moves);
  if (until_audit_ > 0) return ending;
  audit(position, asked, moves, ending);
  const bool is_early = ++audits_ < first_audits && audit_ticks_ < first_audit_ticks;
  until_audit_ = latest_gap_ =
      is_early || script_.compilation().audits_all()
          ? 1
          : 1 + static_cast<std::int64_t>(audit_gaps_.below(2 * mean_audit_gap));
  return ending;
}

Ending Runner::interpret(const std::uint64_t* position, unsigned asked, MoveList& moves) {
  const std::uint64_t first_tick = thread_ticks.count;
  const Ending ending = interpreter_.answer(position, asked, moves);
  if (thread_ticks.count != first_tick) {
    script_.compilation().count_interpreter_ticks(thread_ticks.count - first_tick);
  }
  return ending;
}

Ending Runner::hand_back(const std::uint64_t* position, unsigned asked, MoveList& moves) {
  script_.compilation().count_obstacle(executor_->obstacle(), executor_->line());
  return interpret(position, asked, moves);
}

void Runner::audit(const std::uint64_t* position, unsigned asked, const MoveList& moves,
                   Ending ending) {
  const std::uint64_t first_tick = thread_ticks.count;
  const bool asks_whether = (asked & asks_only_whether) != 0;
  std::string difference;
  try {
    if (interpreter_.answer(position, asked, audited_) != ending) {
      difference = asked == asks_lead ? "the lead" : "the result";
    }
  } catch (const ScriptError& error) {
    // The mistake is the file's in any case. Compiled code may have stopped at the first move, or
    // have been quick enough to stay within a limit.
    if (asks_whether || !script_.compilation().audits_all()) throw;
    throw AuditFailure(std::string("a mistake (") + error.what() + ")");
  }
  audit_ticks_ += thread_ticks.count - first_tick;
  const std::size_t words = moves.size * interpreter_.start().size();
  if (!asks_whether && (!std::ranges::equal(moves.used_labels(), audited_.used_labels()) ||
                        !std::equal(moves.successors.begin(), moves.successors.begin() + words,
                                    audited_.successors.begin()))) {
    difference = "the moves";
  }
  if ((asked & asks_reason) != 0 && moves.reason != audited_.reason) difference = "the reason";
  if ((asked & asks_names) != 0 && moves.names != audited_.names) difference = "the moves' names";
  if (!difference.empty()) throw AuditFailure(difference);
}

bool Runner::has_twins(std::span<const Label> labels) {
  if (8 * labels.size() > seen_labels_.size() || ++twin_checks_ == 0) [[unlikely]] {
    seen_labels_.assign(std::bit_ceil(std::max<std::size_t>(8 * labels.size(), 512)), 0);
    twin_checks_ = 1;
  }
  const std::uint64_t stamp = std::uint64_t{twin_checks_} << 32;
  const std::span seen(seen_labels_);
  const int shift = 32 - std::countr_zero(seen.size());
  for (const Label label : labels) {
    const std::uint64_t entry = stamp | label >> 1;
    std::size_t slot = (label | 1) * 0x9E3779B1U >> shift;
    for (; seen[slot] >= stamp; slot = (slot + 1) & (seen.size() - 1)) {
      if (seen[slot] == entry) return true;
    }
    seen[slot] = entry;
  }
  return false;
}

int Runner::take_sampled_line() {
  const int interpreted = std::exchange(interpreter_.limiter().line, 0);
  const int compiled = executor_ ? std::exchange(executor_->sampled_line, 0) : 0;
  return compiled != 0 ? compiled : interpreted;
}

}  // namespace solve::script
