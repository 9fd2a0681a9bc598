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

using Decide = std::function<Decision(Node)>;

/// A value, as a constant plus multiples of the values of other nodes.
struct Equation {
  Rational constant;
  std::map<Node, Rational> terms;
};

class ExactSolver {
 public:
  /// The part is the whole game, so its exits are the ends.
  ExactSolver(const Part& part, const Decide& decide, const Budget& budget)
      : part_(part), decide_(decide), budget_(budget), values_(part.node_count()) {
    for (Node end = part.size(); end < part.node_count(); ++end) {
      if (!part.is_hopeless(end)) values_[end] = static_cast<int>(part[end][mover]);
    }
    for (std::uint32_t component = 0; component < part.components().count(); ++component) {
      solve(part.components().nodes(component));
    }
  }

  const Payoff& value(Node node) const { return values_[node]; }

  bool is_best_play() const {
    std::vector<bool> marks;
    std::vector<Ranks> ranks(part_.node_count());
    for (Node node = 0; node < part_.size(); ++node) {
      budget_.check();
      if (backed_up(node, marks) != values_[node]) return false;
      for (const int side : {mover, opponent}) {
        if (!allows_endless_play(node, side)) ranks[node][side] = unranked;
      }
    }
    std::uint32_t latest = 0;
    const auto mark_best = [&](Node node, std::vector<bool>& own) { backed_up(node, own); };
    return !rank_part(part_, mark_best, ranks, latest, budget_);
  }

 private:
  bool allows_endless_play(Node node, int side) const {
    if (part_.counts_turns()) return side == mover || !values_[node];
    const int endless = static_cast<int>(part_.endless()[mover]);
    return side == mover ? *values_[node] >= endless
                         : !part_.is_for_score() && *values_[node] <= endless;
  }
  int sign_of(Entry move) const { return part_.side_after(move, mover) == mover ? 1 : -1; }
  int cost_of(Entry move) const { return part_.counts_turns() && move.ends_turn() ? 1 : 0; }
  Payoff of_move(Entry move) const {
    const Payoff& next = values_[move.target()];
    return next ? Payoff(*next * sign_of(move) - cost_of(move)) : next;
  }

  /// Marks the entries as MarkBest does.
  Payoff backed_up(Node node, std::vector<bool>& marks) const {
    marks.clear();
    Payoff best_choice;
    for (Entries rest = part_.entries(node); !rest.empty();) {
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

  Equation equation_of(Node node) const {
    const Decision decision = decide_(node);
    std::vector<std::pair<std::uint32_t, Entry>> moves;
    std::uint64_t total = 0;
    auto best = decision.best_moves.begin();
    Entries rest = part_.entries(node);
    for (std::size_t number = 0; number <= decision.choice; ++number) {
      moves.clear();
      total = 0;
      for (Entries choice = take_choice(rest); !choice.empty();) {
        const std::uint32_t weight = choice[0].weight();
        moves.emplace_back(weight, take_outcome(choice)[*best++]);
        total += weight;
      }
    }
    Equation equation;
    for (const auto& [weight, move] : moves) {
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
      equation = {part_.counts_turns() ? 0 : static_cast<int>(part_.endless()[mover]), {}};
      return;
    }
    const Rational rest = 1 - own.mapped();
    equation.constant /= rest;
    for (auto& [other, factor] : equation.terms) factor /= rest;
  }

  /// Gaussian elimination. The values of all earlier components are known.
  void solve(std::span<const Node> component) {
    std::vector<std::pair<Node, Equation>> equations;
    for (const Node node : component) {
      if (!part_.is_hopeless(node)) equations.emplace_back(node, equation_of(node));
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

  const Part& part_;
  const Decide& decide_;
  const Budget& budget_;
  std::vector<Payoff> values_;
  int products_ = 0;
};

}  // namespace

std::optional<std::string> exact_value(const OddsTable& table, Node node, const Budget& budget) {
  if (table.size() > most_exact_nodes || table.is_hopeless(node)) return std::nullopt;
  const auto never = [](Node /*node*/) { return false; };
  const Part part = PartFinder(table, never, table.size(), budget).next();
  OddsStrategy strategy(table, table.size(), budget);
  const Decide decide = [&](Node own) {
    std::vector<Entry> entries;
    for (const Entry entry : part.entries(own)) {
      entries.push_back(entry.is_move()
                            ? Entry::move(part.node_in_table(entry.target()), entry.ends_turn())
                            : entry);
    }
    return strategy.decide(part.node_in_table(own), entries);
  };
  try {
    const ExactSolver solver(part, decide, budget);
    if (!solver.is_best_play()) return std::nullopt;
    Node own = 0;
    while (part.node_in_table(own) != node) ++own;
    const Rational& payoff = *solver.value(own);
    if (table.goal() == Goal::win) return ((payoff + 1) / 2).str();
    return (table.goal() == Goal::highest_score ? payoff : -payoff).str();
  } catch (const TooLarge&) {
    return std::nullopt;
  }
}

}  // namespace solve::odds
