#include "tools/cli/file_guards.hpp"

#include <filesystem>

#include <fmt/format.h>

#include "solver/base/file.hpp"
#include "solver/error.hpp"
#include "solver/jobs/job_record.hpp"
#include "solver/store/table_file.hpp"
#include "solver/text.hpp"

namespace solve::tools {
namespace {

struct UsedFile {
  /// What a message calls it.
  std::string role;
  std::string path;
  /// The role of an input that it may replace.
  std::string may_update{};
};

/// A terminal, a pipe or /dev/null holds nothing that could be lost.
bool can_be_lost(const std::string& path) {
  std::error_code unknown;
  return !std::filesystem::is_other(path, unknown);
}

void require_apart(const UsedFile& written, const UsedFile& other) {
  if (!can_be_lost(written.path) || !same_place(written.path, other.path)) return;
  const std::string& path = written.path.starts_with("/dev/std") ? other.path : written.path;
  throw InputError(fmt::format("{} would overwrite {}; this command uses the same file",
                               written.role, in_quotes(path)));
}

}  // namespace

void require_separate_files(const Arguments& arguments, const std::string& game_file) {
  const UsedFile standard_input{"", "/dev/stdin"};
  const UsedFile standard_output{"standard output", "/dev/stdout"};
  std::vector<UsedFile> inputs;
  if (!game_file.empty()) inputs.push_back({"", game_file});
  std::vector<UsedFile> outputs;
  for (const Flag& flag : arguments.file_flags()) {
    const std::string path = *arguments.text(flag.name);
    const UsedFile file{"--" + flag.name, path, "--" + flag.may_update};
    if (!flag.writes && flag.name != "save") {
      inputs.push_back(path == "-" ? standard_input : file);
    } else if (path == "-") {
      outputs.push_back(standard_output);
    } else {
      // Some actions read standard input without a flag that says so.
      require_apart(file, standard_input);
      outputs.push_back(file);
      if (flag.name != "output") outputs.push_back({file.role, journal_path(path)});
      if (flag.name == "proof") outputs.push_back({file.role, job_record_path(path)});
    }
  }
  if (!arguments.has("output")) outputs.push_back(standard_output);
  for (const UsedFile& output : outputs) {
    for (const UsedFile& input : inputs) {
      if (input.role.empty() || input.role != output.may_update) require_apart(output, input);
    }
    for (const UsedFile& other : outputs) {
      if (other.role != output.role) require_apart(output, other);
    }
  }
  // A position list would read its own error messages back as more positions.
  for (const UsedFile& input : inputs) require_apart({"standard error", "/dev/stderr"}, input);
}

}  // namespace solve::tools
