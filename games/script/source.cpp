#include "games/script/source.hpp"

#include <filesystem>

#include <fmt/format.h>
#include <xxhash.h>

#include "solver/text.hpp"

namespace solve::script {
namespace {

std::string with_plain_line_ends(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i, 2) != "\r\n") plain += text[i] == '\r' ? '\n' : text[i];
  }
  return plain;
}

std::string cut_short(std::string_view text, std::size_t most) {
  return printable(text.substr(0, most)) + (text.size() > most ? "..." : "");
}

}  // namespace

Source::Source(std::string path, std::string_view text)
    : path_(std::move(path)),
      text_(with_plain_line_ends(text)),
      digest_(XXH3_64bits(text_.data(), text_.size())) {
  if (text_.starts_with("\x1bL") || text_.find('\0') != std::string::npos) {
    throw fault(0, "a game file is Lua as text, and this file is bytecode or other data");
  }
  // Lua skips such a first line, as in "#!/usr/bin/env solve".
  if (text_.starts_with('#')) text_.insert(0, "--");
}

GameInfo Source::heading() const {
  const std::filesystem::path path(path_);
  GameInfo info{printable(path.filename().string()), printable(path.stem().string()), ""};
  bool is_first = true;
  for (const std::string& line : split(text_, '\n')) {
    if (line.starts_with("--#") || line.starts_with("---@")) continue;
    if (!line.starts_with("--") || line.starts_with("--[[")) break;
    const std::string words = printable(line.substr(line.starts_with("-- ") ? 3 : 2));
    if (!std::exchange(is_first, false)) {
      info.rules_text += words + '\n';
      continue;
    }
    const std::size_t colon = words.find(": ");
    if (colon != std::string::npos) info.title = trimmed(words.substr(0, colon));
    info.summary = trimmed(words.substr(colon == std::string::npos ? 0 : colon + 1));
    if (info.summary.ends_with('.')) info.summary.pop_back();
  }
  if (info.summary.empty()) info.summary = "a game file";
  return info;
}

FaultyFile Source::fault(int line, std::string_view message, std::string_view details) const {
  constexpr std::size_t longest_message = 1000;
  constexpr std::size_t longest_line = 120;
  const std::vector<std::string> lines = split(text_, '\n');
  std::string text =
      fmt::format("{}{}: {}", printable(path_), line > 0 ? fmt::format(":{}", line) : "",
                  cut_short(message, longest_message));
  if (line > 0 && line <= std::ssize(lines) && !trimmed(lines[line - 1]).empty()) {
    text += fmt::format("\n  {} | {}", line, cut_short(trimmed(lines[line - 1]), longest_line));
  }
  if (!details.empty()) text += fmt::format("\n  {}", details);
  return FaultyFile(text);
}

}  // namespace solve::script
