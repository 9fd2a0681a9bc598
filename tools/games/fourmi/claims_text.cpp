#include <fmt/format.h>

#include "solver/text.hpp"
#include "tools/games/fourmi/claims.hpp"
#include "tools/results/measures.hpp"
#include "tools/views/json.hpp"
#include "tools/views/text_view.hpp"

namespace solve::tools {
namespace {

constexpr int indent = 4;

std::string about(const Json& share) {
  return share.is_null() ? "none" : fmt::format("{:.0f}%", 100 * share.get<double>());
}

std::string after(const Json& line) {
  const auto moves = line.get<std::vector<std::string>>();
  return moves.empty() ? "at the start" : fmt::format("after {}", fmt::join(moves, " "));
}

std::string second_option_text(const Json& evidence) {
  return fmt::format("{}, both {} and {} win", after(evidence["line"]),
                     scalar_text(evidence["moves"][0]), scalar_text(evidence["moves"][1]));
}

std::string strict_evidence(const Json& evidence) {
  const std::string counts =
      fmt::format("One option alone wins in {} of the winner's {} choices.",
                  scalar_text(evidence["only_moves"]), scalar_text(evidence["choices"]));
  if (!evidence.contains("line")) return wrapped(counts, indent);
  return wrapped(counts + " The earliest exception: " + second_option_text(evidence) + '.',
                 indent) +
         '\n' + indented(scalar_text(evidence["drawing"]), indent + 2);
}

std::string per_decision_evidence(const Json& evidence) {
  std::vector<Row> rows = {{"", "choices", "one option wins", "one idea wins"}};
  for (const char* board : {"triangle", "square"}) {
    const Json& own = evidence[board];
    const auto part = [&](const char* count, const char* share) {
      return fmt::format("{} ({})", scalar_text(own[count]), measure_named(share).text(own[share]));
    };
    rows.push_back({board, scalar_text(own["choices"]), part("only_moves", "only_move_share"),
                    part("only_ideas", "only_idea_share")});
  }
  return text_table(rows, indent) +
         wrapped(
             "Options that differ only in where the loose pieces sit are one idea, which is the "
             "fairer count.",
             indent);
}

std::string per_game_evidence(const Json& evidence) {
  return wrapped(fmt::format("With a random move on {} of turns, the winner keeps the win in {} of "
                             "games on the triangle, and in {} on the square.",
                             percent(evidence["slip"]), percent(evidence["survival"]["triangle"]),
                             percent(evidence["survival"]["square"])),
                 indent);
}

std::string strategies_evidence(const Json& evidence) {
  std::vector<Row> rows = {{"", "for the first player", "best rule of thumb"}};
  for (const auto& [board, own] : evidence.items()) {
    rows.push_back({board, verdict_text(own), scalar_text(own["best_rule_of_thumb"])});
  }
  return text_table(rows, indent);
}

std::string experts_evidence(const Json& evidence) {
  std::vector<Row> rows = {
      {"rule", "square", "triangle", "(share of choices in which it keeps the win)"}};
  for (const auto& [id, thumb] : evidence["rules_of_thumb"].items()) {
    rows.push_back(
        {id, percent(thumb["square"]), percent(thumb["triangle"]), scalar_text(thumb["advice"])});
  }
  return text_table(rows, indent);
}

std::string evidence_text(const Json& claim) {
  const Json& evidence = claim["evidence"];
  std::string text;
  if (claim.contains("stand_in")) {
    text += wrapped("This cannot be proved as it stands. The verdict is on a stand-in: " +
                        scalar_text(claim["stand_in"]),
                    indent);
  }
  if (evidence.contains("reason")) {
    text += wrapped("Unsettled: " + scalar_text(evidence["reason"]) + '.', indent);
    if (evidence.size() == 1) return text;
  }
  const Json& id = claim["id"];
  return text + (id == "no-error-strict"         ? strict_evidence(evidence)
                 : id == "no-error-per-decision" ? per_decision_evidence(evidence)
                 : id == "no-error-per-game"     ? per_game_evidence(evidence)
                 : id == "strategies-differ"     ? strategies_evidence(evidence)
                                                 : experts_evidence(evidence));
}

}  // namespace

std::string fourmi_verdict_text(const Json& result) {
  if (!result.contains("claims")) return "";
  const Json& strict = result["claims"][0];
  const Json& decision = result["claims"][1];
  const Json& game = result["claims"][2];
  if (strict["verdict"] == "unsettled") return "";
  std::string text =
      "The authors say that the triangle allows no error, and taken literally that is " +
      (strict["verdict"] == "holds" ? "true: the winner never has a second winning option."
                                    : "false: " + second_option_text(strict["evidence"]) + '.');
  if (decision["evidence"].contains("square") && decision["evidence"]["triangle"]["choices"] != 0) {
    const Json& triangle = decision["evidence"]["triangle"];
    const Json& square = decision["evidence"]["square"];
    text += fmt::format(
        " Move by move it is {} the square: one idea alone wins in {} of the winner's choices "
        "against {}, and one option alone in {} against {}.",
        decision["verdict"] == "holds"   ? "indeed less forgiving than"
        : decision["verdict"] == "fails" ? "no less forgiving than"
                                         : "hard to rank against",
        about(triangle["only_idea_share"]), about(square["only_idea_share"]),
        about(triangle["only_move_share"]), about(square["only_move_share"]));
  }
  if (game["verdict"] != "unsettled") {
    const Json& evidence = game["evidence"];
    text += fmt::format(
        " Over a whole game it is {}: a winner who slips on {} of turns keeps the win {} of the "
        "time, against {} on the square.",
        game["verdict"] == "holds" ? "the harsher board" : "not the harsher board",
        about(evidence["slip"]), about(evidence["survival"]["triangle"]),
        about(evidence["survival"]["square"]));
  }
  return wrapped(text);
}

std::string fourmi_claims_text(const Json& result) {
  std::string text = fourmi_verdict_text(result);
  for (const Json& claim : result["claims"]) {
    text += fmt::format("\n{}\n{}{}",
                        emphasised(scalar_text(claim["id"]) + ": " + scalar_text(claim["verdict"])),
                        wrapped(scalar_text(claim["statement"]), 2), evidence_text(claim));
  }
  Json both_boards = result;
  both_boards["rules"].erase("board");
  return text + '\n' + rules_text(both_boards);
}

}  // namespace solve::tools
