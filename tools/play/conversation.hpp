// The terminal, or the pipes, of a game that is being played.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tools/cli/request.hpp"
#include "tools/input/text_file.hpp"

namespace solve::tools {

class Conversation {
 public:
  explicit Conversation(const Request& request);

  /// --seed. Without it, a person gets a new game each time, and a script the same one.
  std::uint64_t seed() const { return seed_; }

  /// On standard output, unless the JSON goes there.
  void say(std::string_view text);
  /// The next line of text, or nothing at the end of the input. A `secret` one is wiped off the
  /// screen once it is typed.
  std::optional<std::string> ask(std::string_view prompt, bool secret = false);

 private:
  bool uses_standard_error_;
  std::uint64_t seed_;
  LineReader input_{"-"};
  Output screen_;
};

}  // namespace solve::tools
