#include <filesystem>

#include <fcntl.h>
#include <fmt/format.h>

#include "solver/base/embedded.hpp"
#include "solver/base/file.hpp"
#include "solver/text.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/game_files.hpp"
#include "tools/cli/request.hpp"
#include "tools/format/json.hpp"
#include "tools/games/script/lua_files.hpp"

namespace solve {

// The build writes it from examples/games/.
const EmbeddedFiles& example_games();

}  // namespace solve

namespace solve::tools {

// The build writes these from starter.lua and reminder.lua.
std::string_view starter_game();
std::string_view library_reminder();

namespace {

std::vector<std::string> example_names() {
  std::vector<std::string> names;
  for (const auto& [name, text] : example_games()) names.emplace_back(name);
  return names;
}

std::string_view example_named(const std::string& typed) {
  std::string name = lower_case(trimmed(typed));
  if (names_a_game_file(name)) name.erase(name.rfind('.'));
  if (!example_games().contains(name))
    throw InputError(unknown_name("example", typed, example_names()));
  return example_games().at(name);
}

void write_new_file(const std::string& path, std::string_view text) {
  std::error_code ignored;
  if (exists(std::filesystem::symlink_status(path, ignored))) {
    throw InputError(fmt::format("{} exists already; choose another name", in_quotes(path)));
  }
  const File file = File::open(path, O_WRONLY | O_CREAT | O_EXCL);
  try {
    file.write(text);
  } catch (const DiskError&) {
    std::filesystem::remove(path, ignored);
    throw;
  }
}

Exit write_game(Request& request) {
  const std::string path = *request.arguments().text("file");
  if (!names_a_game_file(path)) {
    throw InputError(
        fmt::format("a game file's name ends in .lua, and {} does not", in_quotes(path)));
  }
  const auto from = request.arguments().text("from");
  write_new_file(path, fmt::format("{}\n{}", from ? example_named(*from) : starter_game(),
                                   library_reminder()));
  Json result = new_result();
  put_engine(result, no_engine);
  result["file"] = path;
  request.answer(std::move(result), [&] {
    return fmt::format(
        "Wrote {1}. Edit its rules, and then try:\n  {0} {1}\n  {0} {1} play\n  {0} {1} report -o "
        "report.html\n",
        program_name(), printable(path));
  });
  return Exit::answered;
}

}  // namespace

Action new_action() {
  return {.name = "new",
          .summary = "write a game file of your own, to edit and solve",
          .order = 5,
          .examples = {"solve new mine.lua", "solve new mine.lua --from fourmi"},
          .flags = {{"from", "NAME", "the example to start from: " + listed(example_names())}},
          .operand = Flag{.name = "file",
                          .value = "FILE",
                          .help = "the file to write, such as mine.lua; it must not exist yet",
                          .writes = true},
          .run = write_game};
}

}  // namespace solve::tools
