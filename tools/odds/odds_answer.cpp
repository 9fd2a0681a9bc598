// The plain command and `analyze`.
#include <fmt/format.h>

#include "solver/text.hpp"
#include "tools/format/json.hpp"
#include "tools/format/layout.hpp"
#include "tools/odds/odds_actions.hpp"
#include "tools/odds/odds_format.hpp"
#include "tools/odds/odds_study.hpp"

namespace solve::tools {
namespace {

using odds::NamedBranch;
using odds::NamedChoice;
using odds::NamedOutcome;

/// The strategy's own, and then the others by their odds. Ties keep the order of the rules.
template <class Item>
std::vector<const Item*> best_first(const std::vector<Item>& items, std::optional<std::size_t> best,
                                    odds::Goal goal) {
  const bool is_more_better = goal == odds::Goal::win || goal == odds::Goal::highest_score;
  std::vector<const Item*> sorted;
  sorted.reserve(items.size());
  for (const Item& item : items) sorted.push_back(&item);
  std::ranges::stable_sort(sorted, {}, [&](const Item* item) {
    return std::pair(!best || item != &items[*best],
                     is_more_better ? -item->odds.low : item->odds.high);
  });
  return sorted;
}

class OddsAnswer {
 public:
  explicit OddsAnswer(const OddsStudy& study)
      : solver_(study.solver()),
        game_(study.game()),
        traits_(game_.traits()),
        root_(study.solver().odds_of(study.root())) {
    if (traits_.has_chance) {
      exact_ = solver_.exact_odds_of(study.root());
    } else {
      line_ = study.solver().best_line(study.root());
    }
  }

  Json json(bool with_moves) const {
    Json json = odds_result(solver_, root_, exact_);
    if (solver_.is_complete()) {
      json["best"] = root_.best_moves();
      if (!traits_.has_chance) json["line"] = line_;
    }
    if (with_moves) {
      json["moves"] = Json::array();
      for (const NamedChoice* choice : choices()) json["moves"].push_back(choice_json(*choice));
    }
    if (solver_.table() != nullptr) json["stored_positions"] = position_count();
    return json;
  }

  std::string text(bool with_moves) const {
    std::string text = position_heading(game_, root_.state) + '\n' + wrapped(verdict_text());
    if (with_moves && !root_.end) text += '\n' + moves_text();
    if (!line_.empty()) {
      text += fmt::format("\n{}:\n{}", traits_.is_puzzle() ? "A shortest solution" : "Best play",
                          wrapped(fmt::to_string(fmt::join(line_, " ")), 2));
    } else if (!with_moves && traits_.has_chance) {
      text += advice_text();
    }
    if (solver_.table() != nullptr) {
      text += fmt::format("\nEngine: interval iteration, over {}.\n",
                          counted(position_count(), "position"));
    }
    return text + rules_text(game_.rules());
  }

  Json json_with_verdict() const {
    Json result = json(true);
    result["verdict"] = verdict_text();
    return result;
  }

  std::string csv() const {
    std::string csv =
        csv_row(CsvRow{"choice", "outcome", "probability", "move"} + odds_columns(traits_.goal) +
                CsvRow{"cost_low", "cost_high", "position"});
    for (const NamedChoice* choice : choices()) {
      const auto row = [&](const CsvRow& names, odds::Interval own, odds::Interval best,
                           const std::string& position) {
        csv += csv_row(names + interval_cells(own) + interval_cells(cost(own, best)) +
                       CsvRow{position});
      };
      row({choice->name, {}, {}, {}}, choice->odds, root_.odds,
          choice->is_throw() ? "" : leads_to(choice->outcomes[0].moves[0]));
      if (!choice->is_throw()) continue;
      for (const NamedOutcome& outcome : choice->outcomes) {
        for (const NamedBranch* move : moves(outcome)) {
          row({choice->name, outcome.name, probability(*choice, outcome), move->name}, move->odds,
              outcome.odds, move->end ? "" : leads_to(*move));
        }
      }
    }
    return csv;
  }

