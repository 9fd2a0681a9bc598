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
    if (const auto result = shared_.tree.static_result(root)) return result->succeeds == our_turn;
    std::optional<bool> succeeds;
    if (std::exchange(root_, address_of(root)) != address_of(root)) {
      begin_question();
      make_ready(budget);
      succeeds = workers_[0]->search(root, budget, solo_work);
    }
    while (!succeeds && !budget.expired() && !has_given_up()) {
      while (std::ssize(workers_) < std::min(thread_count(), shared_.busy.size())) {
        workers_.push_back(std::make_unique<Worker>(shared_, static_cast<int>(workers_.size())));
      }
      make_ready(budget);
      if (needs_self_play(root)) {
        self_play(root, shared_.tree.root(state, our_turn), budget);
        budget.report("learning the move order by self-play", nodes(), 0);
      } else {
        succeeds = search(root, budget);
        const auto [moves, replies] = workers_[0]->moves_left();
        budget.report(fmt::format("asking whether the player to move can {} (moves left: {}; "
                                  "replies to this one: {})",
                                  our_turn ? "avoid losing" : "force a win", moves, replies),
                      nodes(), 0);
      }
      average_weights();
    }
    if (!succeeds) return std::nullopt;
    root_.reset();
    return succeeds == our_turn;
  }

  bool has_given_up() const override { return shared_.met_long_line; }

  bool was_inside(const State& state, bool our_turn) const override {
    const Node node = shared_.tree.root(state, !our_turn);
    return !shared_.tree.static_result(node) &&
           std::ranges::count(shared_.last_paths, address_of(node)) > 0;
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

  // A process sends its WorkCounts, and then its entries, as the bytes that they have in memory.
  void receive(const SearchUpdate& update) override {
    // The more threads send, the fewer entries each does, so that a round's total stays level.
    shared_.least_sent_work =
        work_worth_sending * thread_count() * std::max<std::size_t>(update.entries.size(), 1);
    for (std::string_view bytes : update.entries) {
      others_work_ += take<WorkCounts>(bytes);
      make_ready({});
      while (!bytes.empty()) store(take<Entry>(bytes));
    }
    if (!update.weights.empty()) adopt(update.weights);
  }

  SearchUpdate take_update() override {
    const WorkCounts own = own_work();
    std::string bytes;
    append(bytes, WorkCounts{own.all - sent_work_.all, own.self_play - sent_work_.self_play});
    sent_work_ = own;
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
  static constexpr double most_first_self_play_work = 1e9;

  struct WorkCounts {
    WorkCounts& operator+=(const WorkCounts& more) {
      all += more.all;
      self_play += more.self_play;
      return *this;
    }

    /// Of searches, those that end games of self-play included.
    std::uint64_t all = 0;
    std::uint64_t self_play = 0;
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
  WorkCounts own_work() const { return {sum_of(&Worker::work), sum_of(&Worker::self_play_work)}; }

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
    const std::uint64_t work = slice_work();
    std::atomic<int> succeeds = -1;
    on_all_threads([&](Worker& worker) {
      if (shared_.halted) return;
      if (const auto found = worker.search(root, budget, work)) succeeds = *found ? 1 : 0;
    });
    shared_.last_paths.clear();
    shared_.lead_to_switch = INFINITY;
    if (succeeds >= 0) return succeeds == 1;
    for (const auto& worker : workers_) {
      std::ranges::copy(worker->last_path(), std::back_inserter(shared_.last_paths));
    }
    return std::nullopt;
  }

  void begin_question() {
    self_play_until_ = 0;
    phase_work_ = solo_work;
    phase_end_ = own_work().all + phase_work_;
  }

  /// The first moves decide the size of all the rest. So the larger the search looks, the more
  /// self-play comes before any move is chosen.
  bool needs_self_play(const Node& root) requires KnowsHeight<T> {
    const int height = shared_.tree.height(root);
    if (height <= tuning.early_height) return false;
    const WorkCounts done = own_work() += others_work_;
    const auto played = static_cast<double>(done.self_play);
    const double first = std::clamp(workers_[0]->expected_work(root) * tuning.self_play.share,
                                    std::exp2(height * 0.75), most_first_self_play_work);
    has_begun_ = has_begun_ || (played >= first && first > most_slice_work);
    return (!has_begun_ && played < first) ||
           played < static_cast<double>(done.all) * tuning.self_play.share;
  }

  /// With no idea of its size, the search goes in phases, each three times as long as the last.
  /// Each starts with self-play, whose share follows the work that poor guesses wasted in the last.
  bool needs_self_play(const Node& /*root*/) {
    const WorkCounts done = own_work();
    if (done.all >= phase_end_) {
      need_ = (need_ + std::clamp(10 * workers_[0]->take_waste(), 0.2, 1.0)) / 2;
      // What self-play now learns may overrule the moves that the last phase chose.
      shared_.lead_to_switch = 0.3F;
      phase_work_ *= 3;
      phase_end_ = done.all + phase_work_;
      // A small network learns ever less from more games.
      const double share =
          need_ * tuning.self_play.share / std::sqrt(1 + static_cast<double>(done.self_play) / 1e7);
      self_play_until_ =
          done.self_play + static_cast<std::uint64_t>(share * static_cast<double>(phase_work_));
    }
    return done.self_play < self_play_until_;
  }

  std::uint64_t slice_work() const {
    return KnowsHeight<T> ? most_slice_work : std::min(phase_work_ / 8, most_slice_work);
  }

  /// `other_root` is the root with the other aim.
  void self_play(const Node& root, const Node& other_root, const Budget& budget) {
    const bool plays_both =
        tuning.self_play.expects_draw && !has_begun_ && !shared_.tree.static_result(other_root);
    const std::uint64_t work = slice_work() / 8;
    on_all_threads([&](Worker& worker) {
      const std::uint64_t until = worker.self_play_work() + work;
      for (int game = 0; worker.self_play_work() < until && !shared_.halted && !budget.expired();
           ++game) {
        worker.self_play(plays_both && game % 2 == 1 ? other_root : root, budget);
      }
      worker.order().copy_early_network();
    });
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
  /// What other processes have done, and how much of this one's work they know of.
  WorkCounts others_work_;
  WorkCounts sent_work_;
  /// Of the question that is not answered yet.
  std::optional<typename Worker::Address> root_;
  /// The work of the present phase's search, and the counts of work at which its two parts end.
  std::uint64_t phase_work_ = 0;
  std::uint64_t self_play_until_ = 0;
  std::uint64_t phase_end_ = 0;
  /// The part of its greatest share that self-play gets.
  double need_ = 1;
  /// Whether the self-play that comes before the search is over.
  bool has_begun_ = false;
};

/// Null if `memory` is too small. The threads' networks and examples take up to a quarter of it.
template <WeakTree T>
std::unique_ptr<WeakSolver> make_weak_solver(T tree, std::uint64_t memory) {
  const std::uint64_t thread_bytes = T::tuning.thread_bytes;
  if (memory < 2 * thread_bytes) return nullptr;
  const auto threads =
      static_cast<int>(std::clamp<std::uint64_t>(memory / 4 / thread_bytes, 1, thread_count()));
  return std::make_unique<ParallelWeakSolver<T>>(std::move(tree), memory - threads * thread_bytes,
                                                 threads);
}

}  // namespace solve::search
