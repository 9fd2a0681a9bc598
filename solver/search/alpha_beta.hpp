// One thread's null-window alpha-beta: is the root's score at least a target?
//
// A target such as "win in 7" tightens with each ply, so it is its own depth limit, and whatever
// is stored is a true bound that does not depend on the path. The stack is explicit, so that a
// search can pause while the table grows and no game is too long for it.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "solver/base/cpu.hpp"
#include "solver/search/busy_table.hpp"
#include "solver/search/history.hpp"
#include "solver/search/network.hpp"
#include "solver/search/transposition_table.hpp"
#include "solver/search/tree.hpp"

namespace solve::search {

template <Tree T>
class alignas(64) AlphaBeta {
 public:
  using Node = typename T::Node;

  AlphaBeta(const T& tree, TranspositionTable<T>& table, BusyTable& busy, int thread)
      : tree_(tree),
        table_(table),
        busy_(busy),
        busy_path_(busy.path(thread)),
        children_(64),
        frames_(16) {}

  /// The tree's bounds for the root must not settle the target.
  void start(const Node& root, Score target) {
    while (ply_ >= 0) busy_path_.leave(ply_--);
    Child& child = children_[0];
    child.node = root;
    child.bounds = tree_.bounds(root);
    child.address = table_.address(root);
    root_target_ = target;
    started_ = false;
  }

  /// Searches about `count` more nodes. True when the target is settled.
  bool advance(std::uint64_t count) {
    if constexpr (T::tuning.cpu_paths) {
      return on_best_cpu_path([&](auto /*path*/) { return run(nodes_ + count); });
    } else {
      return run(nodes_ + count);
    }
  }

  /// A lower bound that reaches the target, or an upper bound that does not.
  Score result() const { return result_; }
  std::uint64_t nodes() const { return nodes_; }
  /// The plies from the root to the node being searched.
  int depth() const { return ply_; }
  /// The move of the root that is being searched, if any.
  const Node* first_step() const { return ply_ >= 1 ? &children_[frames_[1].self].node : nullptr; }
  /// The keys added to the table since the last call.
  std::uint64_t take_new_keys() { return std::exchange(new_keys_, 0); }
  void forget() {
    history_ = {};
    network_ = NetworkFor<T>();
  }

 private:
  /// A subtree smaller than this is not worth a look at the other threads' paths.
  static constexpr std::uint64_t least_shared_work = 32;
  static constexpr float priority_of_a_penalty = 150;
  static constexpr float learning_rate = 0.003F;
  static constexpr bool keeps_history = T::tuning.history_weight > 0;

  struct Child {
    Node node;
    typename TranspositionTable<T>::Address address;
    /// For the opponent of the player who moved into the node.
    Bounds bounds;
    Ordering ordering;
  };

  /// A node being searched. Its unsettled moves are children_[first..end). The moves before `next`
  /// have been tried.
  struct Frame {
    std::uint32_t self;
    std::uint32_t first;
    std::uint32_t next;
    std::uint32_t end;
    Score target;
    /// The most that the moves which failed can be worth.
    Score best;
    std::uint64_t nodes_before;
    /// Whether another thread was already searching the node.
    bool is_shared;
  };

  Turn turn_into([[maybe_unused]] const Node& node) const {
    if constexpr (TracksTurns<T>) return tree_.turn_into(node);
    return Turn::passes;
  }

  /// A parent states each child's target for the opponent. After an extra turn the parent's own
  /// player moves at the child, and has the opposite target.
  Score own_target(const Child& child, Score opponents) const {
    return turn_into(child.node) == Turn::stays ? 1 - opponents : opponents;
  }

  /// What the table knows of a child, for the opponent of the player who moves into it.
  Bounds look_up(const Child& child, Score opponents_target) const {
    return for_opponent(table_.probe(child.address, own_target(child, opponents_target)),
                        turn_into(child.node));
  }

  /// One ply from the horizon, a search costs less than a look-up in the table.
  static bool uses_table(Score target) { return target < win_in(1) && target > loss_in(2); }

