#include "tools/games/fourmi/claims.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "games/fourmi/rules_of_thumb.hpp"
#include "tools/cli/request.hpp"
#include "tools/results/measures.hpp"
#include "tools/views/json.hpp"
#include "tools/views/text_view.hpp"

namespace solve::tools {
namespace {

/// Larger boards take too long for a summary; `claims` still judges them.
constexpr int largest_size_in_a_summary = 4;
/// Sums over different boards round differently, and must not turn a tie into a verdict.
constexpr double rounding = 1e-12;

Json second_option_json(const AnyGame& game, const ErrorRoom& room) {
  const std::optional<SecondOption> second = room.nearest_second_option();
  if (!second) return {};
  Json json = {{"line", Json::array()},
               {"position", game.format(second->position)},
               {"drawing", game.draw(second->position)}};
  for (const NamedMove& move : second->line) json["line"].push_back(move.name);
  for (const NamedMove& move : second->moves) json["moves"].push_back(move.name);
  return json;
}

Json thumbs_json(const Rules& rules, const ErrorRoom& room) {
  std::vector<fourmi::RuleOfThumb> thumbs = rules_of_thumb(fourmi::Readings(rules));
  thumbs.push_back({"random", "play at random", [](Uint128, Uint128) { return true; }});
  Json json;
  for (const fourmi::RuleOfThumb& thumb : thumbs) {
    const auto success = room.success_of([&](const State& from, const State& to) {
      return thumb.follows(from.as<Uint128>(), to.as<Uint128>());
    });
    if (success) json[thumb.id] = {{"advice", thumb.advice}, {"keeps_the_win", *success}};
  }
  return json;
}

Rules on_board(const Study& study, const char* board) {
  return Rules(study.game().rules()).set("board", board);
}

/// All that the claims need of one board, or why it could not be had.
Json judge_board(Study& given, const char* board, double slip, bool in_full) {
  std::vector<std::string> names = {"winner_turns",    "choices",    "only_moves",
                                    "only_move_share", "only_ideas", "only_idea_share",
                                    "survival"};
  if (in_full) names.insert(names.end(), {"forced_only_moves", "random_play"});
  try {
    std::optional<Study> own;
    if (given.game().rules().text("board") != board || !given.starts_at_the_start()) {
      Budget budget = given.budget();
      budget.memory -= given.held_bytes();
      own.emplace(given.entry(), on_board(given, board), Arguments(), budget);
    }
    Study& study = own ? *own : given;
    Measurer measurer(study, study.game().start());
    Json facts = {{"measures", MeasureChoice(names, {slip}).figures(measurer)}};
    put_verdict(facts["start"], Verdict::of(measurer.graph().outcome(0)));
    facts["second_option"] = second_option_json(study.game(), measurer.room());
    if (in_full) facts["thumbs"] = thumbs_json(study.game().rules(), measurer.room());
    return facts;
  } catch (const DamagedTable&) {
    throw;
  } catch (const InputError& error) {
    return {{"reason", error.what()}};
  } catch (const ResourceError& error) {
    if (was_interrupted()) throw;
    return {{"reason", error.what()}};
  }
}

class Claims {
 public:
  Claims(Study& study, double slip, bool in_full) : slip_(slip) {
    for (const char* board : {"triangle", "square"})
      boards_[board] = judge_board(study, board, slip, in_full);
  }

  const Json& boards() const { return boards_; }
  bool complete() const {
    return std::ranges::none_of(boards_,
                                [](const Json& facts) { return facts.contains("reason"); });
  }

  Json strict() const {
    Json claim =
        opened("no-error-strict", "On the triangle, the winner never has a second winning option.",
               {"triangle"});
    if (claim.contains("verdict")) return claim;
    const Json& second = boards_["triangle"]["second_option"];
    Json evidence = {{"choices", measure("triangle", "choices")},
                     {"only_moves", measure("triangle", "only_moves")}};
    if (!second.is_null()) evidence.update(second);
    return closed(claim, second.is_null(), evidence);
  }

  Json per_decision() const {
    Json claim = opened(
        "no-error-per-decision",
        "A single option, or a single idea, wins more often on the triangle than on the square.");
    if (claim.contains("verdict")) return claim;
    Json evidence;
    for (const char* board : {"triangle", "square"}) {
      for (const char* name :
           {"choices", "only_moves", "only_move_share", "only_ideas", "only_idea_share"}) {
        evidence[board][name] = measure(board, name);
      }
    }
    const auto higher = [&](const char* name) {
      return measure("triangle", name) > measure("square", name);
    };
    if (evidence["triangle"]["choices"] == 0 || evidence["square"]["choices"] == 0) {
      evidence["reason"] = "the winner never has a choice on one of the boards";
    } else if (higher("only_move_share") != higher("only_idea_share")) {
      evidence["reason"] = "it holds by one way of counting options, and fails by the other";
    }
    return closed(claim, higher("only_move_share"), evidence);
  }

  Json per_game() const {
    Json claim = opened("no-error-per-game",
                        "A winner who sometimes slips keeps the win less often on the triangle "
                        "than on the square.");
    if (claim.contains("verdict")) return claim;
    const double triangle = measure("triangle", "survival").front();
    const double square = measure("square", "survival").front();
    return closed(claim, triangle < square - rounding,
                  {{"slip", slip_}, {"survival", {{"triangle", triangle}, {"square", square}}}});
  }

