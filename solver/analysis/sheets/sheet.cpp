#include "solver/analysis/sheets/sheet.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "solver/base/memory.hpp"
#include "solver/model/haven.hpp"

namespace solve {
namespace {

/// A booklet's worth, and two pages' worth.
constexpr std::size_t most_whole_shapes = 400;
constexpr std::size_t most_opening_pictures = 60;
constexpr std::size_t most_replies = 30;
/// A game with more positions than fit in this has no sheet of a booklet's size.
constexpr std::uint64_t most_sheet_bytes = 768 << 20;

/// Adds turns to a sheet for as long as a whole turn fits.
class FirstTurns {
 public:
  FirstTurns(const AnyGame& game, Oracle& oracle, const Budget& budget, Sheet& sheet)
      : game_(game), oracle_(oracle), budget_(budget), sheet_(sheet) {}

  void fill() {
    if (sheet_.goal == Goal::hold) find_haven();
    add_turns();
    if (sheet_.turns >= (sheet_.root.our_turn ? 2 : 1)) add_replies();
  }

 private:
  void add_turns() {
    sheet_.needs_distances = sheet_.goal == Goal::win && game_.can_loop() != false;
    std::vector<State> ours = {sheet_.root.state};
    if (!sheet_.root.our_turn) ours = ends_of_turn(ours);
    for (int turn = 1; !ours.empty(); ++turn) {
      const std::size_t before = sheet_.shapes.size();
      std::vector<State> left;
      for (const State& state : ours) {
        const std::vector<NamedMove> moves = our_turn(state);
        if (turn == 1 && sheet_.root.our_turn) sheet_.opening = moves;
        const NamedMove& last = moves.back();
        if (last.turn == Turn::stays && !game_.result(last.next)) {
          sheet_.keeps_the_turn = true;
        } else if (add(last.next, turn)) {
          left.push_back(last.next);
        }
        if (turn == 1 || sheet_.shapes.size() <= most_opening_pictures) continue;
        sheet_.shapes.resize(before);
        sheet_.turns = turn - 1;
        return;
      }
      ours = ends_of_turn(left);
    }
  }

  void add_replies() {
    const State from = sheet_.root.our_turn ? sheet_.opening.back().next : sheet_.root.state;
    const std::vector<NamedMove> moves = named_moves(game_, from);
    if (moves.size() > most_replies || std::ranges::count(moves, Turn::stays, &NamedMove::turn) > 0)
      return;
    for (const NamedMove& move : moves) {
      if (!game_.result(move.next)) sheet_.replies.push_back({move, our_turn(move.next)});
    }
  }

  void find_haven() {
    HavenSearch* search = oracle_.haven_search(budget_);
    if (search == nullptr || !search->plies_needed(sheet_.root, budget_)) return;
    haven_ = &search->haven();
    sheet_.haven = haven_->shelter().description();
    for (AndOrNode at = sheet_.root; !haven_->contains(at);) {
      const NamedMove move = at.our_turn ? proved(haven_move(game_, oracle_, at.state, budget_))
                                         : longest_delay(*search, at);
      sheet_.way_to_haven.push_back(move);
      at = {move.next, at.our_turn == (move.turn == Turn::stays)};
    }
  }

  /// The opponent's move after which we need the most plies to be safe.
  NamedMove longest_delay(HavenSearch& search, const AndOrNode& at) const {
    const std::vector<NamedMove> moves = named_moves(game_, at.state);
    const int plies = proved(search.plies_needed(at, budget_));
    const auto slowest = std::ranges::find_if(moves, [&](const NamedMove& move) {
      return plies < 2 ||
             !proved(search.reaches({move.next, move.turn == Turn::passes}, plies - 2, budget_));
    });
    return slowest == moves.end() ? moves.front() : *slowest;
  }

  /// One unfinished position of each class in which the opponent's turn can end.
  std::vector<State> ends_of_turn(std::vector<State> open) const {
    std::set<AndOrNode> seen;
    std::vector<State> ends;
    for (std::size_t next = 0; next < open.size(); ++next) {
      budget_.check();
      for (const NamedMove& move : named_moves(game_, open[next])) {
        const AndOrNode at = least_image(game_, {move.next, move.turn == Turn::passes});
        if (our_result(game_, at) || !seen.insert(at).second) continue;
        (at.our_turn ? ends : open).push_back(move.next);
      }
    }
    return ends;
  }

  /// By best moves, and if possible to a position that is on the sheet already.
  std::vector<NamedMove> our_turn(const State& state) {
    Outcome aim = Outcome::draw();
    const auto moves_from = [&](const State& from) -> std::vector<NamedMove> {
      if (haven_ != nullptr) return {proved(haven_move(game_, oracle_, from, budget_))};
      if (sheet_.goal == Goal::win) aim = proved(oracle_.evaluate(from, {}, budget_).outcome());
      std::vector<NamedMove> moves = named_moves(game_, from);
      std::ranges::stable_partition(moves, [&](const NamedMove& move) {
        return game_.result(move.next) || listed_.contains(game_.least_image(move.next));
      });
      return moves;
    };
    return shortest_turn(game_, state, moves_from, [&](const NamedMove& move) {
      return haven_ != nullptr ||
             proved(move_achieves(oracle_, move.next, move.turn, aim, budget_));
    });
  }

  /// False if there is no need to go on from there.
  bool add(const State& state, int turn) {
    if (our_result(game_, {state}) || !listed_.insert(game_.least_image(state)).second)
      return false;
    SheetPosition position{state};
    if (sheet_.goal == Goal::win)
      position.distance = proved(oracle_.evaluate(state, {}, budget_).distance);
    // A picture stands for its images too, and a search has not checked the symmetry below it.
    for (int symmetry = 1; symmetry < game_.symmetry_count() && !game_.symmetries_are_trusted();
         ++symmetry) {
      const State image = game_.transform(state, symmetry);
      const Outcome bound = position.distance ? Outcome::loss(*position.distance) : Outcome::draw();
      if (!proved(oracle_.is_at_most(image, bound, budget_))) refuse_symmetry(game_, state, image);
    }
    sheet_.shapes.push_back({state, {position}, turn});
    return haven_ == nullptr || !haven_->contains({state, false});
  }

  template <class Result>
  Result proved(const std::optional<Result>& answer) const {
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

std::optional<Sheet> whole_sheet(const Lease& lease, Sheet sheet) {
  try {
    with_shortage_reported([&] {
      fill_whole_sheet(lease.game, *lease.table, most_whole_shapes,
                       lease.budget.portion(1, most_sheet_bytes), sheet);
    });
  } catch (const Stopped&) {
    throw;
  } catch (const ResourceError&) {
    return std::nullopt;
  }
  if (sheet.shapes.size() > most_whole_shapes) return std::nullopt;
  sheet.counts_shapes = lease.game.shape_words().has_value();
  return sheet;
}

}  // namespace

Sheet make_sheet(const Lease& lease, const AndOrNode& root, Goal goal) {
  Sheet sheet{root, goal};
  if (lease.game.result(root.state)) return sheet;
  if (auto whole = lease.table ? whole_sheet(lease, sheet) : std::nullopt) return std::move(*whole);
  FirstTurns(lease.game, *lease.oracle, lease.budget, sheet).fill();
  return sheet;
}

}  // namespace solve
