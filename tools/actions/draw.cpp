#include <fmt/format.h>

#include "solver/model/wording.hpp"
#include "solver/text.hpp"
#include "tools/cli/request.hpp"
#include "tools/cli/study.hpp"
#include "tools/format/json.hpp"
#include "tools/pictures/svg.hpp"
#include "tools/views/answer_view.hpp"

namespace solve::tools {
namespace {

/// Moves from a position, of which the last `shown` are drawn.
struct DrawnLine {
  State origin;
  std::vector<NamedMove> moves;
  bool shows_every_step = false;

  const State& before(std::size_t ply) const { return ply == 0 ? origin : moves[ply - 1].next; }
};

DrawnLine line_to_draw(const Study& study, const Arguments& arguments) {
  const AnyGame& game = study.game();
  if (arguments.has("best-line")) {
    const Answer answer = study.ask();
    if (!answer.verdict.outcome() || !answer.complete) {
      throw ResourceError("the search stopped before it had proved a best line; raise --time");
    }
    return {study.root(), answer.line, true};
  }
  if (!arguments.has("moves")) return {study.root(), {}};
  const auto position = arguments.text("position");
  const State origin = position ? game.parse(*position) : game.start();
  return {origin, typed_moves(game, origin, *arguments.text("moves")), arguments.has("line")};
}

std::string line_svg(const AnyGame& game, const DrawnLine& line, bool names) {
  std::vector<Scene> scenes;
  std::vector<std::string> headings;
  for (std::size_t ply = line.shows_every_step ? 0 : line.moves.size(); ply <= line.moves.size();
       ++ply) {
    if (ply == 0) {
      scenes.push_back(scene_of(game, line.origin));
      headings.emplace_back(line.moves.empty() ? "" : "Start");
      continue;
    }
    const NamedMove& move = line.moves[ply - 1];
    scenes.push_back(scene_after(game, line.before(ply - 1), move));
    headings.push_back(line.shows_every_step ? fmt::format("{}. {}", ply, move.name) : "");
  }
  // A file's last picture stands alone, so it says whose turn it is.
  const State& last = line.before(line.moves.size());
  if (const std::string mover = game.mover_name(last); !mover.empty()) {
    std::string& caption = scenes.back().picture.caption;
    caption = (game.result(last) ? "Over, on the turn of " + mover : mover + " to move") +
              (caption.empty() ? "" : "; " + caption);
  }
  return scenes_svg_file(title_of(game.info(), game.rules()), scenes, headings, names);
}

Exit draw(Request& request) {
  const Study study(request);
  const AnyGame& game = study.game();
  const DrawnLine line = line_to_draw(study, request.arguments());
  const std::string svg = line_svg(game, line, !request.arguments().has("no-names"));
  Json result = new_result(game.info(), game.rules());
  put_engine(result, no_engine);
  result["position"] = game.format(line.before(line.moves.size()));
  result["line"] = names_of(line.moves);
  result["svg"] = svg;
  request.answer(std::move(result), [&] { return std::string(svg); });
  return Exit::answered;
}

Flags drawing_flags() {
  return {{.name = "line", .value = "", .help = "draw every step of --moves", .needs = {"moves"}},
          {.name = "best-line",
           .value = "",
           .help = "solve the position, and draw every step of best play",
           .excludes = {"line"}},
          {"no-names", "", "leave the cells' names off the board"}};
}

}  // namespace

Action draw_action() {
  return {.name = "draw",
          .summary = "a position or a line as SVG, with the last move marked",
          .order = 38,
          .examples = {"solve GAME draw -o start.svg", "solve GAME draw --best-line -o line.svg"},
          .flags = position_flags() + drawing_flags(),
          .applies = is_two_player,
          .run = draw,
          .plain_format = ".svg"};
}

}  // namespace solve::tools
