#include "solver/odds/rule_fitting.hpp"

#include <climits>
#include <map>
#include <numeric>

#include "solver/base/parallel.hpp"
#include "solver/base/random.hpp"

namespace solve::odds {
namespace {

/// The first round follows best play. Each later one follows the rule so far, and so shows the
/// positions that its mistakes lead to.
constexpr int fitting_rounds = 4;
constexpr int most_round_games = 500;
constexpr int most_game_moves = 1000;
constexpr std::uint64_t most_round_moves = 40'000;
constexpr std::size_t most_round_alternatives = 16'000;
constexpr std::size_t most_features = 600;
constexpr std::size_t most_conditions = 24;
/// A line must save this share of the cost that is left, and one with a condition a little more
/// than one without.
constexpr double least_saving = 0.06;
constexpr double condition_discount = 0.8;
/// A move that keeps the odds, but is not the strategy's, may only stall.
constexpr double stalling_cost = 1e-6;
constexpr double hopeless_cost = 100;

/// One decision that came up in play.
struct Sample {
  bool ends_turn_by(std::size_t pick) const {
    return alternatives[pick].outcomes == 0 && !alternatives[pick].moves_again;
  }

  State position;
  State shown;
  /// Nothing if the alternatives are the choices. Otherwise a choice, and one of its outcomes.
  std::optional<std::pair<std::size_t, std::size_t>> after;
  std::vector<Alternative> alternatives{};
  std::vector<double> costs{};
  /// Whether the sample before it was of the same turn.
  bool continues_turn = false;
};

/// How a rule fares at one sample. A rule that ends a turn early never meets the rest of its
/// samples.
struct SampleCost {
  bool is_met = false;
  /// Of the later samples of the turn, if it goes on.
  double later_cost = 0;
  /// From this sample to the end of the turn.
  double cost = 0;
};

class RuleFitter {
 public:
  RuleFitter(OddsSolver& solver, const State& root, bool moves_first, const Budget& budget)
      : solver_(solver),
        game_(solver.game()),
        root_(root),
        moves_first_(moves_first),
        budget_(budget),
        features_(game_.features()) {
    using Of = Preference::Of;
    const auto add = [&](Of of, std::size_t feature) {
      for (const bool wants_most : {true, false}) candidates_.push_back({of, feature, wants_most});
    };
    for (const Of of : {Of::throwing, Of::outcomes, Of::moving_again}) add(of, 0);
    for (std::size_t feature = 0; feature < std::min(features_.size(), most_features); ++feature) {
      add(Of::feature, feature);
      if (!features_[feature].is_flag && conditions_.size() < most_conditions)
        conditions_.push_back(feature);
    }
    add(Of::order, 0);
  }

  std::optional<RuleOfThumb> fit(std::size_t most_lines) {
    play_round(nullptr);
    if (samples_.empty()) return std::nullopt;
    RuleOfThumb best;
    double least_cost = infinity;
    for (int round = 1; round < fitting_rounds; ++round) {
      budget_.report("fitting a rule", round, fitting_rounds);
      RuleOfThumb rule;
      while (rule.size() < most_lines && add_line(rule)) continue;
      drop_idle_lines(rule);
      const double cost = play_round(&rule);
      if (cost < least_cost) best = std::move(rule);
      least_cost = std::min(least_cost, cost);
    }
    for (std::size_t line = 0; line < best.size(); ++line)
      best[line].example = example_of(best, line);
    return best;
  }

 private:
  std::vector<std::uint32_t> kept_by(std::span<const Preference> lines,
                                     const Sample& sample) const {
    std::vector<std::uint32_t> kept(sample.alternatives.size());
    std::iota(kept.begin(), kept.end(), 0);
    apply_rule(lines, features_, sample.shown, sample.alternatives, kept);
    return kept;
  }
  static double cost_after(std::size_t pick, const Sample& sample, const SampleCost& own) {
    return sample.costs[pick] + (sample.ends_turn_by(pick) ? 0 : own.later_cost);
  }
  std::vector<SampleCost> costs_under(const RuleOfThumb& rule) const {
    std::vector<SampleCost> costs(samples_.size());
    std::vector<std::size_t> picks;
    for (std::size_t i = 0; i < samples_.size(); ++i) {
      costs[i].is_met = !samples_[i].continues_turn ||
                        (costs[i - 1].is_met && !samples_[i - 1].ends_turn_by(picks.back()));
      picks.push_back(kept_by(rule, samples_[i]).front());
    }
    for (std::size_t i = samples_.size(); i-- > 0;) {
      costs[i].cost = cost_after(picks[i], samples_[i], costs[i]);
      if (samples_[i].continues_turn) costs[i - 1].later_cost = costs[i].cost;
    }
    return costs;
  }
  double cost_of(const RuleOfThumb& rule) const {
    const std::vector<SampleCost> costs = costs_under(rule);
    double sum = 0;
    for (std::size_t i = 0; i < costs.size(); ++i) {
      if (!samples_[i].continues_turn) sum += costs[i].cost;
    }
    return sum;
  }

