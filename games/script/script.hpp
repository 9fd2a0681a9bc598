// A game file under fixed options, with a runner for each thread that asks.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "games/script/compilation.hpp"
#include "games/script/description.hpp"
#include "games/script/runner.hpp"
#include "games/script/source.hpp"

namespace solve::script {

class Script {
 public:
  /// An option that the rules lack has its default. Throws FaultyFile.
  Script(Source source, Rules rules, RulesMode mode);

  const Source& source() const { return source_; }
  const Rules& rules() const { return rules_; }
  const Description& description() const { return description_; }
  Compilation& compilation() const { return compilation_; }

  /// Unlike its address, no later script has it.
  std::uint64_t serial() const { return serial_; }

  /// The calling thread's.
  Runner& runner() const { return latest.serial == serial_ ? *latest.runner : find_runner(); }

 private:
  struct Latest {
    std::uint64_t serial;
    Runner* runner;
  };
  static inline constinit thread_local Latest latest{};

  Description describe();
  Runner& find_runner() const;

  Source source_;
  Rules rules_;
  std::uint64_t serial_;
  mutable Compilation compilation_;
  mutable std::mutex mutex_;
  /// By a number that no later thread has.
  mutable std::map<std::uint64_t, std::unique_ptr<Runner>> runners_;
  Description description_;
};

}  // namespace solve::script
