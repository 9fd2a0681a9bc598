// What Fourmi adds to its report: the authors' claims, and a table to play against.
#include <algorithm>
#include <map>

#include "games/fourmi/notation.hpp"
#include "tools/games/fourmi/claims.hpp"
#include "tools/results/position_result.hpp"

namespace solve::tools {
namespace {

/// The real boards, whose cells fit the 32 bits that JavaScript's operators take.
constexpr int largest_size = 4;
/// A --take that allows more would make a page too large to mail.
constexpr std::size_t most_table_moves = 3'000'000;

using Cells = std::uint32_t;

std::vector<Cells> moves_of(const AnyGame& game, const State& state) {
  std::vector<Successor> successors;
  game.successors(state, successors);
  std::vector<Cells> moves;
  moves.reserve(successors.size());
  for (const Successor& one : successors) moves.push_back(state.as<Cells>() ^ one.next.as<Cells>());
  return moves;
}

/// Every move of the game in every mirror image, by name, those that the table uses most first.
class MoveList {
 public:
  explicit MoveList(const SolvedGraph& graph) {
    const AnyGame& game = graph.game();
    const pyramid::Pyramid pyramid(game.rules());
    for (NodeId node = 0; node < graph.size(); ++node) {
      const State& state = graph.state(node);
      for (const Cells move : moves_of(game, state)) {
        ++total_uses_;
        if (moves_[move].uses++ > 0) continue;
        for (int symmetry = 0; symmetry < game.symmetry_count(); ++symmetry) {
          const auto image = game.transform(State::of(move), symmetry).as<Cells>();
          const auto from = game.transform(state, symmetry).as<Cells>();
          moves_[image].name = fourmi::format_move(pyramid, from, image);
        }
      }
    }
    for (const auto& [cells, move] : moves_) order_.push_back(cells);
    std::ranges::stable_sort(order_, std::greater{}, [&](Cells move) { return moves_[move].uses; });
    for (std::size_t index = 0; index < order_.size(); ++index) moves_[order_[index]].index = index;
  }

  std::size_t total_uses() const { return total_uses_; }
  std::size_t index_of(Cells move) const { return moves_.at(move).index; }
  Json json() const {
    Json json = Json::array();
    for (const Cells move : order_)
      json.push_back({{"name", moves_.at(move).name}, {"cells", move}});
    return json;
  }

 private:
  struct Move {
    std::string name;
    std::size_t uses = 0;
    std::size_t index = 0;
  };

  std::map<Cells, Move> moves_;
  std::vector<Cells> order_;
  std::size_t total_uses_ = 0;
};

/// Numbers in rising order, each as its gap from the one before, starting from -1. The letters a
/// to z are the gaps 1 to 26, and each '+' adds 26 to the next: {0, 2, 30} is "ab+b".
std::string packed_set(std::vector<std::size_t> numbers) {
  constexpr std::size_t letters = 26;
  std::ranges::sort(numbers);
  std::string text;
  std::size_t least = 0;
  for (const std::size_t number : numbers) {
    text.append((number - least) / letters, '+');
    text += static_cast<char>('a' + (number - least) % letters);
    least = number + 1;
  }
  return text;
}

Json symmetries_json(const pyramid::Pyramid& pyramid) {
  Json json = Json::array();
  for (int symmetry = 0; symmetry < pyramid.symmetry_count(); ++symmetry) {
    for (int cell = 0; cell < pyramid.cell_count(); ++cell) {
      json[symmetry].push_back(pyramid.image(cell, symmetry));
    }
  }
  return json;
}

/// The board, and for each cell its piece when free and when covered, as spots of the gallery.
Json table_spots_json(const AnyGame& game, Gallery& gallery) {
  const pyramid::Pyramid pyramid(game.rules());
  Json pieces = Json::array();
  for (int cell = 0; cell < pyramid.cell_count(); ++cell) {
    const auto covers = static_cast<Cells>(pyramid.covers(cell));
    const auto piece_under = [&](Cells above) {
      return gallery.number_of(game.picture(State::of(bit<Cells>(cell) | above)).pieces.front(),
                               true);
    };
    pieces.push_back({piece_under(0), piece_under(covers), covers});
  }
  return {{"board", gallery.numbers_of(game.picture(State()))}, {"pieces", std::move(pieces)}};
}

/// The way to the earliest second option, which ends with both options marked in turn.
void put_counterexample(const BoardFacts& triangle, Addendum& addendum) {
  if (!triangle.second_option) return;
  const AnyGame& game = *triangle.game;
  const SecondOption& second = *triangle.second_option;
  Json& evidence = addendum.keys["counterexample"];
  evidence["steps"] = addendum.gallery.add_line(game, game.start(), second.line);
  for (const NamedMove& move : {second.moves[0], second.moves[1]}) {
    evidence["options"].push_back(
        {{"move", move.name},
         {"picture", addendum.gallery.add(scene_before(game, second.position, move))}});
  }
}

/// One position of each class, with its outcome and its legal moves. table.js reads it.
void put_table(const Study& study, Addendum& addendum) {
  Json& result = addendum.keys;
  const AnyGame& game = study.game();
  const Lease lease = study.lease({FullSolve::always});
  const SolvedGraph graph(game, *lease.table, study.root(), lease.budget);
  const MoveList list(graph);
  if (list.total_uses() > most_table_moves) {
    result["left_out"]["table"] = "size";
    return;
  }
  Json classes = Json::array();
  for (NodeId node = 0; node < graph.size(); ++node) {
    const Outcome outcome = graph.outcome(node);
    std::vector<std::size_t> moves;
    for (const Cells move : moves_of(game, graph.state(node))) moves.push_back(list.index_of(move));
    classes.push_back({graph.state(node).as<Cells>(), outcome.is_win() ? 1 : 0, outcome.distance(),
                       packed_set(std::move(moves))});
  }
  result["table"] = {{"root", study.root().as<Cells>()},
                     {"symmetries", symmetries_json(pyramid::Pyramid(game.rules()))},
                     {"moves", list.json()},
                     {"spots", table_spots_json(game, addendum.gallery)},
                     {"classes", std::move(classes)}};
}

void extend(const Study& study, const Answer& answer, Addendum& addendum) {
  if (study.game().rules().number("size") > largest_size) return;
  if (answer.how.engine != Engine::retrograde) return;
  const FourmiClaims claims = fourmi_claims(study, default_slip);
  add_claims(addendum, claims);
  // The square's page speaks of the triangle only among the claims.
  if (study.game().rules().text("board") != "triangle") addendum.text.clear();
  put_counterexample(claims.triangle, addendum);
  put_table(study, addendum);
}

}  // namespace

void add_fourmi_report(GameEntry& entry) { entry.report.extend = extend; }

}  // namespace solve::tools
