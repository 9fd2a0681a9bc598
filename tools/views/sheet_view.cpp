#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "solver/model/wording.hpp"
#include "solver/text.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/pictures/svg.hpp"
#include "tools/pictures/symmetry_wording.hpp"
#include "tools/results/position_result.hpp"
#include "tools/views/answer_view.hpp"
#include "tools/views/printed_page.hpp"
#include "tools/views/views.hpp"

namespace solve::tools {
namespace {

std::string sheet_heading(const Sheet& sheet) {
  return sheet.goal == Goal::win ? "how to win" : "how to hold the draw";
}

/// "1, 4 or 7 loose pieces".
std::string counts_text(const SheetResult& result, const SheetShape& shape) {
  std::vector<std::string> counts;
  counts.reserve(shape.positions.size());
  for (const SheetPosition& position : shape.positions) {
    counts.push_back(std::to_string(position.count));
  }
  if (counts == std::vector<std::string>{"0"}) counts = {"no"};
  return listed(counts) + ' ' + result.game.shape_words().value().counted +
         (counts == std::vector<std::string>{"1"} ? "" : "s");
}

/// A shape with no piece needs no picture, if a sentence covers it.
bool is_only_a_sentence(const SheetResult& result, const SheetShape& shape) {
  return shape.rule && result.game.picture(shape.drawn).pieces.empty();
}

std::string rule_sentence(const SheetResult& result, const SheetShape& shape) {
  const auto [modulus, remainder] = shape.rule.value();
  return fmt::format("With only {}s on the board, leave {}a multiple of {}: {}.",
                     result.game.shape_words().value().counted,
                     remainder == 0 ? "" : fmt::format("{} more than ", remainder), modulus,
                     counts_text(result, shape));
}

std::string method_sentence(const SheetResult& result) {
  const Sheet& sheet = result.sheet;
  const bool wins = sheet.goal == Goal::win;
  return fmt::format(
      "End each of your turns in one of the {}positions below, unless you can {}. Whatever your "
      "opponent does, you can reach another{}.{}{}",
      sheet.way_to_haven.empty() ? "" : "numbered ",
      wins                   ? "win on the spot"
      : sheet.keeps_the_turn ? "end the game without losing, or take extra turns for ever"
                             : "end the game without losing",
      sheet.turns ? fmt::format(", for your first {}; the whole strategy is too large for a sheet, "
                                "and the actions 'play' and 'table --strategy' go on from there",
                                *sheet.turns == 1 ? "turn" : counted(*sheet.turns, "turn"))
                  : "",
      symmetry_sentence(result.game),
      sheet.needs_distances ? " Where you have a choice, take the position that wins soonest."
                            : "");
}

std::string replies_sentence(const Sheet& sheet) {
  std::vector<std::string> answers;
  std::map<std::string, std::vector<std::string>> answered;
  for (const auto& [to, turn] : sheet.replies) {
    const std::string answer = spaced(names_of(turn));
    if (!answered.contains(answer)) answers.push_back(answer);
    answered[answer].push_back(to.name);
  }
  for (std::string& answer : answers) {
    answer = fmt::format("{} with {}", listed(answered[answer]), answer);
  }
  return fmt::format("{} {}.", sheet.root.our_turn ? "Then answer" : "Answer",
                     fmt::join(answers, "; "));
}

void add_rules_of_thumb(const std::vector<MeasuredRule>& rules, std::vector<std::string>& advice) {
  if (rules.empty()) return;
  advice.push_back(fmt::format(
      "Past the pictures, a rule of thumb helps, but none is safe. Each figure is an estimate, "
      "with "
      "its 95% interval, of how often the rule keeps the win at a turn where some move would lose "
      "it. It comes from {} such turns, in games against an opponent who plays at random.",
      grouped(rules.front().keeps_the_win.samples)));
  for (const auto& [words, share] : rules)
    advice.push_back(estimate_text(share, true) + ": " + words);
}

std::vector<std::string> advice_of(const SheetResult& result) {
  const auto& [game, verdict, how, sheet, rules_of_thumb] = result;
  const std::string outlook = verdict_sentence(game, sheet.root.state, verdict);
  if (game.result(sheet.root.state)) return {outlook + " There is nothing to explain."};
  const std::string name = side_names(game, sheet.root.state)[sheet.root.our_turn ? 0 : 1];
  std::vector<std::string> advice = {fmt::format(
      "{} You {}move {}.{}", outlook, name.empty() ? "" : "are " + name + ", and ",
      sheet.root.our_turn ? "first" : "second",
      sheet.opening.empty()
          ? ""
          : fmt::format(" {} {}.", sheet.root.state == game.start() ? "Open with" : "Play",
                        spaced(names_of(sheet.opening))))};
  if (sheet.shapes.empty()) {
    advice.emplace_back(
        sheet.keeps_the_turn
            ? "In your first turn you can take extra turns for ever, or end the game without "
              "losing."
            : "There is no more to explain: you can end the game in your first turn.");
    return advice;
  }
  if (!sheet.replies.empty()) advice.push_back(replies_sentence(sheet));
  if (!sheet.haven.empty()) {
    advice.push_back("Your side can become safe for ever. " + sheet.haven);
    if (!sheet.way_to_haven.empty()) {
      advice.push_back(fmt::format(
          "The pictures that are marked with a ply show one way there, on which your opponent "
          "delays you as long as possible: {}.",
          spaced(names_of(sheet.way_to_haven))));
    }
  }
  advice.push_back(method_sentence(result));
  if (sheet.counts_shapes) advice.push_back(game.shape_words().value().explanation);
  for (const SheetShape& shape : sheet.shapes) {
    if (is_only_a_sentence(result, shape)) advice.push_back(rule_sentence(result, shape));
  }
  add_rules_of_thumb(rules_of_thumb, advice);
  return advice;
}

std::vector<std::string> pictured_advice(const SheetResult& result) {
  std::vector<std::string> advice = advice_of(result);
  const std::string legend = result.game.picture(result.sheet.root.state).legend;
  if (!legend.empty() && !result.sheet.shapes.empty()) advice.push_back(legend);
  return advice;
}

std::string shape_caption(const SheetResult& result, const SheetShape& shape) {
  std::vector<std::string> parts;
  if (result.sheet.counts_shapes) parts.push_back("with " + counts_text(result, shape));
  if (result.sheet.turns) parts.push_back(fmt::format("after your turn {}", shape.turn));
  if (result.sheet.needs_distances) {
    parts.push_back("wins in " + counted(shape.positions.back().distance.value(), "ply", "plies"));
  }
  return fmt::to_string(fmt::join(parts, ", "));
}

std::vector<const SheetShape*> drawn_shapes(const SheetResult& result) {
  std::vector<const SheetShape*> shapes;
  for (const SheetShape& shape : result.sheet.shapes) {
    if (!is_only_a_sentence(result, shape)) shapes.push_back(&shape);
  }
  return shapes;
}

std::vector<PrintedFigure> sheet_figures(const SheetResult& result) {
  std::vector<PrintedFigure> figures;
  for (const SheetShape* shape : drawn_shapes(result)) {
    figures.push_back({scene_of(result.game, shape->drawn), fmt::format("{}.", figures.size() + 1),
                       shape_caption(result, *shape)});
  }
  return figures;
}

/// A position on the way to a haven.
struct WayStep {
  State from;
  NamedMove move;
  std::string lead;
  std::string caption;
};

/// Those after our moves, and the last.
std::vector<WayStep> way_steps(const Sheet& sheet) {
  std::vector<WayStep> steps;
  AndOrNode at = sheet.root;
  for (std::size_t ply = 1; ply <= sheet.way_to_haven.size(); ++ply) {
    const NamedMove& move = sheet.way_to_haven[ply - 1];
    const bool is_last = ply == sheet.way_to_haven.size();
    if (at.our_turn || is_last) {
      steps.push_back({at.state, move, fmt::format("Ply {}:", ply),
                       fmt::format("{} {}{}", at.our_turn ? "you play" : "your opponent plays",
                                   move.name, is_last ? ", and you are safe for ever" : "")});
    }
    at = {move.next, at.our_turn == (move.turn == Turn::stays)};
  }
  return steps;
}

std::vector<PrintedFigure> way_figures(const SheetResult& result) {
  std::vector<PrintedFigure> figures;
  for (const auto& [from, move, lead, caption] : way_steps(result.sheet)) {
    figures.push_back({scene_after(result.game, from, move), lead, caption});
  }
  // The move's marks would hide what makes the last position safe.
  if (!figures.empty()) figures.back().scene.marked.clear();
  return figures;
}

std::vector<PrintedFigure> all_figures(const SheetResult& result) {
  std::vector<PrintedFigure> figures = way_figures(result);
  std::ranges::move(sheet_figures(result), std::back_inserter(figures));
  return figures;
}

}  // namespace

Json sheet_json(const SheetResult& result) {
  const auto& [game, verdict, how, sheet, rules_of_thumb] = result;
  Json json = new_result(game, how, true);
  json["position"] = game.format(sheet.root.state);
  put_verdict(json, verdict);
  json["seat"] = name_of(sheet.root.our_turn ? Seat::first : Seat::second);
  json["advice"] = advice_of(result);
  json["opening"] = names_of(sheet.opening);
  for (const auto& [to, turn] : sheet.replies) {
    json["replies"].push_back({{"to", to.name}, {"turn", names_of(turn)}});
  }
  if (!sheet.haven.empty()) json["way_to_haven"] = names_of(sheet.way_to_haven);
  for (const auto& [advice, share] : rules_of_thumb) {
    json["rules_of_thumb"].push_back({{"advice", advice}, {"keeps_the_win", estimate_json(share)}});
  }
  json["whole"] = !sheet.turns;
  json["turns"] = sheet.turns ? Json(*sheet.turns) : Json();
  json["shapes"] = Json::array();
  Json leave = Json::array();
  for (const SheetShape& shape : sheet.shapes) {
    Json drawn = {{"position", game.format(shape.drawn)}, {"turn", shape.turn}};
    if (shape.rule)
      drawn["rule"] = {{"modulus", shape.rule->modulus}, {"remainder", shape.rule->remainder}};
    for (const auto& [state, count, distance] : shape.positions) {
      if (sheet.counts_shapes) drawn["counts"].push_back(count);
      leave.push_back({{"position", game.format(state)},
                       {"shape", json["shapes"].size()},
                       {"distance", distance ? Json(*distance) : Json()}});
    }
    json["shapes"].push_back(std::move(drawn));
  }
  json["leave"] = std::move(leave);
  put_run_facts(json, how);
  return json;
}

std::string sheet_text(const SheetResult& result) {
  const AnyGame& game = result.game;
  std::string text =
      emphasised(title_of(game.info(), game.rules()) + ": " + sheet_heading(result.sheet)) + "\n\n";
  for (const std::string& paragraph : advice_of(result)) text += wrapped(paragraph);
  for (const auto& [from, move, lead, caption] : way_steps(result.sheet)) {
    text += fmt::format("\n{} {}\n{}", lead, caption, indented(game.draw(move.next)));
  }
  int number = 0;
  for (const SheetShape* shape : drawn_shapes(result)) {
    const std::string caption = shape_caption(result, *shape);
    text += fmt::format("\n{}. {}{}{}\n{}", ++number, game.format(shape->drawn),
                        caption.empty() ? "" : "  ", caption, indented(game.draw(shape->drawn)));
  }
  return text + '\n' + rules_text(game.rules());
}

std::string sheet_csv(const SheetResult& result) {
  std::string csv = csv_row({"position", "shape", "turn", "distance", "rules"});
  int number = 0;
  for (const SheetShape& shape : result.sheet.shapes) {
    for (const SheetPosition& position : shape.positions) {
      csv += csv_row({result.game.format(position.state), number, shape.turn, position.distance,
                      rules_cell(result.game)});
    }
    ++number;
  }
  return csv;
}

std::string sheet_page(const SheetResult& result) {
  // As large as lets a short sheet stay on one page.
  constexpr std::size_t most_large_figures = 12;
  constexpr std::size_t most_middling_figures = 20;
  constexpr int large_width = 36;
  std::vector<PrintedFigure> figures = sheet_figures(result);
  const int width = figures.size() <= most_large_figures      ? large_width
                    : figures.size() <= most_middling_figures ? 31
                                                              : 26;
  const AnyGame& game = result.game;
  const State& root = result.sheet.root.state;
  const std::vector<NamedMove>& opening = result.sheet.opening;
  const PrintedFigure start =
      opening.empty() ? PrintedFigure{scene_of(game, root), "The start.", ""}
                      : PrintedFigure{scene_before(game, root, opening.front()), "The start,",
                                      "with the move " + opening.front().name + '.'};
  std::string html = paragraphs_html(pictured_advice(result));
  if (const std::vector<PrintedFigure> way = way_figures(result); !way.empty()) {
    html += "<h3>The way to safety</h3>\n" + figures_html(way, large_width, true) +
            "<h3>The positions to leave</h3>\n";
  }
  if (figures.size() <= most_middling_figures) {
    figures.insert(figures.begin(), start);
    return printed_page(game, sheet_heading(result.sheet),
                        html + figures_html(figures, width, true));
  }
  html += figures_html({start}, large_width, true);
  std::map<int, std::vector<PrintedFigure>> by_turn;
  const std::vector<const SheetShape*> shapes = drawn_shapes(result);
  for (std::size_t i = 0; i < shapes.size(); ++i) by_turn[shapes[i]->turn].push_back(figures[i]);
  for (const auto& [turn, group] : by_turn) {
    html +=
        fmt::format("<h3>From your turn {} on</h3>\n", turn) + figures_html(group, width, false);
  }
  return printed_page(game, sheet_heading(result.sheet), html);
}

std::string sheet_svg(const SheetResult& result) {
  std::vector<Scene> scenes;
  std::vector<std::string> headings;
  for (const auto& [scene, lead, caption] : all_figures(result)) {
    scenes.push_back(scene);
    headings.push_back(fmt::format("{} {}", lead, caption));
  }
  if (scenes.empty()) {
    scenes.push_back(scene_of(result.game, result.sheet.root.state));
    headings.emplace_back();
  }
  scenes.front().picture.legend = fmt::to_string(fmt::join(pictured_advice(result), " "));
  return scenes_svg_file(title_of(result.game.info(), result.game.rules()), scenes, headings,
                         false);
}

Json sheet_section_json(const SheetResult& result, Gallery& gallery) {
  const auto figures_json = [&](const std::vector<PrintedFigure>& figures) {
    Json json = Json::array();
    for (const auto& [scene, lead, caption] : figures) {
      json.push_back(
          {{"picture", gallery.add(scene)}, {"caption", fmt::format("{} {}", lead, caption)}});
    }
    return json;
  };
  return {{"title", sheet_heading(result.sheet)},
          {"advice", advice_of(result)},
          {"way", figures_json(way_figures(result))},
          {"figures", figures_json(sheet_figures(result))}};
}

}  // namespace solve::tools