  Json strategies_differ() const {
    Json claim = opened("strategies-differ", "The two boards call for different strategies.");
    claim["stand_in"] = "Another player wins, or another rule of thumb does best.";
    if (claim.contains("verdict")) return claim;
    Json evidence;
    for (const char* board : {"triangle", "square"}) {
      evidence[board] = boards_[board]["start"];
      evidence[board]["best_rule_of_thumb"] = best_thumb(board);
    }
    return closed(claim,
                  evidence["triangle"]["value"] != evidence["square"]["value"] ||
                      best_thumb("triangle") != best_thumb("square"),
                  evidence);
  }

  Json triangle_for_experts() const {
    Json claim =
        opened("triangle-for-experts", "The triangle is for players who already know the square.");
    claim["stand_in"] =
        "The rule of thumb that does best on the square keeps the win less often on the triangle.";
    if (claim.contains("verdict")) return claim;
    if (best_thumb("square").is_null() || best_thumb("triangle").is_null()) {
      return closed(claim, false,
                    {{"reason", "the winner never has a choice on one of the boards"}});
    }
    Json evidence = {{"best_on_the_square", best_thumb("square")}};
    for (const auto& [id, thumb] : boards_["square"]["thumbs"].items()) {
      evidence["rules_of_thumb"][id] = {
          {"advice", thumb["advice"]},
          {"triangle", boards_["triangle"]["thumbs"][id]["keeps_the_win"]},
          {"square", thumb["keeps_the_win"]}};
    }
    const Json& best = evidence["rules_of_thumb"][best_thumb("square").get<std::string>()];
    return closed(claim, best["triangle"].get<double>() < best["square"].get<double>() - rounding,
                  evidence);
  }

 private:
  const Json& measure(const char* board, const char* name) const {
    return boards_[board]["measures"][name];
  }

  Json best_thumb(const char* board) const {
    const Json& thumbs = boards_[board]["thumbs"];
    const auto best = std::max_element(
        thumbs.begin(), thumbs.end(),
        [](const Json& a, const Json& b) { return a["keeps_the_win"] < b["keeps_the_win"]; });
    return best == thumbs.end() ? Json() : Json(best.key());
  }

  /// It has its verdict already if a board that it needs could not be judged.
  Json opened(const char* id, const char* statement,
              const std::vector<const char*>& needs = {"triangle", "square"}) const {
    Json claim = {{"id", id}, {"statement", statement}};
    for (const char* board : needs) {
      if (!boards_[board].contains("reason")) continue;
      return closed(
          claim, false,
          {{"reason", fmt::format("on the {}, {}", board, scalar_text(boards_[board]["reason"]))}});
    }
    return claim;
  }

  static Json closed(Json claim, bool holds, Json evidence) {
    claim["verdict"] = evidence.contains("reason") ? "unsettled" : holds ? "holds" : "fails";
    claim["evidence"] = std::move(evidence);
    return claim;
  }

  double slip_;
  Json boards_;
};

Exit judge_claims(Request& request) {
  const double slip = request.arguments().real("slip", 0, 1).value_or(default_slip);
  Study study(request);
  // Both boards are judged, so the limits of both apply, and before either is solved.
  for (const char* board : {"triangle", "square"}) request.game().make(on_board(study, board));
  request.answer(fourmi_claims(study, slip), fourmi_claims_text);
  return Exit::answered;
}

void add_verdict(Study& study, Json& result) {
  const Rules& rules = study.game().rules();
  if (rules.text("board") != "triangle" || rules.number("size") > largest_size_in_a_summary ||
      !study.starts_at_the_start() || study.last_table() == nullptr ||
      study.question().value_only) {
    return;
  }
  const Claims claims(study, default_slip, false);
  result["claims"] = {claims.strict(), claims.per_decision(), claims.per_game()};
  if (!claims.complete()) result["complete"] = false;
}

}  // namespace

Json fourmi_claims(Study& study, double slip) {
  const Claims claims(study, slip, true);
  Json result = new_result(study.game().info(), study.game().rules());
  put_engine(result, "retrograde", claims.complete());
  result["claims"] = {claims.strict(), claims.per_decision(), claims.per_game(),
                      claims.strategies_differ(), claims.triangle_for_experts()};
  result["measures"] = Json::object();
  for (const auto& [board, facts] : claims.boards().items()) {
    if (facts.contains("measures")) result["measures"][board] = facts["measures"];
  }
  return result;
}

Action fourmi_claims_action() {
  return {.name = "claims",
          .summary = "the authors' claims about the two boards, each with its verdict and evidence",
          .rank = 25,
          .examples = {"solve fourmi claims", "solve fourmi claims --raise 0 --slip 0.05"},
          .flags = {{"slip", "E",
                     with_default("the chance of a random move at each turn", default_slip)},
                    load_flag()},
          .run = judge_claims};
}

SummaryExtra fourmi_summary_extra() { return {add_verdict, fourmi_verdict_text}; }

}  // namespace solve::tools
