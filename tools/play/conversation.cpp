#include "tools/play/conversation.hpp"

#include <cstdio>
#include <random>

#include <unistd.h>

#include "solver/text.hpp"
#include "tools/cli/progress.hpp"
#include "tools/format/layout.hpp"

namespace solve::tools {
namespace {

bool is_typed() { return isatty(STDIN_FILENO) != 0; }

}  // namespace

Conversation::Conversation(const Request& request)
    : uses_standard_error_(request.wants_json() &&
                           request.arguments().text("output").value_or("-") == "-"),
      seed_(request.arguments()
                .integer("seed", 0, INT64_MAX)
                .value_or(is_typed() ? std::random_device()() % 1'000'000 : 1)) {}

void Conversation::say(std::string_view text) {
  if (uses_standard_error_) {
    clear_progress();
    std::fwrite(text.data(), 1, text.size(), stderr);
  } else {
    screen_.write(text);
    screen_.flush();
  }
}

std::optional<std::string> Conversation::ask(std::string_view prompt, bool secret) {
  for (;;) {
    say(emphasised(prompt));
    std::optional<std::string> line = input_.next();
    if (!line) {
      say("\n");
      return line;
    }
    if (!is_typed()) {
      // A terminal has shown it already. The quotes' escapes keep control characters harmless.
      const std::string quoted = in_quotes(*line);
      say(quoted.substr(1, quoted.size() - 2) + '\n');
    } else if (secret) {
      say(fmt::format("\x1b[A\x1b[2K{}(hidden)\n", prompt));
    }
    if (first_non_text(*line) == std::string::npos) return line;
    say("That line is not UTF-8 text.\n");
  }
}

}  // namespace solve::tools
