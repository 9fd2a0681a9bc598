// Runs the weak solver's workers in time slices. Between slices it grows the table, averages the
// workers' networks, and chooses between self-play and search.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>
#include <memory>

#include <fmt/format.h>

#include "solver/base/parallel.hpp"
#include "solver/search/weak/weak_solver.hpp"
#include "solver/search/weak/worker.hpp"

namespace solve::search {

template <WeakTree T>
class ParallelWeakSolver final : public WeakSolver {
  using Node = typename T::Node;
  using Worker = WeakWorker<T>;
  using Entry = typename Worker::Entry;
  static constexpr const WeakTuning& tuning = T::tuning;

 public:
  ParallelWeakSolver(T tree, std::uint64_t table_bytes, int most_threads)
      : shared_(std::move(tree), table_bytes, most_threads) {
    workers_.push_back(std::make_unique<Worker>(shared_, 0));
  }

  std::optional<bool> holds(const State& state, bool our_turn, const Budget& budget) override {
    const Node root = shared_.tree.root(state, !our_turn);
    if (const std::optional<bool> succeeds = recall(root)) return succeeds == our_turn;
    // A caller with no time asks only what is proved already, and leaves the question in hand
    // alone.
    if (budget.expired()) return std::nullopt;
    const auto answer = [&](bool succeeds) {
      question_ = {};
      return succeeds == our_turn;
    };
    if (question_.root != address_of(root)) {
      question_ = {address_of(root), work(), moves_played()};
      make_ready(budget);
      if (const auto found = workers_[0]->search(to_prove(root), budget, solo_work)) {
        return answer(*found);
      }
    }
    while (!budget.expired() && !has_given_up()) {
      while (std::ssize(workers_) < std::min(thread_count(), shared_.busy.size())) {
        workers_.push_back(std::make_unique<Worker>(shared_, static_cast<int>(workers_.size())));
      }
      make_ready(budget);
      if (needs_self_play(root)) {
        self_play(root, shared_.tree.root(state, our_turn), budget);
        budget.report("learning the move order by self-play", moves_played(), 0);
      } else {
        const Node node = to_search(root);
        const std::optional<bool> found = search(node, budget);
        if (found && address_of(node) == address_of(to_prove(root))) return answer(*found);
        report(our_turn, is_checked(shared_.tree, node) && has_result(root), budget);
      }
      average_weights();
    }
    return std::nullopt;
  }

  std::optional<std::size_t> one_that_reaches(std::span<const AndOrNode> nodes, Goal goal,
                                              const Budget& budget) override {
    const auto node_of = [&](const AndOrNode& at) {
      return shared_.tree.root(at.state, (goal == Goal::win) == at.our_turn);
    };
    options_.clear();
    for (std::size_t index = 0; index < nodes.size(); ++index) {
      const std::optional<bool> succeeds = recall(node_of(nodes[index]));
      if (succeeds == nodes[index].our_turn) return index;
      if (!succeeds) options_.emplace_back(0, index);
    }
    on_best_cpu_path([&](auto /*path*/) {
      for (auto& [penalty, index] : options_) {
        const Guess guess = workers_[0]->order().guess(node_of(nodes[index]));
        penalty = nodes[index].our_turn ? -guess.log_odds : guess.penalty();
      }
    });
    std::ranges::sort(options_);
    for (const auto& [penalty, index] : options_) {
      const AndOrNode& at = nodes[index];
      const Node node = node_of(at);
      const bool we_hold = goal == Goal::hold;
      if (is_endgame<T>(node) ? workers_[0]->settle_endgame(node) == at.our_turn
                              : holds(at.state, at.our_turn == we_hold, budget) == we_hold) {
        return index;
      }
    }
    return std::nullopt;
  }

  bool has_given_up() const override { return shared_.met_long_line; }

  bool was_inside(const State& state, bool our_turn) const override {
    const Node node = shared_.tree.root(state, !our_turn);
    if (shared_.tree.static_result(node)) return false;
    return std::ranges::any_of(shared_.last_paths, [&](const auto& address) {
      return address == address_of(node) || address == address_of(to_prove(node));
    });
  }

