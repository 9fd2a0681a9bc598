// The engine against plain value iteration, on random graphs: with and without loops, and with
// wins, losses and draws at their ends.
#include "solver/search/search.hpp"

#include <doctest/doctest.h>

#include "solver/base/parallel.hpp"
#include "solver/base/random.hpp"

namespace solve {
namespace {

class Graph {
 public:
  using Position = std::uint32_t;
  using Move = std::uint32_t;

  explicit Graph(const Rules& /*rules*/) {}

  /// Moves lead at most `reach` nodes down, or anywhere if `loops`.
  Graph(std::uint64_t seed, Position size, Position reach, bool loops) : loops_(loops) {
    Random random(seed);
    for (Position node = 0; node < size; ++node) {
      const bool over = node == 0 || random.chance(loops ? 0.2 : 0.05);
      results_.push_back(over ? std::optional(static_cast<Value>(random.below(3))) : std::nullopt);
      moves_.emplace_back();
      for (std::uint64_t count = over ? 0 : 1 + random.below(3); count > 0; --count) {
        moves_.back().push_back(loops ? random.below(size)
                                      : node - 1 - random.below(std::min(node, reach)));
      }
    }
  }

  /// One line of play, which ends in a loss.
  static Graph chain(Position size) {
    Graph graph{Rules()};
    graph.results_.resize(size);
    graph.results_[0] = Value::loss;
    for (Position node = 0; node < size; ++node) graph.moves_.push_back({node - 1});
    return graph;
  }

  /// One line of play, which never ends.
  static Graph ring(Position size) {
    Graph graph = chain(size);
    graph.loops_ = true;
    graph.results_[0].reset();
    graph.moves_[0] = {size - 1};
    return graph;
  }

  static GameInfo info() { return {"graph", "Graph", "a token on a graph"}; }
  Position start() const { return results_.size() - 1; }
  std::optional<Value> result(Position node) const { return results_[node]; }
  template <class Visit>
  void moves(Position node, Visit visit) const {
    for (const Move move : moves_[node]) visit(move);
  }
  Position play(Position /*node*/, Move move) const { return move; }
  std::string format(Position node) const { return std::to_string(node); }
  Position parse(std::string_view text) const { return std::stoi(std::string(text)); }
  std::string move_name(Position /*node*/, Move move) const { return format(move); }
  bool can_loop() const { return loops_; }

  std::vector<Outcome> solved(bool (*moves_again)(Position, Move) = nullptr) const {
    std::vector<Outcome> outcomes(results_.size(), Outcome::draw());
    for (std::vector<Outcome> before; before != outcomes;) {
      before = outcomes;
      for (Position node = 0; node <= start(); ++node) {
        outcomes[node] = results_[node] ? Outcome::of(*results_[node], 0) : Outcome();
        if (results_[node]) continue;
        for (const Move next : moves_[node]) {
          const bool again = moves_again != nullptr && moves_again(node, next);
          outcomes[node] =
              std::max(outcomes[node], before[next].for_mover(again ? Turn::stays : Turn::passes));
        }
      }
    }
    return outcomes;
  }

 private:
  bool loops_ = false;
  std::vector<std::optional<Value>> results_;
  std::vector<std::vector<Move>> moves_;
};

/// Hooks that know the answers, and tell the truth unless asked to lie.
class HookedGraph : public Graph {
 public:
  enum class Lie { none, bounds, candidates, priority };

  using Graph::Graph;
  HookedGraph(const Graph& graph, Lie lie) : Graph(graph), outcomes_(solved()), lie_(lie) {}

  search::Bounds bounds(Position node) const {
    const search::Score score = search::score_of(outcomes_[node]);
    if (lie_ == Lie::bounds) return search::Bounds::exactly(search::win_in(1));
    if (node % 3 == 0) return {.lower = std::min(score, search::any_win)};
    return {.upper = node % 3 == 1 ? score : search::won};
  }
  template <class Visit>
  void candidate_moves(Position node, Visit visit) const {
    Move chosen = 0;
    bool any = false;
    moves(node, [&](Move move) {
      const bool better = outcomes_[move].for_mover() > outcomes_[chosen].for_mover();
      if (!any || better != (lie_ == Lie::candidates)) chosen = move;
      any = true;
    });
    visit(chosen);
  }
  int move_priority(Position /*node*/, Move move) const {
    return lie_ == Lie::priority ? 1001 : static_cast<int>(move % 7);
  }

 private:
  std::vector<Outcome> outcomes_;
  Lie lie_ = Lie::none;
};

/// A third of the moves give their player another turn.
class ExtraTurnGraph : public Graph {
 public:
  explicit ExtraTurnGraph(const Graph& graph) : Graph(graph) {}

