#include "tools/cli/file_guards.hpp"

#include <filesystem>

#include <fmt/format.h>

#include "solver/base/file.hpp"
#include "solver/error.hpp"
#include "solver/text.hpp"

namespace solve::tools {
namespace {

struct UsedFile {
  /// What a message calls it.
  std::string role;
  std::string path;
  bool written;
};

std::vector<UsedFile> files_used(const Arguments& arguments) {
  std::vector<UsedFile> files;
  bool prints = !arguments.has("output");
  for (const Flag& flag : arguments.file_flags()) {
    const std::string path = *arguments.text(flag.name);
    const bool written = flag.writes || flag.name == "save";
    if (path != "-") {
      files.push_back({written ? "--" + flag.name : "", path, written});
    } else if (written) {
      prints = true;
    } else {
      files.push_back({"", "/dev/stdin", false});
    }
  }
  if (prints) files.push_back({"standard output", "/dev/stdout", true});
  return files;
}

/// A terminal, a pipe or /dev/null holds nothing that could be lost.
bool can_be_lost(const std::string& path) {
  std::error_code unknown;
  return !std::filesystem::is_other(std::filesystem::status(path, unknown));
}

}  // namespace

void require_separate_files(const Arguments& arguments) {
  const std::vector<UsedFile> files = files_used(arguments);
  for (const UsedFile& one : files) {
    if (!one.written || !can_be_lost(one.path)) continue;
    for (const UsedFile& other : files) {
      if (&one == &other || !same_place(one.path, other.path)) continue;
      const std::string& path = one.path == "/dev/stdout" ? other.path : one.path;
      throw InputError(fmt::format("{} would overwrite {}; this command uses the same file",
                                   one.role, in_quotes(path)));
    }
  }
}

}  // namespace solve::tools
