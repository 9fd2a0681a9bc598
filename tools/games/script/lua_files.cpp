#include "tools/games/script/lua_files.hpp"

#include "games/script/engines/game_file.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/game_files.hpp"
#include "tools/cli/request.hpp"
#include "tools/cli/study.hpp"
#include "tools/format/json.hpp"
#include "tools/results/addendum.hpp"

namespace solve::tools {

// The build writes it from report.js.
std::string_view game_file_script();

namespace {

Json layout_json(const script::Layout& layout) {
  Json json = {{"kind", layout.kind},       {"cell_width", layout.cell_width},
               {"pieces", layout.pieces},   {"cells", Json::array()},
               {"captions", Json::array()}, {"links", layout.links}};
  for (const auto& [name, x, y, text_end] : layout.cells) {
    json["cells"].push_back({{"name", name}, {"x", x}, {"y", y}, {"text_end", text_end}});
  }
  for (const auto& [text, x, y] : layout.captions) {
    json["captions"].push_back({{"text", text}, {"x", x}, {"y", y}});
  }
  return json;
}

std::vector<std::string> flags_beside_options(const GameEntry& game) {
  std::vector<std::string> names = {"help", "version"};
  for (const Command& command : commands_of(&game)) {
    for (const Flag& flag : command.own_flags() + common_flags()) names.push_back(flag.name);
  }
  return names;
}

GameEntry lua_entry(const std::string& path, std::string_view text) {
  const auto file = std::make_shared<const script::GameFile>(script::Source(path, text));
  GameEntry entry{.info = file->info(),
                  .make = [file](const Rules& rules) { return file->make(rules); },
                  .path = path};
  entry.report.script = game_file_script();
  entry.report.extend = [file](const Study& study, const Answer& /*answer*/, Addendum& addendum) {
    if (const auto layout = file->layout(study.game().rules())) {
      addendum.keys["layout"] = layout_json(*layout);
    }
  };
  file->require_other_options_than(flags_beside_options(entry));
  return entry;
}

}  // namespace

void offer_lua_files() { offer_game_files({lua_entry, script::Source::most_bytes, new_action()}); }

}  // namespace solve::tools
