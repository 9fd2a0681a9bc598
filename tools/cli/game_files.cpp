#include "tools/cli/game_files.hpp"

#include <filesystem>
#include <map>

#include <fmt/format.h>

#include "solver/error.hpp"
#include "solver/text.hpp"
#include "tools/input/text_file.hpp"

namespace solve::tools {
namespace {

std::optional<GameFileSupport> offered_support;
std::map<std::filesystem::path, GameEntry> opened;

}  // namespace

void offer_game_files(GameFileSupport support) { offered_support = std::move(support); }

const std::optional<GameFileSupport>& game_file_support() { return offered_support; }

bool names_a_game_file(std::string_view word) {
  return offered_support && lower_case(word).ends_with(".lua");
}

bool has_read_a_game_file() { return !opened.empty(); }

const GameEntry& game_in_file(const std::string& path) {
  if (!names_a_game_file(path)) {
    throw InputError(
        fmt::format("{} is not a game file, whose name ends in .lua", in_quotes(path)));
  }
  const std::filesystem::path place = std::filesystem::absolute(path);
  if (!opened.contains(place)) {
    opened[place] = offered_support->read(path, read_text_file(path, offered_support->most_bytes));
  }
  return opened.at(place);
}

}  // namespace solve::tools
