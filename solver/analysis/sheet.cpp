#include "solver/analysis/sheet.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "solver/analysis/whole_sheet.hpp"
#include "solver/base/memory.hpp"
#include "solver/model/haven.hpp"

namespace solve {
namespace {

/// A booklet's worth, and two pages' worth.
constexpr std::size_t most_whole_shapes = 400;
constexpr std::size_t most_opening_pictures = 60;
/// A game with more positions than fit in this has no sheet of a booklet's size.
constexpr std::uint64_t most_sheet_bytes = 768 << 20;

/// Adds turns to a sheet for as long as a whole turn fits.
class FirstTurns {
 public:
  FirstTurns(const AnyGame& game, Oracle& oracle, const Budget& budget, Sheet& sheet)
      : game_(game), oracle_(oracle), budget_(budget), sheet_(sheet) {}

  void fill() {
    if (sheet_.goal == Goal::hold) find_haven();
    sheet_.needs_distances = sheet_.goal == Goal::win && game_.can_loop() != false;
    std::vector<State> ours = {sheet_.root.state};
    if (!sheet_.root.our_turn) ours = ends_of_turn(ours);
    for (int turn = 1; !ours.empty(); ++turn) {
      const std::size_t before = sheet_.shapes.size();
      std::vector<State> left;
      for (const State& state : ours) {
        const std::vector<NamedMove> moves = our_turn(state);
        if (turn == 1 && sheet_.root.our_turn) sheet_.opening = moves;
        if (add(moves.back().next, turn)) left.push_back(moves.back().next);
        if (turn == 1 || sheet_.shapes.size() <= most_opening_pictures) continue;
        sheet_.shapes.resize(before);
        sheet_.turns = turn - 1;
        return;
      }
      ours = ends_of_turn(left);
    }
  }

 private:
  void find_haven() {
    HavenSearch* search = oracle_.haven_search(budget_);
    if (search == nullptr || !search->plies_needed(sheet_.root, budget_)) return;
    haven_ = &search->haven();
    sheet_.haven = haven_->shelter().description();
  }

  /// One unfinished position of each class in which the opponent's turn can end.
  std::vector<State> ends_of_turn(std::vector<State> open) const {
    std::set<Situation> seen;
    std::vector<State> ends;
    for (std::size_t next = 0; next < open.size(); ++next) {
      budget_.check();
      for (const NamedMove& move : named_moves(game_, open[next])) {
        const Situation at = least_image(game_, {move.next, move.turn == Turn::passes});
        if (game_.result(move.next) || !seen.insert(at).second) continue;
        (at.our_turn ? ends : open).push_back(move.next);
      }
    }
    return ends;
  }

  std::vector<NamedMove> our_turn(const State& state) {
    constexpr std::size_t longest_turn = 1000;
    std::vector<NamedMove> moves = {our_move(state)};
    while (moves.back().turn == Turn::stays && !game_.result(moves.back().next)) {
      if (moves.size() == longest_turn) throw Inapplicable("best play never passes the turn");
      moves.push_back(our_move(moves.back().next));
    }
    return moves;
  }

  /// A best move, and if possible one to a position that is on the sheet already.
  NamedMove our_move(const State& state) {
    if (haven_ != nullptr) return proved(haven_move(game_, oracle_, state, budget_));
    const Outcome aim = sheet_.goal == Goal::hold
                            ? Outcome::draw()
                            : proved(oracle_.evaluate(state, {}, budget_).outcome());
    std::vector<NamedMove> moves = named_moves(game_, state);
    std::ranges::stable_partition(moves, [&](const NamedMove& move) {
      return game_.result(move.next) || listed_.contains(game_.least_image(move.next));
    });
    for (const NamedMove& move : moves) {
      if (proved(move_achieves(oracle_, move.next, move.turn, aim, budget_))) return move;
    }
    throw std::logic_error("a position has no move that is worth its value");
  }

  /// False if there is no need to go on from there.
  bool add(const State& state, int turn) {
    if (game_.result(state) || !listed_.insert(game_.least_image(state)).second) return false;
    SheetPosition position{state};
    if (sheet_.goal == Goal::win)
      position.distance = proved(oracle_.evaluate(state, {}, budget_).distance);
    sheet_.shapes.push_back({state, {position}, turn});
    return haven_ == nullptr || !haven_->contains({state, false});
  }

  template <class Answer>
  Answer proved(const std::optional<Answer>& answer) const {
    if (answer) return *answer;
    budget_.check();
    throw ResourceError("the search cannot prove a move of the sheet");
  }

  const AnyGame& game_;
  Oracle& oracle_;
  const Budget& budget_;
  Sheet& sheet_;
  const Haven* haven_ = nullptr;
  std::set<State> listed_;
};

std::optional<Sheet> whole_sheet(Solver& solver, const Table& table, Sheet sheet,
                                 const Budget& budget) {
  Budget own = solver.make_room(budget);
  own.memory = std::min(own.memory, most_sheet_bytes);
  try {
    with_shortage_reported([&] { fill_whole_sheet(solver.game(), table, own, sheet); });
  } catch (const Stopped&) {
    throw;
  } catch (const ResourceError&) {
    return std::nullopt;
  }
  if (sheet.shapes.size() > most_whole_shapes) return std::nullopt;
  sheet.counts_shapes = solver.game().shape_words().has_value();
  return sheet;
}

}  // namespace

Sheet make_sheet(Solver& solver, const Situation& root, Goal goal, const Budget& budget) {
  Sheet sheet{root, goal};
  if (solver.game().result(root.state)) return sheet;
  if (const Table* table = solver.table_at_hand(root.state)) {
    if (auto whole = whole_sheet(solver, *table, sheet, budget)) return std::move(*whole);
  }
  FirstTurns(solver.game(), solver.oracle(root.state, budget), budget, sheet).fill();
  return sheet;
}

}  // namespace solve
