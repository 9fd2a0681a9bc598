#include <fmt/format.h>

#include "solver/model/wording.hpp"
#include "solver/text.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/views/answer_view.hpp"
#include "tools/views/printed_page.hpp"
#include "tools/views/views.hpp"

namespace solve::tools {
namespace {

std::string puzzles_heading(const PuzzlesResult& result) {
  return "win in " + counted(result.settings.turns, "move");
}

std::string puzzle_task(const PuzzlesResult& result, const Puzzle& puzzle) {
  const std::string mover = result.game.mover_name(puzzle.position);
  return fmt::format("{} to move and {}.", mover.empty() ? "You are" : mover + " is",
                     puzzles_heading(result));
}

std::string puzzle_answer(const Puzzle& puzzle) {
  return fmt::format("{}. Best play: {}.", listed(puzzle.solutions), spaced(names_of(puzzle.line)));
}

/// Empty if all that was asked for was found.
std::string shortfall_text(const PuzzlesResult& result) {
  const auto& [found, is_exhaustive, games, met, complete] = result.puzzles;
  if (found.size() == result.settings.count) return "";
  std::vector<std::string> lengths;
  for (const auto& [turns, count] : met) {
    if (turns != result.settings.turns)
      lengths.push_back(fmt::format("{} of {}", grouped(count), counted(turns, "move")));
  }
  const std::string some = found.empty() ? "no puzzle" : "only " + counted(found.size(), "puzzle");
  return fmt::format("{} {} of {}{}. {}",
                     is_exhaustive && complete ? "This game has"
                     : is_exhaustive           ? "The table gave"
                                               : counted(games, "random game") + " gave",
                     some, counted(result.settings.turns, "move"),
                     complete ? "" : " before the time ran out",
                     lengths.empty() ? "No puzzle of another length was met either."
                                     : "Others that were met: " + listed(lengths, "and") + '.');
}

std::vector<std::string> puzzles_advice(const PuzzlesResult& result) {
  std::vector<std::string> advice;
  if (!result.puzzles.found.empty()) {
    advice.emplace_back(
        "In each position one idea wins, and every other move throws the win away. Only your own "
        "moves are counted.");
  }
  if (std::string shortfall = shortfall_text(result); !shortfall.empty())
    advice.push_back(std::move(shortfall));
  return advice;
}

}  // namespace

Json puzzles_json(const PuzzlesResult& result) {
  const AnyGame& game = result.game;
  Json json = new_result(game, result.how, result.puzzles.complete);
  json["position"] = game.format(result.root);
  json["turns"] = result.settings.turns;
  json["seed"] = count_json(result.settings.seed);
  json["puzzles"] = Json::array();
  for (const Puzzle& puzzle : result.puzzles.found) {
    json["puzzles"].push_back({{"position", game.format(puzzle.position)},
                               {"distance", puzzle.line.size()},
                               {"line", names_of(puzzle.line)},
                               {"winning", puzzle.solutions},
                               {"wrong_ideas", puzzle.wrong_ideas}});
  }
  if (const std::string shortfall = shortfall_text(result); !shortfall.empty()) {
    json["message"] = shortfall;
    json["met"] = Json::array();
    for (const auto& [turns, count] : result.puzzles.met)
      json["met"].push_back({{"turns", turns}, {"puzzles", count}});
  }
  put_run_facts(json, result.how);
  return json;
}

std::string puzzles_text(const PuzzlesResult& result) {
  const AnyGame& game = result.game;
  std::string text =
      emphasised(title_of(game.info(), game.rules()) + ": " + puzzles_heading(result)) + "\n\n";
  for (const std::string& paragraph : puzzles_advice(result)) text += wrapped(paragraph);
  std::string answers;
  int number = 0;
  for (const Puzzle& puzzle : result.puzzles.found) {
    text += fmt::format("\n{}. {}  {}\n{}", ++number, puzzle_task(result, puzzle),
                        game.format(puzzle.position), indented(game.draw(puzzle.position)));
    answers += wrapped(fmt::format("{}. {}", number, puzzle_answer(puzzle)));
  }
  return text + (answers.empty() ? "" : '\n' + emphasised("Answers") + '\n' + answers) + '\n' +
         rules_text(game.rules());
}

std::string puzzles_csv(const PuzzlesResult& result) {
  std::string csv = csv_row({"position", "distance", "line", "winning", "rules"});
  for (const Puzzle& puzzle : result.puzzles.found) {
    csv +=
        csv_row({result.game.format(puzzle.position), puzzle.line.size(),
                 spaced(names_of(puzzle.line)), spaced(puzzle.solutions), rules_cell(result.game)});
  }
  return csv;
}

std::string puzzles_page(const PuzzlesResult& result) {
  const AnyGame& game = result.game;
  std::vector<PrintedFigure> tasks;
  std::vector<PrintedFigure> answers;
  for (const Puzzle& puzzle : result.puzzles.found) {
    const std::string number = fmt::format("{}.", tasks.size() + 1);
    tasks.push_back({scene_of(game, puzzle.position), number, puzzle_task(result, puzzle)});
    answers.push_back(
        {scene_before(game, puzzle.position, puzzle.line.front()), number, puzzle_answer(puzzle)});
    answers.back().scene.picture.caption.clear();
  }
  std::vector<std::string> advice = puzzles_advice(result);
  if (!tasks.empty())
    advice.front() += " The answers are at the back. " + tasks.front().scene.picture.legend;
  constexpr int figure_width = 40;
  return printed_page(
      game, puzzles_heading(result),
      paragraphs_html(advice) + figures_html(tasks, figure_width, true),
      (answers.empty() ? "" : "<h2>Answers</h2>\n") + figures_html(answers, figure_width, true));
}

Json puzzles_section_json(const PuzzlesResult& result, Gallery& gallery) {
  Json puzzles = Json::array();
  for (const Puzzle& puzzle : result.puzzles.found) {
    puzzles.push_back({{"position", result.game.format(puzzle.position)},
                       {"task", puzzle_task(result, puzzle)},
                       {"picture", gallery.add(scene_of(result.game, puzzle.position))},
                       {"answer", puzzle_answer(puzzle)}});
  }
  return puzzles;
}

}  // namespace solve::tools
