#include "solver/strategy/scoring.hpp"

#include <algorithm>
#include <set>
#include <span>
#include <tuple>

#include "solver/model/and_or_node.hpp"

namespace solve {
namespace {

bool answers(const Verdict& verdict, const Question& question) {
  return question.value_only ? verdict.value().has_value() : verdict.outcome().has_value();
}

/// All that two verdicts on the same position prove together.
Verdict merged(const Verdict& a, const Verdict& b) {
  Verdict both = {std::max(a.at_least, b.at_least), std::min(a.at_most, b.at_most),
                  a.distance ? a.distance : b.distance,
                  std::max(a.no_result_within, b.no_result_within)};
  if (both.value()) both.no_result_within.reset();
  return both;
}

Verdict implied_by(const std::vector<ScoredMove>& moves) {
  Verdict verdict = Verdict::of(Value::loss);
  std::optional<Outcome> best = Outcome();
  std::optional<int> quiet;
  for (const auto& [move, own] : moves) {
    verdict.at_least = std::max(verdict.at_least, own.at_least);
    verdict.at_most = std::max(verdict.at_most, own.at_most);
    best = best && own.outcome() ? std::max(best, own.outcome()) : std::nullopt;
    const int plies = own.no_result_within.value_or(0);
    if (!own.value()) quiet = std::min(quiet.value_or(plies), plies);
  }
  verdict.no_result_within = quiet;
  return best ? Verdict::of(*best) : verdict;
}

// Each open move gets an equal share of the time, and what the quick ones leave goes round again.
void score_moves(Oracle& oracle, Scoring& scoring, Question question, const Budget& budget) {
  if (question.depth == 0) return;
  if (question.depth) --*question.depth;
  const auto is_open = [&](const ScoredMove& one) { return !answers(one.verdict, question); };
  // More time is of no use to a move that the search gave up by itself, as in endless play.
  bool lacked_time = false;
  do {
    lacked_time = false;
    auto open = static_cast<double>(std::ranges::count_if(scoring.moves, is_open));
    for (ScoredMove& one : scoring.moves) {
      if (!is_open(one)) continue;
      const Budget own = budget.share(1 / open--);
      const Verdict next = oracle.evaluate(one.move.next, question, own);
      one.verdict = merged(one.verdict, next.for_mover(one.move.turn));
      lacked_time = lacked_time || (is_open(one) && own.expired());
    }
  } while (lacked_time && !question.depth && budget.seconds_left() > 0.05 && !budget.expired());
}

/// Scores moves until one keeps the value. Of the rest, it is known only that none is better.
void find_one_move(Oracle& oracle, Scoring& scoring, const Question& question,
                   const Budget& budget) {
  const Value value = *scoring.verdict.value();
  for (ScoredMove& one : scoring.moves) one.verdict.at_most = value;
  if (value == Value::loss) return;
  for (ScoredMove& one : scoring.moves) {
    one.verdict = merged(one.verdict,
                         oracle.evaluate(one.move.next, question, budget).for_mover(one.move.turn));
    if (one.verdict.value() == value) return;
  }
}

/// A win by extra turns alone is a whole strategy, and so is worth giving without its distance.
/// Empty if the search remembers none.
std::vector<NamedMove> win_by_extra_turns(const AnyGame& game, Oracle& oracle, State state,
                                          const Budget& budget) {
  Budget moment = budget.within(0.1);
  moment.progress = {};
  std::vector<NamedMove> line;
  for (std::set<State> seen; !game.result(state); state = line.back().next) {
    if (!seen.insert(state).second) return {};
    std::vector<NamedMove> moves = named_moves(game, state);
    std::erase_if(moves, [&](const NamedMove& move) {
      return move.turn == Turn::passes && (line.empty() || !game.result(move.next));
    });
    std::vector<AndOrNode> options;
    options.reserve(moves.size());
    for (const NamedMove& move : moves)
      options.push_back(AndOrNode{state}.after(move.next, move.turn));
    const std::optional<std::size_t> win = oracle.one_that_reaches(options, Goal::win, moment);
    if (!win) return {};
    line.push_back(moves[*win]);
  }
  return line;
}

auto preference(const ScoredMove& one) {
  const Verdict& verdict = one.verdict;
  return std::tuple(static_cast<int>(verdict.at_least) + static_cast<int>(verdict.at_most),
                    verdict.at_most, verdict.margin,
                    verdict.margin ? Outcome() : verdict.outcome().value_or(Outcome()));
}

void sort_best_first(std::vector<ScoredMove>& moves) {
  std::ranges::sort(moves, [](const ScoredMove& a, const ScoredMove& b) {
    return preference(a) != preference(b) ? preference(a) > preference(b)
                                          : a.move.name < b.move.name;
  });
}

}  // namespace

void score_margins(const AnyGame& game, const BestPlay& play, const State& state, bool with_line,
                   const Budget& budget, Scoring& scoring) {
  Verdict& own = scoring.verdict;
  if (!own.value()) return;
  own.margin = game.result(state)           ? game.margin(state)
               : own.value() == Value::draw ? 0
                                            : play.margin(state, *own.value(), budget);
  scoring.complete = scoring.complete && own.margin;
  if (!own.margin) return;
  if (with_line) {
    Line line = play.line(state, own, budget);
    scoring.line = std::move(line.moves);
    scoring.complete = scoring.complete && line.complete;
  }
  for (auto& [move, verdict] : scoring.moves) {
    if (!verdict.value()) continue;
    const auto next = play.margin(move.next, backed_up(*verdict.value(), move.turn), budget);
    if (next) verdict.margin = backed_up(*next, move.turn);
    scoring.complete = scoring.complete && next;
  }
  sort_best_first(scoring.moves);
  if (play.can_loop() != true) return;
  // A move may keep the margin and only go round a loop, so those that make progress come first.
  std::ranges::stable_partition(scoring.moves, [&](const ScoredMove& one) {
    return play.is_best(state, own, one.move.next, one.move.turn, budget) == true;
  });
}

Scoring score(const AnyGame& game, Oracle& oracle, const State& state, const Question& question,
              Wanted wanted, const Budget& budget) {
  Scoring scoring;
  const bool every_move = wanted.moves && !question.value_only;
  scoring.verdict = oracle.evaluate(state, question, every_move ? budget.share(0.5) : budget);
  std::optional<Line> line;
  const auto find_line = [&] {
    const std::optional<Outcome> outcome = scoring.verdict.outcome();
    if (!line && outcome && wanted.line && !question.value_only)
      line = best_line(game, oracle, state, *outcome, budget);
  };
  // Before the other moves, which may take all the time that is left.
  find_line();
  const bool one_move_will_do = !every_move && !scoring.verdict.distance && scoring.verdict.value();
  if (wanted.moves && !game.result(state)) {
    for (NamedMove& move : named_moves(game, state)) scoring.moves.push_back({std::move(move), {}});
    if (one_move_will_do) {
      find_one_move(oracle, scoring, question, budget);
    } else {
      score_moves(oracle, scoring, question, budget);
      scoring.verdict = merged(scoring.verdict, implied_by(scoring.moves));
    }
    sort_best_first(scoring.moves);
  }
  const auto scored =
      std::span(scoring.moves)
          .first(one_move_will_do && !scoring.moves.empty() ? 1 : scoring.moves.size());
  scoring.complete =
      answers(scoring.verdict, question) && std::ranges::all_of(scored, [&](const ScoredMove& one) {
        return answers(one.verdict, question);
      });
  find_line();
  if (line) {
    scoring.line = std::move(line->moves);
    scoring.complete = scoring.complete && line->complete;
  } else if (wanted.line && game.has_extra_turns() && scoring.verdict.value() == Value::win &&
             !scoring.verdict.distance) {
    scoring.line = win_by_extra_turns(game, oracle, state, budget);
  }
  return scoring;
}

}  // namespace solve
