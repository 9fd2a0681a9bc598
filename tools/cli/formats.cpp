#include "tools/cli/formats.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include <fmt/format.h>

#include "solver/error.hpp"
#include "solver/text.hpp"

namespace solve::tools {

std::optional<std::string> format_named_by(const std::string& path) {
  static const std::map<std::string, std::string> other_spellings = {
      {".htm", ".html"}, {".gv", ".dot"}, {".text", ".txt"}, {".ndjson", ".jsonl"},
      {".bash", ".sh"},  {".zsh", ".sh"}, {".fish", ".sh"}};
  static const std::vector<std::string> neutral = {".out", ".log",  ".tmp", ".temp", ".new",
                                                   ".old", ".part", ".dat", ".data", ".res"};
  constexpr std::size_t longest_extension = 6;
  std::string extension = lower_case(std::filesystem::path(path).extension().string());
  if (other_spellings.contains(extension)) return other_spellings.at(extension);
  const bool is_a_short_word = extension.size() > 1 && extension.size() <= longest_extension &&
                               extension[1] >= 'a' && extension[1] <= 'z';
  if (!is_a_short_word || std::ranges::count(neutral, extension) > 0) return std::nullopt;
  return extension;
}

std::string chosen_format(const Action& action, const Arguments& arguments) {
  const auto path = arguments.text("output");
  auto named = path ? format_named_by(*path) : std::nullopt;
  if (!named) return path || arguments.has("json") ? ".json" : action.plain_format;
  // A batch's JSON is one result a line.
  if (named == ".jsonl" && arguments.has("positions")) named = ".json";

  std::vector<std::string> formats = action.formats;
  formats.emplace_back(".json");
  if (action.plain_format != ".json") formats.push_back(action.plain_format);
  if (std::ranges::count(formats, *named) == 0) {
    throw InputError(fmt::format("-o {}: this command cannot write {}; choose {}{}",
                                 in_quotes(*path), in_quotes(*named), listed(formats),
                                 named == ".tb" ? ". A table file is written by --save" : ""));
  }
  if (arguments.has("json") && named != ".json") {
    throw InputError(
        fmt::format("--json cannot go with -o {}, which names another format", in_quotes(*path)));
  }
  return *named;
}

}  // namespace solve::tools
