// One thread of the weak solver: a depth-first search for whether the player to move reaches their
// aim. All threads start at the root, and results pass between them only through the table.
#pragma once

#include <atomic>
#include <deque>
#include <tuple>
#include <utility>
#include <vector>

#include "solver/base/budget.hpp"
#include "solver/search/busy_table.hpp"
#include "solver/search/weak/self_play.hpp"

namespace solve::search {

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
    /// Set once a line is longer than `most_weak_plies`, as it will be if play can loop.
    std::atomic<bool> met_long_line = false;
    /// The paths on which the last search stopped. The next search takes the same moves first.
    std::vector<Address> last_paths;
    /// No entry is kept for sending until other processes search too.
    std::uint64_t least_sent_work = UINT64_MAX;
  };

  WeakWorker(Shared& shared, int thread)
      : shared_(shared),
        tree_(shared.tree),
        busy_path_(shared.busy.path(thread)),
        endgame_(shared.tree),
        order_(shared.tree, shared.table, thread),
        self_play_(shared.tree, order_, endgame_, thread) {}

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

  /// Whether the mover succeeds, at a node of the endgame.
  bool settle_endgame([[maybe_unused]] const Node& node) {
    if constexpr (HasEndgame<T>) return endgame_.settle(node).succeeds;
    return false;
  }

  /// The part of the work that went on moves that failed, where another move then succeeded.
  double waste() const {
    return static_cast<double>(wasted_work_ + 1) / static_cast<double>(work_of_successes_ + 1);
  }

  /// The path to the node at which the last search stopped.
  const std::vector<Address>& last_path() const { return last_path_; }
  /// The unsettled moves of the first two nodes on that path.
  std::array<std::size_t, 2> moves_left() const { return moves_left_; }
  std::vector<Entry> take_entries() { return std::exchange(entries_, {}); }
  Order& order() { return order_; }
  std::uint64_t nodes() const { return table_nodes_ + endgame_.nodes(); }
  std::uint64_t work() const { return work_of_a_node * table_nodes_ + endgame_.nodes(); }
  SelfPlay<T>& self_play() { return self_play_; }

 private:
  /// A smaller search is not worth a look at the other threads' paths.
  static constexpr std::uint64_t least_shared_work = 2000;
  static constexpr std::uint64_t work_between_polls = 2000;
  /// A search goes on with the move that the last one had begun, unless another has a penalty that
  /// is lower by this much.
  static constexpr float lead_to_switch = 3;
  static constexpr int no_unwinding = INT32_MAX;

  static std::uint64_t busy_hash(const Move& move) {
    return (move.address.hash ^ move.address.key.variant) | 1;
  }

  /// A node `is_shared` if another thread is searching it, or the last search stopped inside it.
  std::optional<Result> settle(const Move& move, bool is_shared) {
    if constexpr (HasEndgame<T>) {
      if (is_endgame<T>(move.node)) return endgame_.settle(move.node);
    }
    const std::uint64_t before = work();
    const int ply = static_cast<int>(path_.size());
    ++table_nodes_;
    if (moves_.size() == path_.size()) moves_.emplace_back();
    path_.push_back(&move);
    busy_path_.enter(ply, busy_hash(move));
    if (work() >= next_poll_ || path_.size() > most_weak_plies) poll();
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
    order_.list_moves(parent.node, tally, moves);
    if (tally.succeeds() || moves.empty()) return tally.result();
    const std::optional<bool> foretold =
        is_checked(tree_, parent.node) ? order_.rank_by_unchecked_results(moves) : std::nullopt;
    const bool is_likely_to_succeed = foretold ? *foretold : order_.rank(moves);
    const std::uint64_t work_at_first = work();
    std::uint64_t before = work_at_first;
    for (std::size_t next = 0; next < moves.size() && !tally.succeeds(); ++next) {
      before = work();
      if (path_.size() <= moves_left_.size()) moves_left_[path_.size() - 1] = moves.size() - next;
      const std::span<Move> left = std::span(moves).subspan(next);
      std::swap(left[0], *std::ranges::min_element(left, {}, &Move::penalty));
      const bool move_is_shared = (is_shared || before - work_at_first >= least_shared_work) &&
                                  bring_shared_move_forward(left, is_likely_to_succeed);
      const Move& move = left[0];
      // The search of its siblings may have settled it.
      std::optional<Result> result;
      if (next > 0 && !is_endgame<T>(move.node)) result = shared_.table.probe(move.address);
      if (!result) {
        result = settle(move, move_is_shared);
        if (!result) return std::nullopt;
        // Only a part of a shared node's work was counted here.
        if (!foretold && !move_is_shared) {
          order_.learn_from_search(move.node, result->succeeds, work() - before);
          owed_moves_ += tuning.self_play_share;
        }
      }
      tally.add(move.node, *result);
    }
    if (tally.succeeds() && !foretold) {
      work_of_successes_ += work() - work_at_first;
      wasted_work_ += before - work_at_first;
    }
    return tally.result();
  }

  /// `moves` starts with the best. Where one move will do, threads search the same move. Where all
  /// are needed, they divide them. Returns whether the move that now comes first is shared.
  bool bring_shared_move_forward(std::span<Move> moves, bool joins_others) const {
    const auto is_busy = [&](const Move& move) {
      return shared_.busy.is_busy(busy_path_, static_cast<int>(path_.size()), busy_hash(move));
    };
    const auto was_begun = [&](const Move& move) {
      return (joins_others ? move.penalty < moves[0].penalty + lead_to_switch : !is_busy(move)) &&
             std::ranges::find(shared_.last_paths, move.address) != shared_.last_paths.end();
    };
    const auto choice = std::ranges::min_element(moves, {}, [&](const Move& move) {
      return std::tuple(!was_begun(move), is_busy(move) != joins_others, move.penalty);
    });
    const bool is_shared = was_begun(*choice) || is_busy(*choice);
    std::swap(moves[0], *choice);
    return is_shared;
  }

  /// Starts to unwind if the search must stop, or if another thread has settled a node on the path.
  /// Then self-play has its turn.
  void poll() {
    next_poll_ = work() + work_between_polls;
    const std::uint64_t keys = shared_.keys += std::exchange(new_keys_, 0);
    if (path_.size() > most_weak_plies) shared_.met_long_line = true;
    if (shared_.met_long_line || budget_->expired() || shared_.table.should_grow(keys)) {
      shared_.halted = true;
    }
    if (shared_.halted || work() >= work_limit_) {
      last_path_.clear();
      for (const Move* move : path_) last_path_.push_back(move->address);
      unwind_to_ = -1;
      return;
    }
    for (int ply = 0; ply < std::ssize(path_) && unwind_to_ == no_unwinding; ++ply) {
      if (const auto result = shared_.table.probe(path_[ply]->address)) {
        unwind_to_ = ply;
        result_there_ = *result;
      }
    }
    while (owed_moves_ > 0) {
      const std::uint64_t before = self_play_.moves_played();
      self_play_.play_game_near(path_);
      owed_moves_ -= static_cast<double>(self_play_.moves_played() - before);
    }
  }

  Shared& shared_;
  const T& tree_;
  BusyTable::Path& busy_path_;
  EndgameOf<T> endgame_;
  Order order_;
  SelfPlay<T> self_play_;
  const Budget* budget_ = nullptr;
  std::uint64_t work_limit_ = 0;
  std::uint64_t next_poll_ = 0;
  /// These two are by ply.
  std::vector<const Move*> path_;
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
  /// The moves that self-play is due.
  double owed_moves_ = 0;
};

}  // namespace solve::search