  bool run(std::uint64_t node_limit) {
    if (!started_) {
      started_ = true;
      push(0, 1, root_target_, busy_.size() > 1);
    }
    while (nodes_ < node_limit) {
      Score score = open(frames_[ply_]);
      if (busy_path_.has_cutoff()) [[unlikely]] {
        apply_cutoff(score);
      }
      // Climb until some node has a move left to search.
      while (score != unsettled || (score = descend(frames_[ply_])) != unsettled) {
        close(frames_[ply_], score);
        const Turn turn = turn_into(children_[frames_[ply_].self].node);
        if (--ply_ < 0) {
          result_ = score;
          return true;
        }
        score = after_move(frames_[ply_], for_mover(score, turn));
      }
    }
    return false;
  }

  void push(std::uint32_t self, std::uint32_t first, Score target, bool is_shared) {
    if (++ply_ == std::ssize(frames_)) [[unlikely]] {
      double_size(frames_);
    }
    frames_[ply_] = {self, first, first, first, target, -won, nodes_, is_shared};
    busy_path_.enter(ply_, children_[self].address.hash);
  }

  /// Lists a node's moves. Settles it if the tree's bounds or the table settle enough of them.
  Score open(Frame& frame) {
    ++nodes_;
    const Score target = frame.target;
    const Score next_target = target_after_move(target);
    const bool keyed = uses_table(next_target);
    // The opponent's score is at least `refuted` for every move that has failed so far.
    Score refuted = won;
    Score score = unsettled;
    std::uint32_t end = frame.first;
    const Node node = children_[frame.self].node;
    tree_.expand(node, [&](const Node& next, Ordering ordering) {
      const Bounds bounds = for_opponent(tree_.bounds(next), turn_into(next));
      if (bounds.upper < next_target) {
        score = for_mover(bounds.upper);
        return true;
      }
      if (bounds.lower >= next_target) {
        refuted = std::min(refuted, bounds.lower);
        return false;
      }
      if (end == children_.size()) [[unlikely]] {
        double_size(children_);
      }
      Child& child = children_[end++];
      child.node = next;
      child.bounds = bounds;
      child.ordering = ordering;
      child.address.hash = 0;
      if (keyed) child.address = table_.address(next);
      return false;
    });
    if (score != unsettled) return score;

    for (std::uint32_t index = frame.first; index < end; ++index) {
      Child& child = children_[index];
      if (keyed) {
        const Bounds known = look_up(child, next_target);
        if (known.upper < next_target) return for_mover(known.upper);
        if (known.lower >= next_target) {
          refuted = std::min(refuted, known.lower);
          children_[index--] = children_[--end];
          continue;
        }
        if (known.upper < child.bounds.upper) child.ordering.priority += T::tuning.tried_bonus;
      }
      if (keeps_history) child.ordering.priority += history_.priority(child.ordering.label, target);
    }
    if constexpr (HasFeatures<T>) {
      const bool uses_network = end - frame.first > 1 && tree_.uses_network(node);
      for (std::uint32_t index = frame.first; uses_network && index < end; ++index) {
        Child& child = children_[index];
        const Guess guess =
            network_.guess(tree_.features(child.node, own_target(child, next_target)));
        child.ordering.priority -= static_cast<int>(priority_of_a_penalty * guess.penalty());
      }
    }
    frame.end = end;
    frame.best = for_mover(refuted);
    return unsettled;
  }

  /// Enters the best move left, or else settles the node.
  Score descend(Frame& frame) {
    const Score next_target = target_after_move(frame.target);
    const bool keyed = uses_table(next_target);
    while (frame.next < frame.end) {
      const bool is_first = frame.next == frame.first;
      const bool checks_busy = keyed && may_be_shared(frame);
      const std::uint32_t index = frame.next++;
      std::uint32_t choice = best_child(index, frame.end);
      bool is_shared = checks_busy && is_busy(choice);
      if (is_shared && !is_first) {
        choice = best_idle_child(index, frame.end, choice);
        is_shared = is_busy(choice);
      }
      if (choice != index) std::swap(children_[index], children_[choice]);
      if (keyed && !is_first) {
        // The search of its siblings may have settled it.
        const Bounds known = look_up(children_[index], next_target);
        if (known.upper < next_target) return for_mover(known.upper);
        if (known.lower >= next_target) {
          frame.best = std::max(frame.best, for_mover(known.lower));
          continue;
        }
      }
      push(index, frame.end, own_target(children_[index], next_target), is_shared);
      return unsettled;
    }
    return frame.best;
  }

