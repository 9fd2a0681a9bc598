#include "tools/cli/request.hpp"
#include "tools/format/json.hpp"
#include "tools/views/views.hpp"

namespace solve::tools {
namespace {

Exit explain(Request& request) {
  const Study study(request);
  const SheetResult sheet = sheet_result(study, seat_in(request.arguments()), study.budget());
  request.answer(sheet_json(sheet), [&] { return sheet_text(sheet); },
                 {{".html", [&] { return sheet_page(sheet); }},
                  {".svg", [&] { return sheet_svg(sheet); }},
                  {".csv", [&] { return sheet_csv(sheet); }}});
  return Exit::answered;
}

}  // namespace

Action explain_action() {
  return {.name = "explain",
          .summary = "how to win or to hold a draw, as a sheet of positions to leave",
          .order = 22,
          .examples = {"solve GAME explain", "solve GAME explain -o sheet.html"},
          .flags = Flags{strategy_seat_flag()} + position_flags() + table_flags(),
          .applies = is_two_player,
          .run = explain,
          .formats = {".html", ".svg", ".csv"}};
}

}  // namespace solve::tools