  static bool moves_again(Position node, Move move) {
    return hash_of(std::array{node, move}) % 3 == 0;
  }
};

constexpr std::uint64_t roomy_bytes = 1 << 24;

State at(Graph::Position node) { return State::of(node); }

TEST_CASE("a target after a move is the exact opposite of the target before it") {
  using namespace search;
  for (Score target = loss_in(1); target <= won; ++target) {
    const Score next = target_after_move(target);
    if (next <= won) REQUIRE(for_mover(next) < target);
    if (next > -won) REQUIRE(for_mover(next - 1) >= target);
  }
}

TEST_CASE("without loops, the search gives every value and distance") {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const Graph graph(seed, 200, 30, false);
    const std::vector<Outcome> outcomes = graph.solved();
    const auto searcher = make_searcher(graph, seed % 2 == 0 ? roomy_bytes : 256);
    for (Graph::Position node = graph.start(); node > 0; --node) {
      if (node % 3 == 0) searcher->forget();
      const Outcome outcome = outcomes[node];
      REQUIRE(searcher->evaluate(at(node), {.value_only = true}, {}).value() == outcome.value());
      REQUIRE(searcher->evaluate(at(node), {}, {}) == Verdict::of(outcome));
      for (const Outcome bound : {outcome, Outcome::draw(), outcomes[node - 1]}) {
        searcher->forget();
        REQUIRE(searcher->is_at_most(at(node), bound, {}) == (outcome <= bound));
      }
    }
  }
}

TEST_CASE("with loops, the search gives every value and distance") {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    const Graph graph(seed, 60, 0, true);
    const std::vector<Outcome> outcomes = graph.solved();
    const auto searcher = make_searcher(graph, roomy_bytes);
    for (Graph::Position node = 0; node <= graph.start(); ++node) {
      REQUIRE(searcher->evaluate(at(node), {}, {}) == Verdict::of(outcomes[node]));
      REQUIRE(searcher->is_at_most(at(node), Outcome::draw(), {}) == !outcomes[node].is_win());
    }
  }
}

TEST_CASE("closed sets agree with value iteration, in short turns or long") {
  std::array<int, 3> values{};
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const ExtraTurnGraph graph(Graph(seed, seed % 10 == 0 ? 3000 : 80, 0, true));
    const std::vector<Outcome> outcomes = graph.solved(ExtraTurnGraph::moves_again);
    auto solver = search::weak_solver_maker(graph)(roomy_bytes, true);
    for (Graph::Position node = 0; node < 80; ++node) {
      if (node % 20 == 0) solver = search::weak_solver_maker(graph)(roomy_bytes, true);
      // A question that is dropped half way must spoil nothing.
      solver->holds(at(79 - node), true, Budget().turn(1e-5));
      for (const bool our_turn : {true, false}) {
        std::optional<bool> holds;
        for (double seconds = seed % 4 == 0 ? 1e-6 : 1; !holds; seconds *= 1.05) {
          holds = solver->holds(at(node), our_turn, Budget().turn(seconds));
        }
        REQUIRE(holds == (outcomes[node].value() != (our_turn ? Value::loss : Value::win)));
      }
      ++values[static_cast<int>(outcomes[node].value())];
    }
  }
  CHECK(std::ranges::min(values) > 500);
}

TEST_CASE("without the memory for a closed set, a draw by endless play stays unknown" *
          doctest::test_suite("slow")) {
  const Graph graph = Graph::ring(500);
  CHECK(make_searcher(graph, 4096)->evaluate(at(1), {}, {}) ==
        Verdict{.distance = {}, .no_result_within = search::max_horizon});
  CHECK(make_searcher(graph, roomy_bytes)->evaluate(at(1), {}, {}) == Verdict::of(Value::draw));
}

TEST_CASE("with extra turns, the search gives the values and distances of value iteration") {
  int changed = 0;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    const bool loops = seed % 3 == 0;
    const ExtraTurnGraph graph(Graph(seed, 150, 30, loops));
    const std::vector<Outcome> outcomes = graph.solved(ExtraTurnGraph::moves_again);
    changed += outcomes != graph.solved() ? 1 : 0;
    const auto searcher = make_searcher(graph, loops || seed % 2 == 0 ? roomy_bytes : 4096);
    for (Graph::Position node = graph.start(); node > 0; --node) {
      if (node % 3 == 0) searcher->forget();
      const Outcome outcome = outcomes[node];
      REQUIRE(searcher->evaluate(at(node), {}, {}) == Verdict::of(outcome));
      searcher->forget();
      REQUIRE(searcher->is_at_most(at(node), outcomes[node - 1], {}) ==
              (outcome <= outcomes[node - 1]));
    }
  }
  CHECK(changed == 12);
}