  Alternative alternative_for(const NamedBranch& move) const { return alternative_of(game_, move); }
  Alternative alternative_for(const NamedChoice& choice) const {
    const NamedBranch& move = choice.outcomes[0].moves[0];
    return move.is_thrown ? Alternative{static_cast<int>(choice.outcomes.size())}
                          : alternative_for(move);
  }

  /// Notes the decision, and gives what the rule picks, or else the best.
  template <class Item>
  std::size_t decide(Sample sample, const std::vector<Item>& items, std::size_t best,
                     const RuleOfThumb* rule) {
    if (items.size() == 1) return 0;
    for (const Item& item : items) {
      const double cost = mistake_cost(item.odds, items[best].odds, game_.traits().goal).low;
      sample.alternatives.push_back(alternative_for(item));
      sample.costs.push_back(&item == &items[best] ? 0
                             : cost == infinity    ? hopeless_cost
                                                   : cost + stalling_cost);
    }
    const std::size_t picked = rule != nullptr ? kept_by(*rule, sample).front() : best;
    round_cost_ += sample.costs[picked];
    round_alternatives_ += items.size();
    sample.continues_turn = std::exchange(has_turn_begun_, true);
    samples_.push_back(std::move(sample));
    return picked;
  }

  /// Returns the moves that were made.
  int play_game(const RuleOfThumb* rule) {
    State state = root_;
    bool is_own_turn = moves_first_;
    has_turn_begun_ = false;
    for (int moves = 0; moves < most_game_moves; ++moves) {
      budget_.check();
      const PositionOdds now = solver_.odds_of(state, Names::left_out);
      if (!now.best) return moves;
      const State shown = game_.as_shown(state);
      const std::size_t chosen =
          is_own_turn ? decide({state, shown, {}}, now.choices, *now.best, rule) : *now.best;
      const NamedChoice& choice = now.choices[chosen];
      std::size_t fallen = 0;
      for (std::uint64_t thrown = dice_.below(choice.total_weight());
           thrown >= choice.outcomes[fallen].weight; ++fallen) {
        thrown -= choice.outcomes[fallen].weight;
      }
      const NamedOutcome& outcome = choice.outcomes[fallen];
      const NamedBranch& move =
          outcome.moves[is_own_turn ? decide({state, shown, std::pair(chosen, fallen)},
                                             outcome.moves, outcome.best, rule)
                                    : outcome.best];
      if (move.end) return moves + 1;
      state = move.next;
      if (move.turn == Turn::passes) has_turn_begun_ = false;
      if (move.turn == Turn::passes && !game_.traits().is_for_one) is_own_turn = !is_own_turn;
    }
    return most_game_moves;
  }

  /// Returns the mean cost of the rule's mistakes in a game.
  double play_round(const RuleOfThumb* rule) {
    round_cost_ = 0;
    round_alternatives_ = 0;
    int games = 0;
    for (std::uint64_t moves = 0; games < most_round_games && moves < most_round_moves &&
                                  round_alternatives_ < most_round_alternatives;
         ++games) {
      moves += play_game(rule);
    }
    budget_.check();
    return round_cost_ / games;
  }

  struct Addition {
    double saving = 0;
    Preference line{};
  };

  /// What a line would save under each bound of one feature. A condition "at most" is taken as "at
  /// least" of the feature's negative.
  struct Savings {
    /// A bound saves the sum of these, from itself upwards.
    std::map<int, double> steps;
    /// The line has ended this turn already, under each bound up to this.
    int ended_up_to = INT_MIN;
  };

