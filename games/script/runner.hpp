// One thread's way to run a game file's hooks. It starts in the interpreter, and moves to compiled
// code once there is some. The interpreter is the definition: it takes each position that compiled
// code gives up on, and audits a share of the others.
#pragma once

#include <memory>
#include <stdexcept>
#include <vector>

#include "games/script/interpreter.hpp"
#include "games/script/runtime/executor.hpp"
#include "solver/base/random.hpp"

namespace solve::script {

class Script;

/// Compiled code and the interpreter disagree about a position.
struct AuditFailure : std::logic_error {
  using std::logic_error::logic_error;
};

class Runner {
 public:
  /// A list that remembers whose moves it holds.
  struct Listed : MoveList {
    std::array<std::uint64_t, 8> position{};
    bool is_valid = false;
    bool has_twins = false;
  };

  /// The use of a list, which no other call overwrites meanwhile. The next lease at the same depth
  /// gets the same list.
  class Lease {
   public:
    explicit Lease(Runner& runner) : runner_(runner) {
      if (runner.depth_ == runner.lists_.size()) [[unlikely]]
        runner.lists_.push_back(std::make_unique<Listed>());
      list_ = runner.lists_[runner.depth_++].get();
    }
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease() { --runner_.depth_; }

    Listed& operator*() const { return *list_; }
    Listed* operator->() const { return list_; }

   private:
    Runner& runner_;
    Listed* list_;
  };

  /// Throws ScriptError, as `answer` does.
  explicit Runner(const Script& script);

  Interpreter& interpreter() { return interpreter_; }

  /// As Interpreter::answer. It may also throw AuditFailure.
  Ending answer(const std::uint64_t* position, unsigned asked, MoveList& moves) {
    Ending ending;
    if (--until_audit_ <= 0 || thread_ticks.count != last_tick_) [[unlikely]] {
      return answer_with_care(position, asked, moves);
    }
    interpreter_.limiter().begin_task();
    if (executor_->answer(position, asked, moves, ending)) return ending;
    return hand_back(position, asked, moves);
  }

  /// Whether a label comes twice, whatever the turns.
  bool has_twins(std::span<const Label> labels);

  /// The line of the file that was running at the latest tick, or 0. It is given only once.
  int take_sampled_line();

  /// For a question whose moves are not wanted afterwards.
  MoveList scratch;

 private:
  /// Does all that is needed only now and then: picks up compiled code, checks the time, and
  /// audits.
  Ending answer_with_care(const std::uint64_t* position, unsigned asked, MoveList& moves);
  Ending interpret(const std::uint64_t* position, unsigned asked, MoveList& moves);
  Ending hand_back(const std::uint64_t* position, unsigned asked, MoveList& moves);
  void audit(const std::uint64_t* position, unsigned asked, const MoveList& moves, Ending ending);

  const Script& script_;
  Interpreter interpreter_;
  std::unique_ptr<Executor> executor_;
  std::int64_t until_audit_ = 0;
  std::int64_t latest_gap_ = 0;
  std::uint64_t audits_ = 0;
  std::uint64_t audit_ticks_ = 0;
  std::uint64_t last_tick_ = 0;
  Random audit_gaps_{0};
  MoveList audited_;

  std::vector<std::unique_ptr<Listed>> lists_;
  std::size_t depth_ = 0;
  /// An open hash table of labels. The high half of an entry says which call made it.
  std::vector<std::uint64_t> seen_labels_;
  std::uint32_t twin_checks_ = 0;
};

}  // namespace solve::script