 private:
  static double probability(const NamedChoice& choice, const NamedOutcome& outcome) {
    return outcome.weight / static_cast<double>(choice.total_weight());
  }
  std::uint64_t position_count() const { return solver_.position_count(); }
  odds::Interval cost(odds::Interval own, odds::Interval best) const {
    return odds::mistake_cost(own, best, traits_.goal);
  }
  std::vector<const NamedChoice*> choices() const {
    return best_first(root_.choices, root_.best, traits_.goal);
  }
  std::vector<const NamedBranch*> moves(const NamedOutcome& outcome) const {
    return best_first(outcome.moves, root_.best ? std::optional(outcome.best) : std::nullopt,
                      traits_.goal);
  }
  std::string leads_to(const NamedBranch& move) const {
    return move.end ? "the end" : game_.format(move.next);
  }

  Json scored_json(const std::string& name, odds::Interval own, odds::Interval best) const {
    Json json = {{"move", name}};
    put_odds(json, own, traits_);
    json["cost"] = interval_json(cost(own, best));
    return json;
  }
  Json choice_json(const NamedChoice& choice) const {
    Json json = scored_json(choice.name, choice.odds, root_.odds);
    if (!choice.is_throw()) {
      json["position"] = leads_to(choice.outcomes[0].moves[0]);
      return json;
    }
    for (const NamedOutcome& outcome : choice.outcomes) {
      Json thrown = {{"outcome", outcome.name},
                     {"weight", outcome.weight},
                     {"probability", probability(choice, outcome)}};
      put_odds(thrown, outcome.odds, traits_);
      for (const NamedBranch* move : moves(outcome)) {
        Json own = scored_json(move->notation, move->odds, outcome.odds);
        own["position"] = move->end ? Json() : Json(leads_to(*move));
        thrown["moves"].push_back(std::move(own));
      }
      json["outcomes"].push_back(std::move(thrown));
    }
    return json;
  }

  std::string puzzle_text() const {
    if (root_.odds.low == odds::infinity) return "It has no solution.";
    if (root_.odds.low != root_.odds.high) {
      return fmt::format("{} at least {}.",
                         root_.odds.high == odds::infinity ? "A solution, if there is one, takes"
                                                           : "It can be solved, and that takes",
                         counted(std::llround(std::ceil(root_.odds.low)), "move"));
    }
    return fmt::format("It can be solved in {}, and no fewer.",
                       counted(std::llround(root_.odds.low), "move"));
  }
  std::string value_text() const {
    constexpr std::size_t longest_fraction = 40;
    if (traits_.is_puzzle()) return puzzle_text();
    if (root_.odds.low == odds::infinity) {
      return "No way to play is sure to win, so the expected number of turns is infinite.";
    }
    const std::string name = game_.mover_name(root_.state);
    std::string text =
        fmt::format("With best play{}, the {}{} is {}.", traits_.is_for_one ? "" : " on both sides",
                    traits_.goal == odds::Goal::fewest_turns ? "expected number of turns"
                                                             : odds_heading(traits_),
                    traits_.is_for_one ? "" : " of " + (name.empty() ? "the player to move" : name),
                    odds_text(root_.odds, traits_));
    if (exact_ && exact_->size() <= longest_fraction) {
      text += fmt::format(" It is exactly {}.", *exact_);
    } else if (traits_.has_chance && solver_.is_complete()) {
      text += fmt::format(" It is proved to be {}.", bounds_text(root_.odds, traits_.goal));
    }
    return traits_.is_for_one ? text : text + " A draw counts half.";
  }
  std::string verdict_text() const {
    if (root_.end) {
      const std::string reason = game_.ending(root_.state);
      return fmt::format("The game is over{}. {}.", reason.empty() ? "" : ": " + reason,
                         end_text(game_, root_.state, *root_.end));
    }
    if (solver_.is_complete()) return value_text();
    const char* cause = was_interrupted() ? "The run was interrupted" : "The time ran out";
    const odds::Interval widest = odds::widest_interval(traits_.goal);
    if (root_.odds.low == widest.low && root_.odds.high == widest.high) {
      return fmt::format("{} before {}, so nothing is proved.", cause,
                         solver_.table() == nullptr ? "all positions were found"
                                                    : "the solve came to this position");
    }
    return fmt::format("{} {}, so this is only what was proved until then.", value_text(), cause);
  }