  Score after_move(Frame& frame, Score score) {
    if (score < frame.target) {
      frame.best = std::max(frame.best, score);
      return unsettled;
    }
    for (std::uint32_t index = frame.first; keeps_history && index < frame.next; ++index) {
      history_.learn(children_[index].ordering.label, frame.target, index + 1 == frame.next,
                     nodes_ - frame.nodes_before);
    }
    return score;
  }

  void close(const Frame& frame, Score score) {
    busy_path_.leave(ply_);
    if (!uses_table(frame.target)) return;
    const Child& self = children_[frame.self];
    const std::uint64_t work = nodes_ - frame.nodes_before;
    if constexpr (HasFeatures<T>) {
      if (ply_ > 0 && tree_.uses_network(children_[frames_[ply_ - 1].self].node)) {
        network_.learn(tree_.features(self.node, frame.target),
                       TrainingTarget::of(score >= frame.target, static_cast<float>(work)),
                       learning_rate);
      }
    }
    const Bounds proved = score >= frame.target ? Bounds{score, won} : Bounds{-won, score};
    if (work >= T::tuning.least_stored_work) {
      new_keys_ += table_.store(self.address, proved, work);
    }
    if (may_be_shared(frame)) busy_.cut_off(busy_path_, ply_, self.address.hash);
  }

  /// Drops the search below a node that another thread has settled.
  void apply_cutoff(Score& score) {
    const int ply = busy_path_.take_cutoff();
    if (ply > ply_ || !uses_table(frames_[ply].target)) return;
    const Child& self = children_[frames_[ply].self];
    const Bounds known = table_.probe(self.address, frames_[ply].target);
    if (!known.settle(frames_[ply].target)) return;
    while (ply_ > ply) busy_path_.leave(ply_--);
    score = known.lower >= frames_[ply].target ? known.lower : known.upper;
  }

  bool may_be_shared(const Frame& frame) const {
    return busy_.size() > 1 &&
           (frame.is_shared || nodes_ - frame.nodes_before >= least_shared_work);
  }
  bool is_busy(std::uint32_t child) const {
    return busy_.is_busy(busy_path_, ply_ + 1, children_[child].address.hash);
  }

  std::uint32_t best_child(std::uint32_t begin, std::uint32_t end) const {
    std::int64_t best = INT64_MIN;
    for (std::uint32_t index = begin; index < end; ++index) {
      best = std::max(best, std::int64_t{children_[index].ordering.priority} << 32 | ~index);
    }
    return ~static_cast<std::uint32_t>(best);
  }

  /// The best move that no thread is searching, or else `busy`.
  std::uint32_t best_idle_child(std::uint32_t begin, std::uint32_t end, std::uint32_t busy) const {
    std::uint32_t best = busy;
    for (std::uint32_t index = begin; index < end; ++index) {
      if (best != busy && children_[index].ordering.priority <= children_[best].ordering.priority)
        continue;
      if (!is_busy(index)) best = index;
    }
    return best;
  }

  template <class Item>
  [[gnu::noinline]] static void double_size(std::vector<Item>& items) {
    items.resize(2 * items.size());
  }

  const T& tree_;
  TranspositionTable<T>& table_;
  BusyTable& busy_;
  BusyTable::Path& busy_path_;
  std::vector<Child> children_;
  std::vector<Frame> frames_;
  History<T::tuning.history_weight> history_;
  NetworkFor<T> network_;
  int ply_ = -1;
  bool started_ = false;
  Score root_target_ = drawn;
  Score result_ = drawn;
  std::uint64_t nodes_ = 0;
  std::uint64_t new_keys_ = 0;
};

}  // namespace solve::search
