#include <fmt/format.h>

#include "solver/model/score.hpp"
#include "solver/text.hpp"
#include "tools/format/csv.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/views/answer_view.hpp"
#include "tools/views/balance_view.hpp"
#include "tools/views/views.hpp"

namespace solve::tools {
namespace {

std::string plies(int number) { return counted(number, "ply", "plies"); }

std::string some_of(std::vector<std::string> names) {
  constexpr std::size_t most = 8;
  if (names.size() > most) {
    names[most - 1] = fmt::format("{} others", names.size() - most + 1);
    names.resize(most);
  }
  return listed(names);
}

std::string opening_text(const PositionResult& result) {
  const Answer& answer = result.answer;
  if (!answer.best || answer.best->best.empty()) return "";
  const BestMoves& moves = *answer.best;
  const Value value = answer.verdict.at_least;
  const bool by_score = answer.verdict.margin.has_value();
  const bool all_are_best = moves.best.size() == moves.legal;
  const std::string best = some_of(moves.best);
  const char* verb = result.position == result.game.start() ? "Open with" : "Play";
  if (moves.legal == 1) return fmt::format("{} {}: it is the only legal move.", verb, best);
  if (value == Value::draw) {
    return all_are_best ? "Every move holds the draw."
                        : fmt::format("{} {} to hold the draw.", verb, best);
  }
  if (all_are_best) {
    return fmt::format("Every move {}, and none {} than another.",
                       value == Value::win ? "wins" : "loses",
                       by_score              ? "by more"
                       : value == Value::win ? "sooner"
                                             : "resists longer");
  }
  if (value == Value::loss) {
    return fmt::format("Every move loses. To {}: {}.",
                       by_score ? "lose by least" : "resist longest", best);
  }
  const std::size_t worse = moves.winning.size() - moves.best.size();
  if (worse == 0) return fmt::format("{} {}. No other move wins.", verb, best);
  return fmt::format("{} {}. {} {}more slowly.", verb, best,
                     counted(worse, "other move wins", "other moves win"),
                     by_score ? "by less, or " : "");
}

std::string moves_text(const PositionResult& result) {
  if (result.answer.moves.empty()) return "";
  std::vector<Row> rows = {{"move", "for its player", "leads to"}};
  for (const auto& [move, verdict] : result.answer.moves) {
    rows.push_back({move.name, verdict_text(verdict), result.game.format(move.next)});
  }
  return '\n' + text_table(rows);
}

std::string line_text(const PositionResult& result) {
  const Answer& answer = result.answer;
  if (answer.line.empty()) return "";
  const bool cut =
      answer.verdict.value() != Value::draw && !result.game.result(answer.line.back().next);
  const char* title = answer.how.engine == Engine::record ? "Best play, as far as the record goes"
                      : answer.verdict.margin             ? "Best play for the score"
                      : answer.verdict.outcome()          ? "Best play"
                                                          : "One way to win";
  return fmt::format("\n{}:\n", title) +
         wrapped(spaced(names_of(answer.line)) + (cut ? " (then out of time)" : ""), 2);
}

std::string counts_in_words(const PositionCounts& counted_positions) {
  const auto& [counts, scope, classes, counting] = counted_positions;
  return '\n' + wrapped(fmt::format(
                    "Of all {} {}positions{}, the player to move wins {}, loses {} and draws {}.",
                    grouped(counts.positions()), scope == Scope::all ? "" : "reachable ",
                    classes && classes != counts.positions()
                        ? fmt::format(" ({} up to symmetry)", grouped(*classes))
                    : counting.empty() ? ""
                                       : " (" + counting + ')',
                    grouped(counts.win), grouped(counts.loss),
                    counts.draw == 0 ? "none" : grouped(counts.draw)));
}

/// The player to move and the other one, each as the subject of a sentence.
std::array<std::string, 2> players_in_words(const AnyGame& game, const State& position) {
  const auto [mover, other] = side_names(game, position);
  if (position == game.start()) {
    const auto aside = [](const std::string& name) {
      return name.empty() || name == "First" || name == "Second" ? "" : " (" + name + ')';
    };
    return {"The first player" + aside(mover), "The second player" + aside(other)};
  }
  return {mover.empty() ? "The player to move" : mover + ", to move,",
          other.empty() ? "The other player" : other};
}

std::string haven_text(const PositionResult& result) {
  const std::optional<HavenDraw>& haven = result.answer.haven;
  if (!haven) return "";
  const std::array<std::string, 2> players = players_in_words(result.game, result.position);
  const auto arrival = [&](int side) {
    return haven->plies[side] == 0
               ? players[side] + " is safe already."
               : fmt::format("{} can be safe within {}.", players[side], plies(haven->plies[side]));
  };
  return wrapped(fmt::format("Each side holds out for ever, in the same way. {} {} {}",
                             haven->description, arrival(0), arrival(1)));
}

std::string proof_text(const PositionResult& result) {
  if (!result.proof) return "";
  return '\n' + wrapped(fmt::format("Wrote a proof of {}, in {}. `verify` checks it.",
                                    counted(result.proof->steps, "step"),
                                    in_bytes(static_cast<double>(result.proof->bytes))));
}

std::string advice_text(const PositionResult& result) {
  const Answer& answer = result.answer;
  if (answer.complete) return "";
  if (answer.how.engine == Engine::retrograde)
    return "A margin is unknown. Next, try a longer --time.\n";
  const std::string& why = answer.how.why_no_table;
  // The weak solver can prove the value of a game that is too long for any engine's distances.
  const bool is_too_long = answer.verdict.value() && answer.how.is_too_long_for_a_table;
  if (answer.verdict.no_result_within == search::max_horizon || is_too_long) {
    return wrapped("That is as far as a search can look, so more time cannot help. " +
                   (why.empty() ? "Next, try --engine retrograde."
                                : "A full solve stopped too: " + why + '.'));
  }
  return wrapped(fmt::format(
      "The search stopped before it had proved everything. Next, try {}, {}smaller rules (see "
      "--help), or `balance` for estimates.",
      result.question.depth ? "a greater --depth" : "a longer --time",
      result.question.value_only ? "" : "--value-only, "));
}

std::string estimates_text(const PositionResult& result) {
  if (result.recommendation) return '\n' + recommendation_text(*result.recommendation);
  if (!result.balance) return "";
  return '\n' + wrapped("An estimate, not a proof: " +
                        balance_verdict_text(result.game, result.position, *result.balance));
}

std::string measures_section(const PositionResult& result) {
  if (!result.measures) return "";
  const std::string mover = result.game.mover_name(result.position);
  return measures_text(*result.measures) +
         (result.position == result.game.start()
              ? ""
              : fmt::format("The first player here is {}.\n",
                            mover.empty() ? "the one to move" : mover));
}

}  // namespace

std::string verdict_sentence(const AnyGame& game, const State& position, const Verdict& verdict) {
  const auto [mover, other] = players_in_words(game, position);
  if (verdict.value() == Value::draw) {
    return game.result(position) ? "The game is over. It is a draw."
                                 : "With best play on both sides, the game is a draw.";
  }
  if (!verdict.value()) {
    std::string text = "Who wins is unknown.";
    if (verdict.no_result_within > 0) {
      text += " Neither side can force a win within " + plies(*verdict.no_result_within) + '.';
    }
    if (verdict.at_least == Value::draw) return text + ' ' + mover + " can at least draw.";
    return verdict.at_most == Value::draw ? text + ' ' + mover + " cannot force a win." : text;
  }
  const std::string& winner = verdict.value() == Value::win ? mover : other;
  const std::string margin = verdict.margin ? fmt::format(" by {}", std::abs(*verdict.margin)) : "";
  if (game.result(position)) return "The game is over. " + winner + " has won" + margin + '.';
  if (verdict.margin) return winner + " wins" + margin + ", when both play for the score.";
  return winner + (verdict.distance ? " wins, in " + plies(*verdict.distance) + '.' : " wins.");
}

Json position_json(const PositionResult& result) {
  const AnyGame& game = result.game;
  const Answer& answer = result.answer;
  Json json = new_result(game, answer.how, answer.complete);
  json["position"] = game.format(result.position);
  if (const auto mover = game.mover_name(result.position); !mover.empty()) json["to_move"] = mover;
  put_verdict(json, answer.verdict);
  if (game.has_margin() && !answer.verdict.margin) json["margin"] = nullptr;
  if (result.wanted.line) json["line"] = names_of(answer.line);
  if (result.wanted.moves) json["moves"] = scored_moves_json(game, answer.moves);
  if (answer.best) {
    json["best"] = answer.best->best;
    json["winning"] = answer.best->winning;
  }
  if (result.with_counts) put_counts(json, answer.how.positions);
  if (result.measures) json["measures"] = measures_json(game, *result.measures);
  if (answer.haven) {
    json["haven"] = {
        {"description", answer.haven->description},
        {"within_plies", {{"first", answer.haven->plies[0]}, {"second", answer.haven->plies[1]}}}};
  }
  if (result.proof) {
    json["proof"] = {{"format", result.proof->version},
                     {"steps", count_json(result.proof->steps)},
                     {"bytes", count_json(result.proof->bytes)}};
  }
  if (result.balance) json["balance"] = balance_keys(*result.balance);
  if (result.recommendation) json["recommendation"] = recommendation_json(*result.recommendation);
  put_run_facts(json, answer.how);
  if (result.proof) json["run"]["resumed_steps"] = count_json(result.proof->resumed_steps);
  return json;
}

std::string position_text(const PositionResult& result) {
  const AnyGame& game = result.game;
  const Answer& answer = result.answer;
  const std::string drawing = indented(game.draw(result.position));
  const std::string opening = opening_text(result);
  return fmt::format("{}  {}\n\n{}{}", emphasised(game.info().title), game.format(result.position),
                     drawing, drawing.empty() ? "" : "\n") +
         emphasised(wrapped(verdict_sentence(game, result.position, answer.verdict))) +
         (opening.empty() ? "" : wrapped(opening)) + haven_text(result) + advice_text(result) +
         moves_text(result) + line_text(result) +
         (result.with_counts && answer.how.positions ? counts_in_words(*answer.how.positions)
                                                     : "") +
         measures_section(result) + proof_text(result) + estimates_text(result) +
         recorded_search_text(answer.how) +
         fmt::format("\nEngine: {}. A ply is one player's move.\n{}",
                     answer.how.engine == Engine::retrograde ? "retrograde analysis"
                                                             : name_of(answer.how.engine),
                     rules_text(game.rules()));
}

CsvRow move_headings() {
  return CsvRow{"move"} + verdict_headings() + CsvRow{"position", "from", "rules"};
}

std::vector<CsvRow> move_rows(const PositionResult& result) {
  const AnyGame& game = result.game;
  std::vector<CsvRow> rows;
  rows.reserve(result.answer.moves.size());
  for (const auto& [move, verdict] : result.answer.moves) {
    rows.push_back(CsvRow{move.name} + verdict_cells(verdict) +
                   CsvRow{game.format(move.next), game.format(result.position), rules_cell(game)});
  }
  return rows;
}

std::string moves_csv(const PositionResult& result) {
  std::string csv = csv_row(move_headings());
  for (const CsvRow& row : move_rows(result)) csv += csv_row(row);
  return csv;
}

}  // namespace solve::tools
