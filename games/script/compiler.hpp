// Turns a game file's hooks into machine code: translator/ writes C, and the system's compiler and
// linker make a shared library of it. Nothing is written to a disk.
#pragma once

#include <memory>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <vector>

#include "games/script/interpreter.hpp"

namespace solve::script {

/// The message says why, in words for the user.
struct NotCompiled : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A file that exists only in memory, and that no other process can open by a name.
class MemoryFile {
 public:
  MemoryFile();
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile();

  int descriptor() const { return descriptor_; }

 private:
  int descriptor_;
};

/// The machine code, with the constants that it reads. Threads share it.
class CompiledRules {
 public:
  /// With `notes_lines`, the code keeps Context::line up to date. Throws NotCompiled.
  CompiledRules(std::string_view source, const Rules& rules, bool notes_lines,
                const std::stop_token& cancelled);

  Tagged (*answer)(Context*) = nullptr;
  /// The first words of a Context's memory, and then a table, a key and a value for each further
  /// entry.
  std::vector<Tagged> memory;
  std::vector<Tagged> entries;
  std::vector<std::string> strings;
  bool has_negative_zero = false;

 private:
  /// It stays open, since the loader tells libraries apart by their paths.
  MemoryFile library_file_;
  std::unique_ptr<void, int (*)(void*)> library_;
};

}  // namespace solve::script
