#include "tools/input/question_flags.hpp"

#include <fmt/format.h>

namespace solve::tools {

Flags position_flags() {
  return {{"position", "P", "start from this position, in the notation that `rules` gives"},
          {"moves", "\"M M ...\"", "play these moves first"}};
}

Flag load_flag() { return {"load", "FILE", "work from a saved table, under its rules"}; }

Flag replace_flag(std::vector<std::string> writing_flags) {
  return {.name = "replace",
          .value = "",
          .help = "overwrite a file that holds something else",
          .needs = std::move(writing_flags)};
}

Replace replace_choice(const Arguments& arguments) {
  return arguments.has("replace") ? Replace::anything : Replace::only_the_same;
}

Flags table_flags() {
  return {{"engine",
           "NAME",
           "auto (the default) solves in full where that fits, and otherwise searches",
           {"auto", "retrograde", "search"}},
          {"storage",
           "NAME",
           "how a full solve stores positions (default: dense where the game can)",
           {"auto", "dense", "hashed"}},
          {"save", "FILE", "solve in full into a table file; run it again to resume after a stop"},
          replace_flag({"save", "proof"}),
          load_flag()};
}

Flag depth_flag(SearchTime time) {
  return {"depth", "N",
          fmt::format("search N plies, which is reproducible; with neither this nor --time, each "
                      "search stops after {} seconds",
                      static_cast<int>(time))};
}

Flag value_only_flag() {
  return {"value-only", "", "skip distances and other moves' scores, when that is faster"};
}

Flag strategy_seat_flag() {
  return {"seat",
          "SEAT",
          "in a draw, whose strategy: that of the player to move (first), or the other's",
          {"first", "second"}};
}

std::optional<Seat> seat_in(const Arguments& arguments) {
  const std::optional<std::string> name = arguments.text("seat");
  if (!name) return std::nullopt;
  return name == "first" ? Seat::first : Seat::second;
}

Flags engine_flags(SearchTime time) {
  return table_flags() + Flags{depth_flag(time), value_only_flag()};
}

std::optional<std::string> table_path(const Arguments& arguments, const std::string& flag) {
  std::optional<std::string> path = arguments.text(flag);
  if (path == "-") throw InputError("a table needs a file, not standard input or output");
  return path;
}

Question question_in(const Arguments& arguments) {
  constexpr int deepest_search = 2000;
  return {arguments.has("value-only"), arguments.integer("depth", 0, deepest_search)};
}

SolverSettings settings_in(const Arguments& arguments) {
  SolverSettings settings;
  const std::string engine = arguments.text("engine").value_or("auto");
  if (engine == "retrograde" && arguments.has("depth")) {
    throw InputError("--depth bounds a search, and cannot go with --engine retrograde");
  }
  if (engine == "retrograde") settings.engine = Engine::retrograde;
  if (engine == "search" || arguments.has("depth")) settings.engine = Engine::search;
  const std::string storage = arguments.text("storage").value_or("auto");
  if (storage != "auto") settings.storage = storage == "dense" ? Storage::dense : Storage::hashed;
  if (settings.storage && settings.engine == Engine::search) {
    throw InputError(
        "--storage is for a full solve, and cannot go with --engine search or --depth");
  }

  settings.forgets = arguments.has("fresh");
  settings.replace = replace_choice(arguments);
  settings.save_path = table_path(arguments, "save");
  const bool loads = table_path(arguments, "load").has_value();
  if (settings.save_path && loads) throw InputError("--save cannot go with --load; copy the file");
  if ((settings.save_path || loads) && settings.engine == Engine::search) {
    throw InputError(
        "a table file holds a full solve, so it cannot go with --engine search or --depth");
  }
  return settings;
}

}  // namespace solve::tools
