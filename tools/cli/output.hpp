#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace solve {
class AtomicFile;
}

namespace solve::tools {

/// Standard output or a file. A file appears whole at commit(), or not at all. A failed write
/// throws ResourceError, and a path that cannot be written InputError.
class Output {
 public:
  /// No path, or "-", is standard output.
  explicit Output(const std::optional<std::string>& path = std::nullopt);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  void write(std::string_view text);
  /// Lets a reader of standard output see all that was written.
  void flush();
  /// After an interrupt the answer is partial. It then goes to standard output rather than replace
  /// an earlier file, and this throws Stopped.
  void commit();
  bool would_keep_the_earlier_file() const;

 private:
  std::unique_ptr<AtomicFile> file_;
  std::string pending_;
};

}  // namespace solve::tools
