// A game file under fixed options, with an interpreter for each thread that asks.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <thread>

#include "games/script/description.hpp"
#include "games/script/interpreter.hpp"
#include "games/script/source.hpp"

namespace solve::script {

class Script {
 public:
  /// An option that the rules lack has its default. Throws FaultyFile.
  Script(Source source, Rules rules);

  const Source& source() const { return source_; }
  const Description& description() const { return description_; }
  const std::vector<std::uint64_t>& start() const { return start_; }

  /// Unlike its address, no later script has it.
  std::uint64_t serial() const { return serial_; }

  /// The calling thread's.
  Interpreter& interpreter() const;

 private:
  Description describe();
  std::unique_ptr<Interpreter> loaded() const;

  Source source_;
  Rules rules_;
  std::uint64_t serial_;
  mutable std::mutex mutex_;
  mutable std::map<std::thread::id, std::unique_ptr<Interpreter>> interpreters_;
  std::vector<std::uint64_t> start_;
  Description description_;
};

}  // namespace solve::script
