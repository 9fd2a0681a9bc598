#include <array>

#include <fmt/format.h>

#include "solver/text.hpp"
#include "tools/format/layout.hpp"
#include "tools/games/fourmi/claims.hpp"
#include "tools/results/position_result.hpp"
#include "tools/views/answer_view.hpp"
#include "tools/views/views.hpp"

namespace solve::tools {
namespace {

constexpr int indent = 4;

std::array<const BoardFacts*, 2> boards_of(const FourmiClaims& all) {
  return {&all.triangle, &all.square};
}

std::string about(double share) { return fmt::format("{:.0f}%", 100 * share); }

std::string second_option_text(const SecondOption& second) {
  return fmt::format(
      "{}, both {} and {} win",
      second.line.empty() ? "at the start" : "after " + spaced(names_of(second.line)),
      second.moves[0].name, second.moves[1].name);
}

Json strict_json(const FourmiClaims& all) {
  const BoardFacts& facts = all.triangle;
  Json json = {{"choices", facts.count("choices")}, {"only_moves", facts.count("only_moves")}};
  if (const auto& second = facts.second_option) {
    json.update({{"line", names_of(second->line)},
                 {"position", facts.game->format(second->position)},
                 {"drawing", facts.game->draw(second->position)},
                 {"moves", names_of(second->moves)}});
  }
  return json;
}

std::string strict_text(const FourmiClaims& all) {
  const BoardFacts& facts = all.triangle;
  const std::string counts =
      fmt::format("One option alone wins in {} of the winner's {} choices.",
                  grouped(facts.count("only_moves")), grouped(facts.count("choices")));
  const auto& second = facts.second_option;
  if (!second) return wrapped(counts, indent);
  return wrapped(counts + " The earliest exception: " + second_option_text(*second) + '.', indent) +
         '\n' + indented(facts.game->draw(second->position), indent + 2);
}

Json per_decision_json(const FourmiClaims& all) {
  Json json;
  for (const BoardFacts* facts : boards_of(all)) {
    for (const char* name :
         {"choices", "only_moves", "only_move_share", "only_ideas", "only_idea_share"}) {
      json[facts->board][name] = amount_json(facts->amount(name));
    }
  }
  return json;
}

std::string per_decision_text(const FourmiClaims& all) {
  std::vector<Row> rows = {{"", "choices", "one option wins", "one idea wins"}};
  for (const BoardFacts* facts : boards_of(all)) {
    const auto part = [&](const char* count, const char* share) {
      return fmt::format("{} ({})", grouped(facts->count(count)),
                         amount_text(measure_named(share), facts->amount(share)));
    };
    rows.push_back({facts->board, grouped(facts->count("choices")),
                    part("only_moves", "only_move_share"), part("only_ideas", "only_idea_share")});
  }
  return text_table(rows, indent) +
         wrapped(
             "Options that differ only in where the loose pieces sit are one idea, which is the "
             "fairer count.",
             indent);
}

Json per_game_json(const FourmiClaims& all) {
  return {
      {"slip", all.slip},
      {"survival",
       {{"triangle", all.triangle.share("survival")}, {"square", all.square.share("survival")}}}};
}

std::string per_game_text(const FourmiClaims& all) {
  return wrapped(fmt::format("With a random move on {} of turns, the winner keeps the win in {} of "
                             "games on the triangle, and in {} on the square.",
                             percent(all.slip), percent(all.triangle.share("survival")),
                             percent(all.square.share("survival"))),
                 indent);
}

Json strategies_json(const FourmiClaims& all) {
  Json json;
  for (const BoardFacts* facts : boards_of(all)) {
    Json& own = json[facts->board];
    put_verdict(own, facts->start);
    own["best_rule_of_thumb"] = facts->thumbs.empty() ? Json() : Json(facts->best_thumb()->id);
  }
  return json;
}

std::string strategies_text(const FourmiClaims& all) {
  std::vector<Row> rows = {{"", "for the first player", "best rule of thumb"}};
  for (const BoardFacts* facts : boards_of(all)) {
    rows.push_back({facts->board, verdict_text(facts->start),
                    facts->thumbs.empty() ? "-" : facts->best_thumb()->id});
  }
  return text_table(rows, indent);
}

Json experts_json(const FourmiClaims& all) {
  Json json = {{"best_on_the_square", all.square.best_thumb()->id}};
  for (const auto& [id, advice, keeps_the_win] : all.square.thumbs) {
    json["rules_of_thumb"][id] = {{"advice", advice},
                                  {"triangle", all.triangle.thumb(id).keeps_the_win},
                                  {"square", keeps_the_win}};
  }
  return json;
}

std::string experts_text(const FourmiClaims& all) {
  std::vector<Row> rows = {
      {"rule", "square", "triangle", "(share of choices in which it keeps the win)"}};
  for (const auto& [id, advice, keeps_the_win] : all.square.thumbs) {
    rows.push_back(
        {id, percent(keeps_the_win), percent(all.triangle.thumb(id).keeps_the_win), advice});
  }
  return text_table(rows, indent);
}

struct Wording {
  const char* id;
  const char* statement;
  /// What is judged in place of a statement that cannot be proved as it stands, or null.
  const char* stand_in;
  Json (*evidence_json)(const FourmiClaims&);
  std::string (*evidence_text)(const FourmiClaims&);
};

/// By FourmiClaim::Kind.
constexpr std::array<Wording, 5> wordings = {{
    {"no-error-strict", "On the triangle, the winner never has a second winning option.", nullptr,
     strict_json, strict_text},
    {"no-error-per-decision",
     "A single option, or a single idea, wins more often on the triangle than on the square.",
     nullptr, per_decision_json, per_decision_text},
    {"no-error-per-game",
     "A winner who sometimes slips keeps the win less often on the triangle than on the square.",
     nullptr, per_game_json, per_game_text},
    {"strategies-differ", "The two boards call for different strategies.",
     "Another player wins, or another rule of thumb does best.", strategies_json, strategies_text},
    {"triangle-for-experts", "The triangle is for players who already know the square.",
     "The rule of thumb that does best on the square keeps the win less often on the triangle.",
     experts_json, experts_text},
}};

Json claims_json(const FourmiClaims& all) {
  Json list = Json::array();
  for (const FourmiClaim& claim : all.claims) {
    const Wording& wording = wordings[static_cast<int>(claim.kind)];
    Json& json = list.emplace_back(Json{{"id", wording.id}, {"statement", wording.statement}});
    if (wording.stand_in != nullptr) json["stand_in"] = wording.stand_in;
    json["verdict"] = name_of(claim.ruling);
    if (claim.has_evidence) json["evidence"] = wording.evidence_json(all);
    if (!claim.reason.empty()) json["evidence"]["reason"] = claim.reason;
  }
  return list;
}

std::string no_error_text(const FourmiClaims& all) {
  const auto& [slip, triangle, square, claims] = all;
  if (triangle.obstacle) return "";
  std::string text =
      "The authors say that the triangle allows no error, and taken literally that is " +
      (triangle.second_option ? "false: " + second_option_text(*triangle.second_option) + '.'
                              : "true: the winner never has a second winning option.");
  if (square.obstacle) return wrapped(text);
  if (triangle.count("choices") != 0 && square.count("choices") != 0) {
    const Ruling per_decision = claims[static_cast<int>(FourmiClaim::Kind::per_decision)].ruling;
    text += fmt::format(
        " Move by move it is {} the square: one idea alone wins in {} of the winner's choices "
        "against {}, and one option alone in {} against {}.",
        per_decision == Ruling::holds   ? "indeed less forgiving than"
        : per_decision == Ruling::fails ? "no less forgiving than"
                                        : "hard to rank against",
        about(triangle.share("only_idea_share")), about(square.share("only_idea_share")),
        about(triangle.share("only_move_share")), about(square.share("only_move_share")));
  }
  const Ruling per_game = claims[static_cast<int>(FourmiClaim::Kind::per_game)].ruling;
  return wrapped(
      text + fmt::format(" Over a whole game it is {}: a winner who slips on {} of turns "
                         "keeps the win {} of the time, against {} on the square.",
                         per_game == Ruling::holds ? "the harsher board" : "not the harsher board",
                         about(slip), about(triangle.share("survival")),
                         about(square.share("survival"))));
}

}  // namespace

void add_claims(Addendum& addendum, const FourmiClaims& claims) {
  addendum.keys["claims"] = claims_json(claims);
  addendum.text = no_error_text(claims);
  addendum.complete = claims.complete();
}

Json fourmi_claims_result(const AnyGame& game, const FourmiClaims& claims) {
  Json result = new_result(game.info(), game.rules());
  put_engine(result, "retrograde", claims.complete());
  result["claims"] = claims_json(claims);
  Json& measures = result["measures"] = Json::object();
  for (const BoardFacts* facts : boards_of(claims)) {
    if (!facts->obstacle) measures[facts->board] = measures_json(*facts->game, facts->measures);
  }
  return result;
}

std::string fourmi_claims_text(const AnyGame& game, const FourmiClaims& claims) {
  std::string text = no_error_text(claims);
  for (const FourmiClaim& claim : claims.claims) {
    const Wording& wording = wordings[static_cast<int>(claim.kind)];
    text += fmt::format("\n{}\n{}",
                        emphasised(fmt::format("{}: {}", wording.id, name_of(claim.ruling))),
                        wrapped(wording.statement, 2));
    if (wording.stand_in != nullptr) {
      text += wrapped(
          fmt::format("This cannot be proved as it stands. The verdict is on a stand-in: {}",
                      wording.stand_in),
          indent);
    }
    if (!claim.reason.empty()) text += wrapped("Unsettled: " + claim.reason + '.', indent);
    if (claim.has_evidence) text += wording.evidence_text(claims);
  }
  return text + '\n' + rules_text(game.rules(), {"board"});
}

}  // namespace solve::tools
