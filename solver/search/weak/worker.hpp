// One thread of the weak solver: a depth-first search for whether the player to move reaches their
// aim. All threads start at the root, and results pass between them only through the table.
#pragma once

#include <atomic>
#include <deque>
#include <utility>
#include <vector>

#include "solver/base/budget.hpp"
#include "solver/search/busy_table.hpp"
#include "solver/search/weak/move_order.hpp"

namespace solve::search {

template <class T>
struct EndgameOf {
  explicit EndgameOf(const T& /*tree*/) {}
  std::uint64_t nodes() const { return 0; }
};

template <HasEndgame T>
struct EndgameOf<T> : T::Endgame {
  explicit EndgameOf(const T& tree) : T::Endgame(tree) {}
};

template <WeakTree T>
class WeakWorker {
  using Node = typename T::Node;
  using Result = typename T::Result;
  using Order = MoveOrder<T>;
  using Move = typename Order::Move;
  static constexpr const WeakTuning& tuning = T::tuning;

 public:
  using Table = WeakTable<typename T::Key>;
  using Address = typename Table::Address;

  /// A result that took enough work to be worth sending to other processes.
  struct Entry {
    Address address;
    Result result;
    std::uint64_t work;
  };

  /// What the threads share.
  struct Shared {
    Shared(T own_tree, std::uint64_t table_bytes, int threads)
        : tree(std::move(own_tree)), table(table_bytes), busy(threads) {}

    T tree;
    Table table;
    BusyTable busy;
    std::atomic<std::uint64_t> keys = 0;
    /// Tells every thread to return.
    std::atomic<bool> halted = false;
    /// Set once a line is longer than `most_plies`, as it will be if play can loop.
    std::atomic<bool> met_long_line = false;
    /// The paths on which the last search stopped. The next search takes the same moves first.
    std::vector<Address> last_paths;
    /// It leaves such a move only for one whose penalty is lower by this much.
    float lead_to_switch = INFINITY;
    /// No entry is kept for sending until other processes search too.
    std::uint64_t least_sent_work = UINT64_MAX;
  };

  WeakWorker(Shared& shared, int thread)
      : shared_(shared),
        tree_(shared.tree),
        busy_path_(shared.busy.path(thread)),
        endgame_(shared.tree),
        order_(shared.tree, shared.table, thread) {}

  /// Whether the mover succeeds. Nothing if the threads are halted, or after about `work` more. It
  /// halts them itself when the budget expires or the table should grow.
  std::optional<bool> search(const Node& root, const Budget& budget, std::uint64_t work) {
    budget_ = &budget;
    work_limit_ = this->work() + work;
    unwind_to_ = no_unwinding;
    path_.clear();
    std::optional<Result> result = tree_.static_result(root);
    if (result) return result->succeeds;
    const Move move = order_.root_move(root);
    result = shared_.table.probe(move.address);
    if (!result) result = settle(move, true);
    shared_.keys += std::exchange(new_keys_, 0);
    return result ? std::optional(result->succeeds) : std::nullopt;
  }

  /// Plays a game from an unsettled root for the early network to learn from. Where heights are
  /// known, the game stops below that network's nodes, and a search there teaches the others.
  void self_play(const Node& root, const Budget& budget) {
    const std::optional<Move> end = order_.play_game(
        order_.root_move(root), KnowsHeight<T> ? last_played_height() : -1, most_plies);
    self_play_work_ += tuning.self_play.work_of_a_move * order_.plies_of_last_game();
    if (!end || 2 * end_search_work_ > self_play_work_) return;
    const std::uint64_t before = work();
    if (const auto succeeds = search(end->node, budget, most_end_search_work)) {
      order_.learn(*end, end->height, *succeeds, work() - before + 1);
    }
    self_play_work_ += work() - before;
    end_search_work_ += work() - before;
    ++end_searches_;
  }

  /// A rough guess at the work of a search, from the searches that ended the games of self-play.
  double expected_work(const Node& root) const requires KnowsHeight<T> {
    return static_cast<double>(end_search_work_) / static_cast<double>(end_searches_ + 1) *
           std::pow(T::growth_with_height, tree_.height(root) - last_played_height());
  }

  /// Since the last call, the part of the work on high nodes that went on a move that failed, where
  /// another move succeeded. Better guesses would have saved it.
  double take_waste() {
    return static_cast<double>(std::exchange(wasted_work_, 0) + 1) /
           static_cast<double>(std::exchange(work_of_successes_, 0) + 1);
  }

  /// The path to the node at which the last search stopped.
  const std::vector<Address>& last_path() const { return last_path_; }
  /// The unsettled moves of the first two nodes on that path.
  std::array<std::size_t, 2> moves_left() const { return moves_left_; }
  std::vector<Entry> take_entries() { return std::exchange(entries_, {}); }
  Order& order() { return order_; }
  std::uint64_t nodes() const { return table_nodes_ + endgame_.nodes(); }
  std::uint64_t work() const { return 8 * table_nodes_ + endgame_.nodes(); }
  std::uint64_t self_play_work() const { return self_play_work_; }

 private:
  /// The search is recursive, and must fit a thread's stack.
  static constexpr std::size_t most_plies = 500;
  /// A smaller search is not worth a look at the other threads' paths.
  static constexpr std::uint64_t least_shared_work = 2000;
  static constexpr std::uint64_t work_between_polls = 2000;
  static constexpr std::uint64_t most_end_search_work = 1 << 20;
  static constexpr int no_unwinding = INT32_MAX;

  static int last_played_height() { return tuning.early_height - 2; }
  static std::uint64_t busy_hash(const Move& move) {
    return (move.address.hash ^ move.address.key.variant) | 1;
  }