TEST_CASE("a depth gives the same answer whatever was asked before") {
  for (const bool loops : {false, true}) {
    const Graph graph(3, 150, 30, loops);
    const std::vector<Outcome> outcomes = graph.solved();
    const auto used = make_searcher(graph, roomy_bytes);
    const auto fresh = make_searcher(graph, 4096);
    for (Graph::Position node = 0; node <= graph.start(); ++node) {
      for (const int depth : {150, 0, 1, 2, 5}) {
        fresh->forget();
        const Outcome outcome = outcomes[node];
        const Verdict verdict = used->evaluate(at(node), {.depth = depth}, {});
        REQUIRE(verdict == fresh->evaluate(at(node), {.depth = depth}, {}));
        const bool in_reach = outcome.is_draw() ? verdict.value() || (depth == 150 && !loops)
                                                : outcome.distance() <= depth;
        REQUIRE(verdict == (in_reach ? Verdict::of(outcome)
                                     : Verdict{.distance = {}, .no_result_within = depth}));
      }
    }
  }
}

TEST_CASE("many threads agree with one" * doctest::test_suite("slow")) {
  const Graph graph(1, 60000, 3000, false);
  const std::vector<Outcome> outcomes = graph.solved();
  with_threads(8, [&] {
    const auto searcher = make_searcher(graph, roomy_bytes);
    for (Graph::Position node = graph.start(); node > graph.start() - 100; --node) {
      searcher->forget();
      REQUIRE(searcher->evaluate(at(node), {}, {}) == Verdict::of(outcomes[node]));
    }
  });
}

TEST_CASE("a game longer than the horizon has a value and no distance") {
  const Graph graph = Graph::chain(5000);
  const auto searcher = make_searcher(graph, roomy_bytes);
  CHECK(searcher->evaluate(at(4999), {}, {}) == Verdict::of(Value::win));
  CHECK(searcher->evaluate(at(2045), {}, {}) == Verdict::of(Outcome::win(2045)));
  CHECK(searcher->evaluate(at(2046), {}, {}) == Verdict::of(Value::loss));
  CHECK(searcher->is_at_most(at(4999), Outcome::win(4999), {}) == std::nullopt);
  CHECK(searcher->is_at_most(at(4999), Outcome::win(2045), {}) == true);
  CHECK(searcher->is_at_most(at(4999), Outcome::loss(4000), {}) == false);
}

TEST_CASE("the weak solver gives up on a line that may be a loop") {
  const Graph graph = Graph::chain(5000);
  const auto solver = search::weak_solver_maker(graph)(1 << 26, false);
  CHECK(solver->holds(at(99), true, {}) == true);
  CHECK_FALSE(solver->has_given_up());
  CHECK(solver->holds(at(4999), true, {}) == std::nullopt);
  CHECK(solver->has_given_up());
}

TEST_CASE("a spent budget proves nothing false, and spoils nothing") {
  const Graph graph = Graph::chain(50);
  const auto searcher = make_searcher(graph, std::uint64_t{1} << 50);
  const Budget spent = Budget().within(0);
  CHECK(searcher->evaluate(at(49), {}, spent) == Verdict{.distance = {}, .no_result_within = 0});
  CHECK(searcher->is_at_most(at(49), Outcome::draw(), spent) == std::nullopt);
  CHECK(searcher->evaluate(at(0), {}, spent) == Verdict::of(Outcome::loss(0)));
  CHECK(searcher->evaluate(at(49), {}, {}) == Verdict::of(Outcome::win(49)));
}

TEST_CASE("true hooks change no answer, and false ones are found") {
  using Lie = HookedGraph::Lie;
  const Graph graph(5, 300, 30, false);
  for (const Lie lie : {Lie::none, Lie::bounds, Lie::candidates, Lie::priority}) {
    const HookedGraph hooked(graph, lie);
    int faults = 0;
    for (Graph::Position node = 0; node <= graph.start(); ++node) {
      if (search_hook_fault(hooked, node)) ++faults;
    }
    CHECK((faults > 0) == (lie != Lie::none));
  }
  const HookedGraph hooked(graph, Lie::none);
  const std::vector<Outcome> outcomes = graph.solved();
  const auto searcher = make_searcher(hooked, roomy_bytes);
  for (Graph::Position node = graph.start(); node > 0; --node) {
    REQUIRE(searcher->evaluate(at(node), {}, {}) == Verdict::of(outcomes[node]));
  }
}

}  // namespace
}  // namespace solve
