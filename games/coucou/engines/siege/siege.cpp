#include "games/coucou/engines/siege/siege.hpp"

#include <algorithm>
#include <cmath>

#include "games/coucou/engines/siege/sapper.hpp"
#include "solver/base/parallel.hpp"
#include "solver/store/bytes.hpp"

namespace solve::coucou {
namespace siege {
namespace {

/// A search that ends within this much work wakes no other thread, and is not rehearsed.
constexpr std::uint64_t solo_work = 1 << 14;
/// Threads work apart for so long, and then pool what they have learned.
constexpr std::uint64_t stint_work = 1 << 21;
/// Smaller findings are about as quickly made again as sent and stored.
constexpr std::uint64_t work_worth_a_dispatch = 64;
constexpr std::uint64_t work_for_each_rehearsed = 12;
constexpr double most_first_rehearsal_work = 1e9;

struct Toil {
  Toil& operator+=(const Toil& more) {
    work += more.work;
    rehearsal_work += more.rehearsal_work;
    return *this;
  }

  std::uint64_t work = 0;
  std::uint64_t rehearsal_work = 0;
};

class CoucouSiege final : public search::WeakSolver {
 public:
  CoucouSiege(const Coucou& game, std::uint64_t table_bytes, int most_threads)
      : camp_(game.pyramid(), game.readings(), table_bytes, most_threads) {
    sappers_.push_back(std::make_unique<Sapper>(camp_, 0));
  }

  std::optional<bool> holds(const State& state, bool our_turn, const Budget& budget) override {
    const Node root = node_of(state, our_turn);
    make_ready(budget);
    std::optional<Side> winner = sappers_[0]->search(root, budget, solo_work);
    while (!winner && !budget.expired()) {
      while (std::ssize(sappers_) < std::min(thread_count(), camp_.busy.size())) {
        sappers_.push_back(std::make_unique<Sapper>(camp_, static_cast<int>(sappers_.size())));
      }
      make_ready(budget);
      if (needs_rehearsal(root)) {
        rehearse(root, budget);
      } else {
        winner = search_together(root, budget);
      }
      pool_lessons();
      budget.report("asking whether a side can avoid losing", nodes(), 0);
    }
    return winner ? std::optional(winner == Side::defender) : std::nullopt;
  }

  bool was_inside(const State& state, bool our_turn) const override {
    return std::ranges::count(camp_.trail, camp_.findings.address(node_of(state, our_turn))) > 0;
  }

  void take_as_proved(const State& state, bool our_turn, bool holds) override {
    const Node node = node_of(state, our_turn);
    if (camp_.ground.evident(node)) return;
    make_ready({});
    camp_.findings.store(camp_.findings.address(node), {holds ? Side::defender : Side::attacker, 0},
                         UINT64_MAX);
    ++camp_.keys;
  }

  void learn(const Lessons& lessons) override {
    // The more threads send, the fewer findings each does, so that a round's total stays level.
    camp_.least_dispatched_work =
        work_worth_a_dispatch * thread_count() * std::max<std::size_t>(lessons.findings.size(), 1);
    for (const std::string& findings : lessons.findings) {
      ByteReader reader(findings);
      allies_ += reader.number<Toil>();
      make_ready({});
      while (!reader.at_end()) {
        const auto [address, finding, work] = reader.number<Dispatch>();
        camp_.keys += camp_.findings.store(address, finding, work) ? 1 : 0;
      }
    }
    if (!lessons.weights.empty()) adopt(lessons.weights);
  }

  Lessons give_lessons() override {
    const Toil own = own_toil();
    std::string findings;
    put_number(findings, Toil{own.work - told_.work, own.rehearsal_work - told_.rehearsal_work});
    told_ = own;
    for (const auto& sapper : sappers_) {
      for (const Dispatch& dispatch : sapper->take_dispatches()) put_number(findings, dispatch);
    }
    return {{std::move(findings)}, sappers_[0]->adviser().weights()};
  }

  std::uint64_t nodes() const override { return sum_of(&Sapper::nodes); }

