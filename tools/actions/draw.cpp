#include <fmt/format.h>

#include "solver/model/wording.hpp"
#include "solver/text.hpp"
#include "tools/cli/request.hpp"
#include "tools/cli/study.hpp"
#include "tools/format/json.hpp"
#include "tools/pictures/svg.hpp"
#include "tools/play/owners.hpp"
#include "tools/play/two_player_game.hpp"

namespace solve::tools {
namespace {

History best_line_history(const Request& request, const Playable& game) {
  const Study study(request);
  const Answer answer = study.ask();
  if (!answer.verdict.outcome() || !answer.complete) {
    throw ResourceError("the search stopped before it had proved a best line; raise --time");
  }
  History history = game.history_from(study.root());
  for (const NamedMove& move : answer.line) history.steps.push_back(step_of(move));
  return history;
}

std::string line_svg(const Playable& game, const History& history, bool shows_every_step,
                     bool names) {
  const std::vector<std::string> line = history.line();
  std::vector<Scene> scenes;
  std::vector<std::string> headings;
  for (std::size_t count = shows_every_step ? 0 : history.steps.size();
       count <= history.steps.size(); ++count) {
    if (count == 0) {
      scenes.push_back(scene_of(game, history.root.position));
      headings.emplace_back(line.empty() ? "" : "Start");
      continue;
    }
    const PlayStep& step = history.steps[count - 1];
    if (step.awaits_move) continue;
    scenes.push_back(
        scene_after(game, history.after(count - 1).position,
                    {step.forced.empty() ? step.name : step.forced, step.next.position}));
    mark_owners(scenes.back().picture, game, history, count);
    const std::size_t ply = history.ply_after(count - 1);
    headings.push_back(shows_every_step ? fmt::format("{}. {}", ply, line[ply - 1]) : "");
  }
  // A file's last picture stands alone, so it says whose turn it is.
  if (const std::string mover = game.mover_name(history.now().position);
      !mover.empty() && !game.is_for_one()) {
    std::string& caption = scenes.back().picture.caption;
    caption = (game.end(history.now()) ? "Over, on the turn of " + mover : mover + " to move") +
              (caption.empty() ? "" : "; " + caption);
  }
  return scenes_svg_file(title_of(game.info(), game.rules()), scenes, headings, names);
}

Exit draw(Request& request) {
  const Arguments& arguments = request.arguments();
  const GivenLine given(request.game(), request.rules(), arguments, request.budget());
  const Playable& game = *given.game;
  const bool is_best = arguments.has("best-line");
  const History history = is_best ? best_line_history(request, game) : given.history;
  const std::string svg =
      line_svg(game, history, is_best || arguments.has("line"), !arguments.has("no-names"));
  Json result = new_result(game.info(), game.rules());
  put_engine(result, no_engine);
  result["position"] = game.format(history.now().position);
  result["line"] = history.line();
  result["svg"] = svg;
  request.answer(std::move(result), [&] { return std::string(svg); });
  return Exit::answered;
}

Flags drawing_flags(const GameEntry& game) {
  Flags flags = {
      {.name = "line", .value = "", .help = "draw every step of --moves", .needs = {"moves"}},
      {"no-names", "", "leave the cells' names off the board"}};
  if (is_two_player(game)) {
    flags.push_back({.name = "best-line",
                     .value = "",
                     .help = "solve the position, and draw every step of best play",
                     .excludes = {"line"}});
  }
  return flags;
}

}  // namespace

Action draw_action() {
  return {.name = "draw",
          .summary = "a position or a line as SVG, with the last move marked",
          .order = 38,
          .examples = {"solve GAME draw -o start.svg"},
          .flags = position_flags(),
          .applies = is_playable,
          .game_flags = drawing_flags,
          .run = draw,
          .plain_format = ".svg"};
}

}  // namespace solve::tools