  std::string advice_text() const {
    if (!root_.best) return "";
    const NamedChoice& best = root_.choices[*root_.best];
    std::string text = root_.choices.size() > 1 ? fmt::format("Best: {}.\n", best.name) : "";
    if (!best.has_later_choice()) return text;
    std::vector<Row> rows = {{"after a throw of", "best move"}};
    for (const NamedOutcome& outcome : best.outcomes) {
      const NamedBranch& move = outcome.moves[outcome.best];
      rows.push_back({outcome.name, move.end ? "none" : move.name});
    }
    return text + '\n' + text_table(rows);
  }

  std::string moves_text() const {
    std::vector<Row> rows = {{"move", "thrown", odds_heading(traits_), "cost", "leads to"}};
    const auto add = [&](const std::string& name, const std::string& thrown, odds::Interval own,
                         odds::Interval best, const std::string& position) {
      const odds::Interval lost = cost(own, best);
      const bool is_shown = lost.low > 0 && lost.low != odds::infinity;
      rows.push_back({name, thrown, odds_text(own, traits_),
                      is_shown ? odds_text(lost, traits_) : "", position});
    };
    for (const NamedChoice* choice : choices()) {
      add(choice->name, "", choice->odds, root_.odds,
          choice->is_throw() ? "" : leads_to(choice->outcomes[0].moves[0]));
      if (!choice->is_throw()) continue;
      for (const NamedOutcome& outcome : choice->outcomes) {
        std::string thrown = fmt::format("{} in {}", outcome.weight, choice->total_weight());
        for (const NamedBranch* move : moves(outcome)) {
          add("  " + move->notation, std::exchange(thrown, ""), move->odds, outcome.odds,
              leads_to(*move));
        }
      }
    }
    if (std::ranges::none_of(root_.choices, &NamedChoice::is_throw)) {
      for (Row& row : rows) row.erase(row.begin() + 1);
    }
    return text_table(rows);
  }

  const odds::OddsSolver& solver_;
  const odds::ChanceGame& game_;
  const odds::GameTraits& traits_;
  odds::PositionOdds root_;
  std::optional<std::string> exact_;
  std::vector<std::string> line_;
};

Exit answer_odds(Request& request, bool with_moves) {
  const OddsStudy study(request);
  const OddsAnswer answer(study);
  request.answer(answer.json(with_moves), [&] { return answer.text(with_moves); },
                 {{".csv", [&] { return answer.csv(); }}});
  return Exit::answered;
}

}  // namespace

Json odds_analysis_json(const OddsStudy& study) { return OddsAnswer(study).json_with_verdict(); }

Action odds_summary_action() {
  return {.name = "summary",
          .summary = "the odds under best play, or a puzzle's shortest solution",
          .order = 0,
          .examples = {"solve GAME", "solve GAME --save odds.tb"},
          .flags = odds_flags(),
          .run = [](Request& request) { return answer_odds(request, false); }};
}

Action odds_analyze_action() {
  return {.name = "analyze",
          .summary = "the odds of every move, best first, and what each mistake costs",
          .order = 10,
          .examples = {"solve GAME analyze", "solve GAME analyze -o moves.csv"},
          .flags = odds_flags(),
          .run = [](Request& request) { return answer_odds(request, true); },
          .formats = {".csv"}};
}

}  // namespace solve::tools