 private:
  Node node_of(const State& state, bool our_turn) const {
    return camp_.ground.node(state.as<Position>().stand<Bits>(),
                             our_turn ? Side::defender : Side::attacker);
  }

  std::uint64_t sum_of(std::uint64_t (Sapper::*count)() const) const {
    std::uint64_t sum = 0;
    for (const auto& sapper : sappers_) sum += (*sapper.*count)();
    return sum;
  }

  Toil own_toil() const { return {sum_of(&Sapper::work), sum_of(&Sapper::rehearsal_work)}; }

  void make_ready(const Budget& budget) {
    if (camp_.findings.should_grow(camp_.keys)) camp_.findings.grow(budget);
    camp_.halted = false;
  }

  /// Runs `work` for each sapper at once. The first to end halts the others.
  template <class Work>
  void on_all_threads(Work work) {
    parallel_each(sappers_.size(), [&](std::uint64_t thread) {
      try {
        work(*sappers_[thread]);
      } catch (...) {
        camp_.halted = true;
        throw;
      }
      camp_.halted = true;
    });
  }

  std::optional<Side> search_together(const Node& root, const Budget& budget) {
    std::atomic<int> winner = -1;
    on_all_threads([&](Sapper& sapper) {
      if (camp_.halted) return;
      const std::optional<Side> found = sapper.search(root, budget, stint_work);
      if (found) winner = static_cast<int>(*found);
    });
    camp_.trail.clear();
    if (winner >= 0) return static_cast<Side>(winner.load());
    for (const auto& sapper : sappers_) {
      camp_.trail.insert(camp_.trail.end(), sapper->trail().begin(), sapper->trail().end());
    }
    return std::nullopt;
  }

  /// The first moves decide the size of all the rest, so the larger the search looks, the longer
  /// it is rehearsed before any move is chosen.
  bool needs_rehearsal(const Node& root) {
    if (root.empty <= Adviser::early_cells) return false;
    const double first = std::clamp(sappers_[0]->expected_work(root) / work_for_each_rehearsed,
                                    std::exp2(root.empty * 0.75), most_first_rehearsal_work);
    const auto [work, done] = own_toil() += allies_;
    has_begun_ = has_begun_ || (static_cast<double>(done) >= first && first > stint_work);
    return (!has_begun_ && static_cast<double>(done) < first) ||
           done < work / work_for_each_rehearsed;
  }

  void rehearse(const Node& root, const Budget& budget) {
    on_all_threads([&](Sapper& sapper) {
      const std::uint64_t until = sapper.rehearsal_work() + stint_work / 8;
      for (Node start = root;
           sapper.rehearsal_work() < until && !camp_.halted && !budget.expired();) {
        sapper.rehearse(start, budget);
        // The same question is likely to follow for the other side.
        if (!has_begun_) start.mover = other(start.mover);
      }
    });
  }

  void pool_lessons() {
    if (sappers_.size() == 1) return;
    std::vector<std::vector<float>> weights;
    weights.reserve(sappers_.size());
    for (const auto& sapper : sappers_) weights.push_back(sapper->adviser().weights());
    adopt(mean_weights(weights));
  }

  void adopt(std::span<const float> weights) {
    for (const auto& sapper : sappers_) sapper->adviser().adopt(weights);
  }

  Camp camp_;
  std::vector<std::unique_ptr<Sapper>> sappers_;
  /// What other processes have done, and how much of its own work they know of.
  Toil allies_;
  Toil told_;
  /// Whether the first rehearsals are over.
  bool has_begun_ = false;
};

}  // namespace
}  // namespace siege

bool can_be_besieged(const Coucou& game) {
  return game.pyramid().cell_count() <= siege::StockSets::most_cells &&
         game.readings().capture == CaptureRule::remove &&
         game.readings().exhausted == ExhaustedRule::pass;
}

std::unique_ptr<search::WeakSolver> make_siege(const Coucou& game, std::uint64_t table_bytes,
                                               int most_threads) {
  return std::make_unique<siege::CoucouSiege>(game, table_bytes, most_threads);
}

}  // namespace solve::coucou
