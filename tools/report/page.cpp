#include "tools/report/page.hpp"

#include <fmt/format.h>

#include "solver/error.hpp"
#include "solver/model/wording.hpp"
#include "tools/cli/process.hpp"
#include "tools/format/json.hpp"
#include "tools/pictures/markup.hpp"
#include "tools/pictures/svg.hpp"

namespace solve::tools {

// The build writes these from the files beside this one.
std::string_view page_frame();
std::string_view page_style();
std::string_view page_script();

namespace {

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

}  // namespace

std::string framed_page(std::string_view frame, const Json& result, std::string_view own_script) {
  const auto text = [&](const char* path) {
    return markup_text(result.value(Json::json_pointer(path), ""));
  };
  return fmt::format(fmt::runtime(frame), fmt::arg("title", text("/about/title")),
                     fmt::arg("summary", text("/about/summary")),
                     fmt::arg("verdict", text("/verdict")), fmt::arg("style", page_style()),
                     fmt::arg("result", script_data(result)), fmt::arg("script", page_script()),
                     fmt::arg("game_script", own_script), fmt::arg("version", SOLVE_VERSION));
}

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

void put_picture_notes(Json& result, const Picture& picture) {
  Json& about = result["about"];
  about["legend"] = picture.legend;
  for (const Picture::KeyEntry& entry : picture.key) {
    about["key"].push_back({{"svg", sample_svg(entry)}, {"meaning", entry.meaning}});
  }
  for (const auto& [sign, purpose] : picture.prompts) about["prompts"][sign] = purpose;
}

void answer_with_page(Request& request, Json result) {
  request.add_run_facts(result);
  const View view = [&] {
    // Equal results make equal pages.
    Json shown = result;
    shown.erase("run");
    return framed_page(page_frame(), shown, request.game().report.script);
  };
  request.answer(result, view, {{".html", view}});
}

}  // namespace solve::tools