  /// The line with the condition, or none, under which it saves most in front of `later`.
  Addition best_condition(const Preference& line, std::span<const Preference> later,
                          const std::vector<std::vector<std::uint32_t>>& open,
                          const std::vector<SampleCost>& costs) const {
    // The last is for no condition.
    std::vector<Savings> savings(2 * conditions_.size() + 1);
    std::vector<std::uint32_t> kept;
    bool has_ended = false;
    for (std::size_t i = 0; i < samples_.size(); ++i) {
      const Sample& sample = samples_[i];
      if (!sample.continues_turn && std::exchange(has_ended, false)) {
        for (Savings& own : savings) own.ended_up_to = INT_MIN;
      }
      if (open[i].size() == 1 || !costs[i].is_met) continue;
      kept = open[i];
      apply_preference(line, features_, sample.alternatives, kept);
      if (kept.size() == open[i].size()) continue;
      apply_rule(later, features_, sample.shown, sample.alternatives, kept);
      const double saving = costs[i].cost - cost_after(kept.front(), sample, costs[i]);
      if (saving == 0) continue;
      for (std::size_t c = 0; c < savings.size(); ++c) {
        const int sign = c % 2 == 0 ? 1 : -1;
        const int value =
            c + 1 == savings.size() ? 0 : sign * features_[conditions_[c / 2]].in(sample.shown);
        Savings& own = savings[c];
        if (value <= own.ended_up_to) continue;
        own.steps[value] += saving;
        if (own.ended_up_to != INT_MIN) own.steps[own.ended_up_to] -= saving;
        if (!sample.ends_turn_by(kept.front())) continue;
        own.ended_up_to = value;
        has_ended = true;
      }
    }
    Addition best{savings.back().steps[0], line};
    for (std::size_t c = 0; c + 1 < savings.size(); ++c) {
      double saving = 0;
      for (auto step = savings[c].steps.rbegin(); step != savings[c].steps.rend(); ++step) {
        saving += step->second;
        if (saving * condition_discount <= best.saving) continue;
        best.saving = saving * condition_discount;
        best.line.condition = {conditions_[c / 2], c % 2 == 0,
                               c % 2 == 0 ? step->first : -step->first};
      }
    }
    return best;
  }

  /// False if no line is worth adding.
  bool add_line(RuleOfThumb& rule) const {
    const std::vector<SampleCost> costs = costs_under(rule);
    Addition best{least_saving * cost_of(rule) + stalling_cost / 2};
    std::optional<std::size_t> best_place;
    for (std::size_t place = rule.size() + 1; place-- > 0;) {
      std::vector<std::vector<std::uint32_t>> open;
      open.reserve(samples_.size());
      for (const Sample& sample : samples_)
        open.push_back(kept_by(std::span(rule).first(place), sample));
      std::vector<Addition> additions(candidates_.size());
      parallel_each(candidates_.size(), [&](std::uint64_t i) {
        budget_.check();
        additions[i] = best_condition(candidates_[i], std::span(rule).subspan(place), open, costs);
      });
      for (const Addition& addition : additions) {
        // Of lines that do the same, the plainest comes first, and rounding must not unseat it.
        if (addition.saving <= best.saving * (1 + 1e-9)) continue;
        best = addition;
        best_place = place;
      }
    }
    if (best_place) rule.insert(rule.begin() + *best_place, best.line);
    return best_place.has_value();
  }

  /// Later additions can make an earlier one needless.
  void drop_idle_lines(RuleOfThumb& rule) const {
    for (std::size_t line = rule.size(); line-- > 0;) {
      RuleOfThumb shorter = rule;
      shorter.erase(shorter.begin() + line);
      if (cost_of(shorter) <= cost_of(rule) * (1 + least_saving / 2)) rule = std::move(shorter);
    }
  }

  std::string example_of(const RuleOfThumb& rule, std::size_t line) const {
    for (const Sample& sample : samples_) {
      const std::size_t open = kept_by(std::span(rule).first(line), sample).size();
      if (kept_by(std::span(rule).first(line + 1), sample).size() == open) continue;
      const std::vector<NamedChoice> choices = named_choices(game_, sample.position);
      const std::size_t picked = kept_by(rule, sample).front();
      if (!sample.after) return choices[picked].name;
      return choices[sample.after->first].outcomes[sample.after->second].moves[picked].name;
    }
    return {};
  }

  OddsSolver& solver_;
  const ChanceGame& game_;
  State root_;
  bool moves_first_;
  const Budget& budget_;
  std::vector<Feature> features_;
  std::vector<Preference> candidates_;
  /// The features that a condition may be on.
  std::vector<std::size_t> conditions_;
  Random dice_{1};
  std::vector<Sample> samples_;
  /// Whether this turn has a sample already.
  bool has_turn_begun_ = false;
  double round_cost_ = 0;
  std::size_t round_alternatives_ = 0;
};

}  // namespace

std::optional<RuleOfThumb> fit_rule(OddsSolver& solver, const State& root, bool moves_first,
                                    std::size_t most_lines, const Budget& budget) {
  return RuleFitter(solver, root, moves_first, budget).fit(most_lines);
}

}  // namespace solve::odds
