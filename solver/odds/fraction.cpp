#include "solver/odds/fraction.hpp"

#include <boost/multiprecision/cpp_int.hpp>

#include "solver/odds/strategy.hpp"

namespace solve::odds {
namespace {

namespace numbers = boost::multiprecision;
using Rational = numbers::number<numbers::cpp_rational_backend, numbers::et_off>;
/// Nothing stands for an infinite number of turns, and compares below every payoff.
using Payoff = std::optional<Rational>;

constexpr Node most_exact_nodes = 5000;
constexpr unsigned most_denominator_bits = 400;
constexpr int most_products = 30'000;

struct TooLarge {};

/// A value, as a constant plus multiples of the values of other nodes.
struct Equation {
  Rational constant;
  std::map<Node, Rational> terms;
};

class ExactSolver {
 public:
  ExactSolver(const OddsTable& table, const Budget& budget)
      : table_(table), graph_(table.graph()), budget_(budget), values_(graph_.size()) {
    OddsStrategy strategy(table, budget);
    for (std::uint32_t component = 0; component < graph_.components().count(); ++component) {
      solve(graph_.components().nodes(component), strategy);
    }
  }

  const Payoff& value(Node node) const { return values_[node]; }

  bool is_best_play() const {
    std::vector<bool> marks;
    for (Node node = 0; node < graph_.size(); ++node) {
      budget_.check();
      if (!graph_.is_finished(node) && backed_up(node, marks) != values_[node]) return false;
    }
    const auto allows_endless_play = [&](Node node, int side) {
      if (table_.counts_turns()) return side == mover || !values_[node];
      const int endless = static_cast<int>(table_.endless()[mover]);
      return side == mover ? *values_[node] >= endless : *values_[node] <= endless;
    };
    const Guarantee guarantee{[&](Node node, std::vector<bool>& own) { backed_up(node, own); },
                              allows_endless_play};
    return !OddsStrategy(table_, guarantee, budget_).stalled_position();
  }

 private:
  int sign_of(Entry move) const { return table_.side_after(move, mover) == mover ? 1 : -1; }
  int cost_of(Entry move) const { return table_.counts_turns() && move.ends_turn() ? 1 : 0; }
  Payoff of_move(Entry move) const {
    const Payoff& next = values_[move.target()];
    return next ? Payoff(*next * sign_of(move) - cost_of(move)) : next;
  }

  /// Marks the entries as Guarantee::mark_best does.
  Payoff backed_up(Node node, std::vector<bool>& marks) const {
    marks.clear();
    Payoff best_choice;
    for (Entries rest = graph_.entries(node); !rest.empty();) {
      const std::size_t first_mark = marks.size();
      Payoff sum = Rational(0);
      std::uint64_t total = 0;
      for (Entries choice = take_choice(rest); !choice.empty();) {
        const std::uint32_t weight = choice[0].weight();
        std::vector<Payoff> moves;
        for (const Entry move : take_outcome(choice)) moves.push_back(of_move(move));
        const Payoff& best = *std::max_element(moves.begin(), moves.end());
        marks.push_back(false);
        for (const Payoff& move : moves) marks.push_back(move == best);
        sum = sum && best ? Payoff(*sum + *best * weight) : std::nullopt;
        total += weight;
      }
      if (sum) *sum /= total;
      marks[first_mark] = sum == values_[node];
      best_choice = std::max(best_choice, sum);
    }
    return best_choice;
  }

  void add_product(Rational& sum, const Rational& a, const Rational& b) {
    if (++products_ % 256 == 0) budget_.check();
    sum += a * b;
    if (products_ > most_products || msb(denominator(sum)) > most_denominator_bits)
      throw TooLarge();
  }

  Equation equation_of(Node node, OddsStrategy& strategy) const {
    if (graph_.is_finished(node)) return {graph_.entries(node)[0].payoff(), {}};
    const Decision decision = strategy.decide(node);
    std::uint64_t total = 0;
    for (const auto& [weight, move] : decision.moves) total += weight;
    Equation equation;
    for (const auto& [weight, move] : decision.moves) {
      const Rational share = Rational(weight) / total;
      equation.constant -= share * cost_of(move);
      equation.terms[move.target()] += share * sign_of(move);
    }
    return equation;
  }

  /// Takes a node's own value out of its equation.
  void isolate(Node node, Equation& equation) {
    const auto own = equation.terms.extract(node);
    if (!own) return;
    if (own.mapped() == 1) {
      // Play never leaves. Where turns are counted, is_best_play refuses any finite value for that.
      equation = {table_.counts_turns() ? 0 : static_cast<int>(table_.endless()[mover]), {}};
      return;
    }
    const Rational rest = 1 - own.mapped();
    equation.constant /= rest;
    for (auto& [other, factor] : equation.terms) factor /= rest;
  }

  /// Gaussian elimination. The values of all earlier components are known.
  void solve(std::span<const Node> component, OddsStrategy& strategy) {
    std::vector<std::pair<Node, Equation>> equations;
    for (const Node node : component) {
      if (!table_.is_hopeless(node)) equations.emplace_back(node, equation_of(node, strategy));
    }
    for (auto pivot = equations.begin(); pivot != equations.end(); ++pivot) {
      isolate(pivot->first, pivot->second);
      for (auto later = pivot + 1; later != equations.end(); ++later) {
        const auto term = later->second.terms.extract(pivot->first);
        if (!term) continue;
        add_product(later->second.constant, term.mapped(), pivot->second.constant);
        for (const auto& [other, factor] : pivot->second.terms) {
          add_product(later->second.terms[other], term.mapped(), factor);
        }
      }
    }
    for (; !equations.empty(); equations.pop_back()) {
      auto& [node, equation] = equations.back();
      for (const auto& [other, factor] : equation.terms) {
        add_product(equation.constant, factor, values_[other].value());
      }
      values_[node] = equation.constant;
    }
  }

  const OddsTable& table_;
  const ChanceGraph& graph_;
  const Budget& budget_;
  std::vector<Payoff> values_;
  int products_ = 0;
};

}  // namespace

std::optional<std::string> exact_value(const OddsTable& table, Node node, const Budget& budget) {
  if (table.graph().size() > most_exact_nodes || table.is_hopeless(node)) return std::nullopt;
  try {
    const ExactSolver solver(table, budget);
    if (!solver.is_best_play()) return std::nullopt;
    const Rational& payoff = *solver.value(node);
    if (table.goal() == Goal::win) return ((payoff + 1) / 2).str();
    return (table.goal() == Goal::highest_score ? payoff : -payoff).str();
  } catch (const TooLarge&) {
    return std::nullopt;
  }
}

}  // namespace solve::odds
