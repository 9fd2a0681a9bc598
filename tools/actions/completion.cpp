#include "tools/cli/documents.hpp"
#include "tools/cli/request.hpp"

namespace solve::tools {
namespace {

Exit write_completion(Request& request) {
  const std::string shell = request.arguments().text("shell").value();
  const auto write = shell == "bash"  ? bash_completion
                     : shell == "zsh" ? zsh_completion
                                      : fish_completion;
  return answer_with_document(request, write(request.catalog()));
}

}  // namespace

Action completion_action() {
  return {.name = "completion",
          .summary = "write the script with which a shell completes these commands",
          .order = 90,
          .examples = {"solve completion bash -o solve.bash"},
          .operand = Flag{"shell", "SHELL", "bash, zsh or fish", {"bash", "zsh", "fish"}},
          .run = write_completion,
          .plain_format = ".sh"};
}

}  // namespace solve::tools
