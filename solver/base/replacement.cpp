#include "solver/base/replacement.hpp"

#include <filesystem>
#include <fstream>

#include <fmt/format.h>

#include "solver/base/file.hpp"
#include "solver/text.hpp"

namespace solve {

void require_replaceable(const std::string& path, Replace replace, const Difference& difference) {
  std::error_code unknown;
  if (is_stream(path) || std::filesystem::is_directory(path, unknown)) {
    throw InputError(fmt::format("cannot save as {}, which is not a plain file", in_quotes(path)));
  }
  if (replace == Replace::anything || !std::filesystem::exists(path, unknown) ||
      std::filesystem::is_empty(path, unknown)) {
    return;
  }
  const auto kind =
      difference ? difference() : solved_work_in(path).value_or("a file that exists already");
  if (!kind) return;
  throw InputError(fmt::format("{} is {}; choose another name, or add --replace to overwrite it",
                               in_quotes(path), *kind));
}

std::optional<std::string> solved_work_in(const std::string& path) {
  // Reading a pipe would take its bytes.
  std::error_code unknown;
  if (!std::filesystem::is_regular_file(path, unknown)) return std::nullopt;
  // Each of our formats opens with SOLVE, two letters for its kind, and a line feed.
  std::string magic(8, '\0');
  std::ifstream(path).read(magic.data(), std::ssize(magic));
  if (!magic.starts_with("SOLVE") || !magic.ends_with('\n')) return std::nullopt;
  const std::string kind = magic.substr(5, 2);
  if (kind == "TB") return "a table file";
  if (kind == "OD") return "a table of odds";
  if (kind == "JN") return "an unfinished solve";
  if (kind == "JB") return "a record of jobs";
  if (kind == "JC") return "a record of checked jobs";
  return kind[0] == 'P' ? std::optional("a proof file") : std::nullopt;
}

}  // namespace solve