  /// A node `is_shared` if another thread is searching it, or the last search stopped inside it.
  std::optional<Result> settle(const Move& move, bool is_shared) {
    if constexpr (HasEndgame<T>) {
      if (Order::is_endgame(move.node)) return endgame_.settle(move.node);
    }
    const std::uint64_t before = work();
    const int ply = static_cast<int>(path_.size());
    ++table_nodes_;
    if (moves_.size() == path_.size()) moves_.emplace_back();
    path_.push_back(move.address);
    busy_path_.enter(ply, busy_hash(move));
    if (work() >= next_poll_ || path_.size() > most_plies) poll();
    std::optional<Result> result;
    if (unwind_to_ == no_unwinding) result = try_moves(move, moves_[ply], is_shared);
    if (result) {
      const std::uint64_t taken = work() - before;
      new_keys_ += shared_.table.store(move.address, *result, taken) ? 1 : 0;
      if (taken >= shared_.least_sent_work) entries_.push_back({move.address, *result, taken});
    }
    busy_path_.leave(ply);
    path_.pop_back();
    if (unwind_to_ != ply) return result;
    unwind_to_ = no_unwinding;
    return result_there_;
  }

  std::optional<Result> try_moves(const Move& parent, std::vector<Move>& moves, bool is_shared) {
    MoveTally<T> tally(tree_, parent.node);
    order_.list_moves(parent, tally, moves, /*for_proof=*/true);
    if (tally.succeeds()) return tally.result();
    const bool is_likely_to_succeed = order_.sort(moves, parent.height);
    const std::uint64_t work_at_first = work();
    std::uint64_t before = 0;
    for (std::size_t next = 0; next < moves.size() && !tally.succeeds(); ++next) {
      before = work();
      if (path_.size() <= moves_left_.size()) moves_left_[path_.size() - 1] = moves.size() - next;
      const bool move_is_shared =
          (is_shared || before - work_at_first >= least_shared_work) &&
          bring_next_move_forward(std::span(moves).subspan(next), is_likely_to_succeed);
      const Move& move = moves[next];
      // The search of its siblings may have settled it.
      std::optional<Result> result;
      if (next > 0 && !Order::is_endgame(move.node)) result = shared_.table.probe(move.address);
      if (!result) {
        result = settle(move, move_is_shared);
        if (!result) return std::nullopt;
        order_.learn(move, parent.height, result->succeeds, work() - before);
      }
      tally.add(move.node, *result);
    }
    if (tally.succeeds() && parent.height >= tuning.early_height) {
      work_of_successes_ += work() - work_at_first;
      wasted_work_ += before - work_at_first;
    }
    return tally.result();
  }

  /// Where one move will do, threads search the same move. Where all are needed, they divide them.
  /// Returns whether the move is shared.
  bool bring_next_move_forward(std::span<Move> moves, bool joins_others) const {
    const auto is_busy = [&](const Move& move) {
      return shared_.busy.is_busy(busy_path_, static_cast<int>(path_.size()), busy_hash(move));
    };
    const auto was_begun = [&](const Move& move) {
      return move.penalty < moves[0].penalty + shared_.lead_to_switch &&
             (joins_others || !is_busy(move)) &&
             std::ranges::find(shared_.last_paths, move.address) != shared_.last_paths.end();
    };
    auto choice = std::ranges::find_if(moves, was_begun);
    const bool resumes = choice != moves.end();
    if (!resumes) {
      choice = std::ranges::find_if(
          moves, [&](const Move& move) { return is_busy(move) == joins_others; });
    }
    if (choice != moves.end()) std::rotate(moves.begin(), choice, choice + 1);
    return resumes || is_busy(moves[0]);
  }

  /// Starts to unwind if the search must stop, or if another thread has settled a node on the path.
  void poll() {
    next_poll_ = work() + work_between_polls;
    const std::uint64_t keys = shared_.keys += std::exchange(new_keys_, 0);
    if (path_.size() > most_plies) shared_.met_long_line = true;
    if (shared_.met_long_line || budget_->expired() || shared_.table.should_grow(keys)) {
      shared_.halted = true;
    }
    if (shared_.halted || work() >= work_limit_) {
      last_path_ = path_;
      unwind_to_ = -1;
      return;
    }
    for (int ply = 0; ply < std::ssize(path_) && unwind_to_ == no_unwinding; ++ply) {
      if (const auto result = shared_.table.probe(path_[ply])) {
        unwind_to_ = ply;
        result_there_ = *result;
      }
    }
  }

  Shared& shared_;
  const T& tree_;
  BusyTable::Path& busy_path_;
  EndgameOf<T> endgame_;
  Order order_;
  const Budget* budget_ = nullptr;
  std::uint64_t work_limit_ = 0;
  std::uint64_t next_poll_ = 0;
  /// These two are by ply.
  std::vector<Address> path_;
  std::deque<std::vector<Move>> moves_;
  std::vector<Address> last_path_;
  std::array<std::size_t, 2> moves_left_{};
  std::vector<Entry> entries_;
  /// The ply to go back to, and the result that another thread found there. -1 is past the root.
  int unwind_to_ = no_unwinding;
  Result result_there_{};
  std::uint64_t table_nodes_ = 0;
  std::uint64_t new_keys_ = 0;
  std::uint64_t work_of_successes_ = 0;
  std::uint64_t wasted_work_ = 0;
  std::uint64_t self_play_work_ = 0;
  /// The part of self-play's work that went on the searches at the ends of its games.
  std::uint64_t end_search_work_ = 0;
  std::uint64_t end_searches_ = 0;
};

}  // namespace solve::search