  void take_as_proved(const State& state, bool our_turn, bool holds) override {
    const Node node = shared_.tree.root(state, !our_turn);
    if (shared_.tree.static_result(node)) return;
    if constexpr (ChecksKeys<T>) {
      if (shared_.tree.needs_checks()) return;
    }
    make_ready({});
    store({address_of(node), {holds == our_turn, 0}, UINT64_MAX});
  }

  // A process sends its entries as the bytes that they have in memory.
  void receive(const SearchUpdate& update) override {
    // The more threads send, the fewer entries each does, so that a round's total stays level.
    shared_.least_sent_work =
        work_worth_sending * thread_count() * std::max<std::size_t>(update.entries.size(), 1);
    for (std::string_view bytes : update.entries) {
      make_ready({});
      while (!bytes.empty()) store(take<Entry>(bytes));
    }
    if (!update.weights.empty()) adopt(update.weights);
  }

  SearchUpdate take_update() override {
    std::string bytes;
    for (const auto& worker : workers_) {
      for (const Entry& entry : worker->take_entries()) append(bytes, entry);
    }
    return {{std::move(bytes)}, workers_[0]->order().weights()};
  }

  std::uint64_t nodes() const override { return sum_of(&Worker::nodes); }

 private:
  /// A search that ends within this much work needs neither other threads nor self-play.
  static constexpr std::uint64_t solo_work = 1 << 14;
  static constexpr std::uint64_t most_slice_work = 1 << 21;
  /// Cheaper results are not sent to other processes: computing them again is as fast.
  static constexpr std::uint64_t work_worth_sending = 64;

  /// The one that is not answered yet, and the counts when it was first asked.
  struct Question {
    std::optional<typename Worker::Address> root;
    std::uint64_t work = 0;
    std::uint64_t moves_played = 0;
    /// Whether its search has turned to the checked variant.
    bool checks = false;
  };

  template <class Item>
  static void append(std::string& bytes, const Item& item) {
    bytes.append(reinterpret_cast<const char*>(&item), sizeof item);
  }
  template <class Item>
  static Item take(std::string_view& bytes) {
    if (bytes.size() < sizeof(Item)) throw std::logic_error("a process sent half of an entry");
    Item item;
    std::memcpy(static_cast<void*>(&item), bytes.data(), sizeof item);
    bytes.remove_prefix(sizeof item);
    return item;
  }

  auto address_of(const Node& node) const { return shared_.table.address(shared_.tree.key(node)); }
  void store(const Entry& entry) {
    shared_.keys += shared_.table.store(entry.address, entry.result, entry.work) ? 1 : 0;
  }

  std::uint64_t sum_of(std::uint64_t (Worker::*count)() const) const {
    std::uint64_t sum = 0;
    for (const auto& worker : workers_) sum += (*worker.*count)();
    return sum;
  }
  std::uint64_t work() const { return sum_of(&Worker::work); }
  std::uint64_t moves_played() const {
    std::uint64_t sum = 0;
    for (const auto& worker : workers_) sum += worker->self_play().moves_played();
    return sum;
  }

  /// Whether the mover succeeds, if that needs no search.
  std::optional<bool> recall(const Node& root) const {
    auto result = shared_.tree.static_result(root);
    if (!result && !is_endgame<T>(root)) result = shared_.table.probe(address_of(to_prove(root)));
    return result ? std::optional(result->succeeds) : std::nullopt;
  }

  bool has_result(const Node& node) const {
    return shared_.table.probe(address_of(node)).has_value();
  }

  /// The variant of a root whose result is an answer.
  Node to_prove(const Node& root) const {
    if constexpr (ChecksKeys<T>) return shared_.tree.with_checks(root, shared_.tree.needs_checks());
    return root;
  }
  /// Checks wait until the proof is known, unless nearly all of the search is proof.
  Node to_search(const Node& root) {
    const bool wastes_little =
        work() - question_.work > 64 * solo_work && workers_[0]->waste() < 0.03;
    question_.checks = question_.checks || wastes_little || has_result(root);
    return question_.checks ? to_prove(root) : root;
  }

  void report(bool our_turn, bool checks, const Budget& budget) const {
    const auto [moves, replies] = workers_[0]->moves_left();
    budget.report(
        fmt::format(
            "{} whether the player to move can {} (moves left: {}; replies to this one: {})",
            checks ? "checking the symmetry in the proof of" : "asking",
            our_turn ? "avoid losing" : "force a win", moves, replies),
        nodes(), 0);
  }

