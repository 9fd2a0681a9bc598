// Play for the score, against a plain solver, on seeded graphs with extra turns and loops.
#include <algorithm>

#include <doctest/doctest.h>

#include "solver/api/game_adapter.hpp"
#include "solver/api/solver.hpp"
#include "solver/base/random.hpp"
#include "solver/text.hpp"

namespace solve::testing::best_play_tests {

struct ScoredGraph {
  using Position = int;
  using Move = int;
  struct Arc {
    int to;
    bool stays;
  };
  static constexpr int size = 14;
  static constexpr int first_ending = 9;

  static GameInfo info() {
    return {"graph",
            "Graph",
            "",
            {Option::number("seed", 0, {0, 999}, ""), Option::number("loops", 0, {0, 1}, "")}};
  }
  explicit ScoredGraph(const Rules& rules) : arcs(size), scores(size) {
    Random random(rules.number("seed"));
    for (int node = 0; node < size; ++node) {
      scores[node] = static_cast<int>(random.below(9)) - 4;
      const int least = rules.number("loops") == 1 ? 0 : node + 1;
      for (int move = 0; move < 3 && node < first_ending; ++move)
        arcs[node].push_back(
            {least + static_cast<int>(random.below(size - least)), random.chance(0.3)});
    }
  }

  Position start() const { return 0; }
  std::optional<Value> result(int node) const {
    if (node < first_ending) return std::nullopt;
    return scores[node] > 0 ? Value::win : scores[node] < 0 ? Value::loss : Value::draw;
  }
  int margin(int node) const { return scores[node]; }
  template <class Visit>
  void moves(int /*node*/, Visit&& visit) const {
    for (int move = 0; move < 3; ++move) visit(move);
  }
  bool moves_again(int node, int move) const { return arcs[node][move].stays; }
  Position play(int node, int move) const { return arcs[node][move].to; }
  std::string format(int node) const { return std::to_string(node); }
  Position parse(std::string_view text) const {
    return static_cast<int>(parse_integer(text).value());
  }
  std::string move_name(int /*node*/, int move) const { return std::to_string(move); }

  /// The margins if play stopped, with the score 0, after more plies than any forced line has.
  std::vector<int> plain_margins() const {
    std::vector<int> margins = scores;
    std::fill_n(margins.begin(), first_ending, 0);
    for (int ply = 0; ply < size; ++ply) {
      const std::vector<int> later = margins;
      for (int node = 0; node < first_ending; ++node) {
        margins[node] = -99;
        for (const auto [to, stays] : arcs[node])
          margins[node] = std::max(margins[node], stays ? later[to] : -later[to]);
      }
    }
    return margins;
  }

  std::vector<std::vector<Arc>> arcs;
  std::vector<int> scores;
};

Rules graph_rules(int seed, bool loops) {
  return Rules(ScoredGraph::info().options).set("seed", seed).set("loops", loops ? 1 : 0);
}

/// The least that the winner ends with, who plays any best move. Play that loops counts as 0.
int least_result(const AnyGame& game, const BestPlay& play, const State& state, bool winners_turn,
                 int plies_left) {
  if (game.result(state)) return winners_turn ? game.margin(state) : -game.margin(state);
  if (plies_left == 0) return 0;
  int least = 99;
  for (const NamedMove& move : named_moves(game, state)) {
    if (winners_turn && play.is_best(state, play.verdict(state), move.next, move.turn) != true)
      continue;
    least =
        std::min(least, least_result(game, play, move.next,
                                     winners_turn == (move.turn == Turn::stays), plies_left - 1));
  }
  return least;
}

TEST_CASE("with scores, the line, the order of the moves and best play all go for the margin") {
  int decided = 0;
  for (int seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    const bool loops = seed % 2 == 1;
    const Rules rules = graph_rules(seed, loops);
    const auto game = make_any_game<ScoredGraph>(rules);
    const std::vector<int> margins = ScoredGraph(rules).plain_margins();
    const State root = game->start();
    Solver solver(*game, {.engine = Engine::retrograde});
    const Answer answer = solver.ask(root, {}, {}, {.moves = true, .best = true});
    REQUIRE(answer.complete);
    REQUIRE(answer.verdict.margin == margins[0]);

    std::vector<std::string> keep_the_margin;
    for (const auto& [move, verdict] : answer.moves) {
      CHECK(verdict.margin == backed_up(margins[move.next.as<int>()], move.turn));
      if (verdict.margin == margins[0]) keep_the_margin.push_back(move.name);
    }
    CHECK(std::ranges::is_sorted(answer.moves, std::greater{},
                                 [](const ScoredMove& one) { return one.verdict.margin; }));
    CHECK(answer.moves.front().move.name == answer.best->best.front());
    if (!loops) CHECK(answer.best->best == keep_the_margin);
    if (margins[0] == 0) continue;

    ++decided;
    const auto final_margin = [&](const std::vector<NamedMove>& line) {
      REQUIRE(game->result(line.back().next));
      int margin = game->margin(line.back().next);
      for (const NamedMove& move : line) margin = backed_up(margin, move.turn);
      return margin;
    };
    CHECK(final_margin(answer.line) == margins[0]);
    CHECK(least_result(*game, solver.lease(root, {}, {.margins = true}).play(), root,
                       margins[0] > 0, 2 * ScoredGraph::size) == std::abs(margins[0]));

    // A search cannot always prove that a larger margin is held off by endless play.
    const Answer searched = Solver(*game, {.engine = Engine::search})
                                .ask(root, {}, Budget{.memory = 1 << 20}.within(loops ? 0.01 : 60));
    if (!loops) REQUIRE(searched.complete);
    if (searched.complete) CHECK(final_margin(searched.line) == margins[0]);
    if (!loops)
      CHECK(std::ranges::equal(searched.line, answer.line, {}, &NamedMove::name, &NamedMove::name));
  }
  CHECK(decided > 200);
}

}  // namespace solve::testing::best_play_tests
