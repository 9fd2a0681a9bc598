#include "tools/report/page.hpp"

#include <fmt/format.h>

#include "solver/error.hpp"
#include "solver/model/wording.hpp"
#include "tools/cli/process.hpp"
#include "tools/format/json.hpp"
#include "tools/pictures/markup.hpp"

namespace solve::tools {

// The build writes these from the files beside this one.
std::string_view page_frame();
std::string_view page_style();
std::string_view page_script();

namespace {

std::string html_text(const Json& text) { return markup_text(text.get<std::string>()); }

/// With no '<' left, no string in it can end the script element or open a comment.
std::string script_data(const Json& json) {
  std::string escaped;
  for (const char letter : compact_json(json)) {
    if (letter == '<') {
      escaped += "\\u003c";
    } else {
      escaped += letter;
    }
  }
  return escaped;
}

std::string page(const GameEntry& game, Json result) {
  // Equal results make equal pages.
  result.erase("run");
  return fmt::format(
      fmt::runtime(page_frame()), fmt::arg("title", html_text(result["about"]["title"])),
      fmt::arg("summary", html_text(result["about"]["summary"])),
      fmt::arg("verdict", html_text(result["verdict"])), fmt::arg("style", page_style()),
      fmt::arg("result", script_data(result)), fmt::arg("script", page_script()),
      fmt::arg("game_script", game.report.script), fmt::arg("version", SOLVE_VERSION));
}

}  // namespace

void require_a_place_for_the_page(const Request& request) {
  if (request.wants_json() || request.arguments().has("output") || !prints_to_a_terminal()) return;
  throw InputError("a report is a web page; name its file, as in -o report.html");
}

void put_about(Json& result, const GameInfo& game, const Rules& rules) {
  result["about"] = {{"title", title_of(game, rules)},
                     {"summary", worded(game.summary, rules)},
                     {"text", worded(game.rules_text, rules)},
                     {"options", options_json(rules)}};
}

void answer_with_page(Request& request, Json result) {
  request.add_run_facts(result);
  const View view = [&] { return page(request.game(), result); };
  request.answer(result, view, {{".html", view}});
}

}  // namespace solve::tools