  void make_ready(const Budget& budget) {
    if (shared_.table.should_grow(shared_.keys)) shared_.table.grow(budget);
    shared_.halted = false;
  }

  /// Runs `work` for each worker at once. The first to end halts the others.
  template <class Work>
  void on_all_threads(Work work) {
    parallel_each(workers_.size(), [&](std::uint64_t thread) {
      try {
        work(*workers_[thread]);
      } catch (...) {
        shared_.halted = true;
        throw;
      }
      shared_.halted = true;
    });
  }

  std::optional<bool> search(const Node& root, const Budget& budget) {
    const std::uint64_t work =
        std::min(solo_work + (this->work() - question_.work) / 16, most_slice_work);
    std::atomic<int> succeeds = -1;
    on_all_threads([&](Worker& worker) {
      if (shared_.halted) return;
      if (const auto found = worker.search(root, budget, work)) succeeds = *found ? 1 : 0;
    });
    shared_.last_paths.clear();
    if (succeeds >= 0) return succeeds == 1;
    for (const auto& worker : workers_) {
      std::ranges::copy(worker->last_path(), std::back_inserter(shared_.last_paths));
    }
    return std::nullopt;
  }

  /// The first moves decide the size of all the rest. So the larger the search looks, the more
  /// self-play comes before any move is chosen. Once the search has done more, it is too late.
  bool needs_self_play(const Node& root) {
    constexpr std::uint64_t least_moves = 16'000;
    constexpr double usual_moves = 2e5;
    constexpr double most_moves = 2e7;
    const auto played = static_cast<double>(moves_played() - question_.moves_played);
    const auto searched = static_cast<double>(work() - question_.work) / work_of_a_node;
    const double log_work = workers_[0]->order().guess(root).log_of_likely_work();
    const double enough = std::clamp(std::exp2(0.6 * log_work), usual_moves, most_moves);
    if (question_.checks || searched > played + solo_work) return false;
    // New networks take every search for a small one.
    return moves_played() < least_moves || played < std::min(enough, std::exp2(log_work - 2));
  }

  /// `other_root` is the root with the other aim.
  void self_play(const Node& root, const Node& other_root, const Budget& budget) {
    constexpr std::uint64_t moves_in_a_slice = 4096;
    const bool plays_both =
        tuning.expects_draw && question_.work == 0 && !shared_.tree.static_result(other_root);
    on_all_threads([&](Worker& worker) {
      SelfPlay<T>& own = worker.self_play();
      const std::uint64_t until = own.moves_played() + moves_in_a_slice;
      for (int game = 0; own.moves_played() < until && !shared_.halted && !budget.expired();
           ++game) {
        own.play_game(plays_both && game % 2 == 1 ? other_root : root);
      }
    });
    // What was begun was chosen by networks that knew less.
    shared_.last_paths.clear();
  }

  void average_weights() {
    if (workers_.size() == 1) return;
    std::vector<std::vector<float>> weights;
    weights.reserve(workers_.size());
    for (const auto& worker : workers_) weights.push_back(worker->order().weights());
    adopt(mean_weights(weights));
  }

  void adopt(std::span<const float> weights) {
    for (const auto& worker : workers_) worker->order().adopt(weights);
  }

  typename Worker::Shared shared_;
  std::vector<std::unique_ptr<Worker>> workers_;
  Question question_;
  /// The nodes that one_that_reaches must search, by their penalties and their indices.
  std::vector<std::pair<float, std::size_t>> options_;
};

/// Null if `memory` is too small. The threads' networks and examples take up to a quarter of it.
template <WeakTree T>
std::unique_ptr<WeakSolver> make_weak_solver(T tree, std::uint64_t memory) {
  // An endgame's records and the lists of moves take the rest.
  constexpr std::uint64_t thread_bytes = MoveOrder<T>::most_bytes() + (4 << 20);
  if (memory < 2 * thread_bytes) return nullptr;
  const auto threads =
      static_cast<int>(std::clamp<std::uint64_t>(memory / 4 / thread_bytes, 1, thread_count()));
  return std::make_unique<ParallelWeakSolver<T>>(std::move(tree), memory - threads * thread_bytes,
                                                 threads);
}

}  // namespace solve::search
