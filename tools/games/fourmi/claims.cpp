#include "tools/games/fourmi/claims.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "games/fourmi/rules_of_thumb.hpp"
#include "tools/cli/request.hpp"
#include "tools/results/position_result.hpp"

namespace solve::tools {
namespace {

using Kind = FourmiClaim::Kind;

/// Larger boards take too long for a summary; `claims` still judges them.
constexpr int largest_size_in_a_summary = 4;
/// Sums over different boards round differently, and must not turn a tie into a ruling.
constexpr double rounding = 1e-12;
constexpr const char* no_choice = "the winner never has a choice on one of the boards";

std::vector<ThumbScore> thumb_scores(const Rules& rules, const ErrorRoom& room) {
  std::vector<fourmi::RuleOfThumb> thumbs = rules_of_thumb(fourmi::Readings(rules));
  thumbs.push_back({"random", "play at random", [](Uint128, Uint128) { return true; }});
  std::vector<ThumbScore> scores;
  for (const fourmi::RuleOfThumb& thumb : thumbs) {
    const auto success = room.success_of([&](const State& from, const State& to) {
      return thumb.follows(from.as<Uint128>(), to.as<Uint128>());
    });
    if (success) scores.push_back({thumb.id, thumb.advice, *success});
  }
  return scores;
}

Rules on_board(const Study& study, const char* board) {
  return Rules(study.game().rules()).set("board", board);
}

BoardFacts facts_of(const Study& study, const char* board, double slip, bool in_full) {
  std::vector<std::string> names = {"winner_turns",    "choices",    "only_moves",
                                    "only_move_share", "only_ideas", "only_idea_share",
                                    "survival"};
  if (in_full) names.insert(names.end(), {"forced_only_moves", "random_play"});
  try {
    const bool is_studied =
        study.game().rules().text("board") == board && study.starts_at_the_start();
    BoardFacts facts{.board = board, .game = study.entry().make(on_board(study, board))};
    Solver own(*facts.game);
    Measurer measurer(is_studied ? study.solver() : own, facts.game->start(), {},
                      is_studied ? study.budget() : study.lease({FullSolve::never}).budget);
    facts.measures = MeasureChoice(names, {slip}).take(measurer);
    facts.start = Verdict::of(measurer.graph().outcome(0));
    facts.second_option = measurer.room().nearest_second_option();
    if (in_full) facts.thumbs = thumb_scores(facts.game->rules(), measurer.room());
    return facts;
  } catch (const DamagedTable&) {
    throw;
  } catch (const InputError& error) {
    return {board, error.what()};
  } catch (const ResourceError& error) {
    return {board, error.what()};
  }
}

FourmiClaim judged(Kind kind, const BoardFacts& triangle, const BoardFacts& square) {
  for (const BoardFacts* facts : {&triangle, kind == Kind::strict ? &triangle : &square}) {
    if (facts->obstacle) {
      return {.kind = kind, .reason = fmt::format("on the {}, {}", facts->board, *facts->obstacle)};
    }
  }
  const auto ruled = [&](bool holds) {
    return FourmiClaim{kind, holds ? Ruling::holds : Ruling::fails, "", true};
  };
  const auto is_higher = [&](const char* name) {
    return triangle.share(name) > square.share(name);
  };
  const auto best_id = [](const BoardFacts& facts) {
    return facts.best_thumb() != nullptr ? facts.best_thumb()->id : "";
  };
  switch (kind) {
    case Kind::strict:
      return ruled(!triangle.second_option);
    case Kind::per_decision:
      if (triangle.count("choices") == 0 || square.count("choices") == 0) {
        return {kind, Ruling::unsettled, no_choice, true};
      }
      if (is_higher("only_move_share") != is_higher("only_idea_share")) {
        return {kind, Ruling::unsettled,
                "it holds by one way of counting options, and fails by the other", true};
      }
      return ruled(is_higher("only_move_share"));
    case Kind::per_game:
      return ruled(triangle.share("survival") < square.share("survival") - rounding);
    case Kind::strategies_differ:
      return ruled(triangle.start.value() != square.start.value() ||
                   best_id(triangle) != best_id(square));
    case Kind::for_experts:
      if (triangle.thumbs.empty() || square.thumbs.empty())
        return {.kind = kind, .reason = no_choice};
      return ruled(triangle.thumb(best_id(square)).keeps_the_win <
                   square.best_thumb()->keeps_the_win - rounding);
  }
  return {kind};
}

/// The summary needs only the three claims on errors, which take less work.
FourmiClaims claims_up_to(Kind last, const Study& study, double slip) {
  const bool in_full = last > Kind::per_game;
  FourmiClaims result{slip, facts_of(study, "triangle", slip, in_full),
                      facts_of(study, "square", slip, in_full)};
  for (int kind = 0; kind <= static_cast<int>(last); ++kind) {
    result.claims.push_back(judged(static_cast<Kind>(kind), result.triangle, result.square));
  }
  return result;
}

Exit run_claims(Request& request) {
  const double slip = request.arguments().real("slip", 0, 1).value_or(default_slip);
  const Study study(request);
  // Both boards are judged, so the limits of both apply, and before either is solved.
  for (const char* board : {"triangle", "square"}) request.game().make(on_board(study, board));
  const FourmiClaims claims = fourmi_claims(study, slip);
  request.answer(fourmi_claims_result(study.game(), claims),
                 [&] { return fourmi_claims_text(study.game(), claims); });
  return Exit::answered;
}

void add_ruling(const Study& study, const Answer& answer, Addendum& addendum) {
  const Rules& rules = study.game().rules();
  if (rules.text("board") != "triangle" || rules.number("size") > largest_size_in_a_summary ||
      !study.starts_at_the_start() || answer.how.engine != Engine::retrograde ||
      study.question().value_only) {
    return;
  }
  add_claims(addendum, claims_up_to(Kind::per_game, study, default_slip));
}

}  // namespace

const Amount& BoardFacts::amount(std::string_view measure) const {
  return std::ranges::find(measures, &measure_named(measure), &Measurement::measure)->amount;
}

std::uint64_t BoardFacts::count(std::string_view measure) const {
  return std::get<std::uint64_t>(amount(measure));
}

double BoardFacts::share(std::string_view measure) const {
  return std::get<double>(amount(measure));
}

const ThumbScore* BoardFacts::best_thumb() const {
  return thumbs.empty() ? nullptr
                        : &*std::ranges::max_element(thumbs, {}, &ThumbScore::keeps_the_win);
}

const ThumbScore& BoardFacts::thumb(const std::string& id) const {
  return *std::ranges::find(thumbs, id, &ThumbScore::id);
}

FourmiClaims fourmi_claims(const Study& study, double slip) {
  return claims_up_to(Kind::for_experts, study, slip);
}

Action fourmi_claims_action() {
  return {.name = "claims",
          .summary = "the authors' claims about the two boards, each with its verdict and evidence",
          .order = 25,
          .examples = {"solve fourmi claims", "solve fourmi claims --raise 0 --slip 0.05"},
          .flags = {{"slip", "E",
                     with_default("the chance of a random move at each turn", default_slip)},
                    load_flag()},
          .run = run_claims};
}

Extension fourmi_summary_extension() { return add_ruling; }

}  // namespace solve::tools
