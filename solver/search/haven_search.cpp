#include "solver/search/haven_search.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <utility>

#include "solver/base/parallel.hpp"
#include "solver/search/hash_table.hpp"

namespace solve {

std::optional<Haven> find_haven(const AnyGame& game, std::size_t most_traps, const Budget& budget) {
  std::shared_ptr<const Shelter> shelter = game.shelter();
  if (!shelter) return std::nullopt;
  Haven haven(game, std::move(shelter));
  std::vector<AndOrNode> new_traps;
  std::uint64_t examined = 0;
  const Shelter::Visit examine = [&](const AndOrNode& suspect) {
    if (++examined % 1024 == 0) budget.check();
    if (!haven.is_trap(suspect) && !haven.survives_a_ply(suspect)) {
      haven.add_trap(suspect);
      new_traps.push_back(suspect);
    }
    return haven.trap_count() <= most_traps;
  };
  haven.shelter().each_exposed(examine);
  while (!new_traps.empty() && haven.trap_count() <= most_traps) {
    const AndOrNode trap = new_traps.back();
    new_traps.pop_back();
    haven.each_before(trap, examine);
  }
  if (haven.trap_count() > most_traps) return std::nullopt;
  return haven;
}

namespace {

class DepthFirstHavenSearch final : public HavenSearch {
 public:
  DepthFirstHavenSearch(const AnyGame& game, Haven haven, std::uint64_t memory)
      : game_(game), haven_(std::move(haven)), table_(memory) {}

  const Haven& haven() const override { return haven_; }
  std::uint64_t nodes() const override { return nodes_; }
  std::optional<bool> reaches(const AndOrNode& at, int plies, const Budget& budget) override;
  std::optional<Holding> holding_move(const State& state, int limit, const Budget& budget) override;

 private:
  class Worker;
  /// A position's words, then whose turn it is.
  using Table = search::HashTable<sizeof(State) / 8 + 1>;

  void approaches(const State& state, int plies, std::vector<Successor>& out) const {
    if (!haven_.shelter().approaches(state, plies, out)) game_.successors(state, out);
  }

  const AnyGame& game_;
  Haven haven_;
  Table table_;
  std::vector<Successor> first_moves_;
  std::atomic<std::uint64_t> nodes_ = 0;
  std::atomic<std::uint64_t> keys_ = 0;
};

/// One thread's depth-first search.
class DepthFirstHavenSearch::Worker {
 public:
  /// `cancelled` is set by a sibling that has settled the parent of both.
  Worker(DepthFirstHavenSearch& search, const Budget& budget,
         const std::atomic<bool>* cancelled = nullptr)
      : search_(search), budget_(budget), cancelled_(cancelled) {}
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() { search_.nodes_ += nodes_; }

  std::optional<bool> run(const AndOrNode& at, int plies) {
    // A worker that waits for its helpers may lend its thread to one, so each needs its own lists.
    thread_local std::vector<std::vector<Ply>> spare;
    if (!spare.empty()) {
      plies_ = std::move(spare.back());
      spare.pop_back();
    }
    plies_.resize(most_plies + 1);
    const bool reached = reaches(at, plies);
    spare.push_back(std::move(plies_));
    return stopped_ ? std::nullopt : std::optional(reached);
  }

 private:
  /// Nearer the horizon, a search costs less than a look-up in the table.
  static constexpr int least_stored_plies = 4;
  /// The replies to a move are shared among the threads once the first has taken this many nodes.
  static constexpr std::uint64_t least_shared_nodes = 2000;

  struct Ply {
    std::vector<Successor> moves;
    /// The opponent's move that last kept us out at this depth.
    AnyMove killer;
  };

  /// The result is meaningless once stopped_ is set.
  bool reaches(const AndOrNode& at, int plies) {
    if (++nodes_ % 4096 == 0 && (budget_.expired() || (cancelled_ != nullptr && *cancelled_))) {
      stopped_ = true;
    }
    if (search_.haven_.contains(at)) return true;
    if (plies == 0 || stopped_ || search_.game_.result(at.state)) return false;
    if (plies < least_stored_plies) return expand(at, plies);

    // The table's scores count a haven as a win.
    Table::Key key{};
    std::ranges::copy(search_.game_.least_image(at.state).words, key.begin());
    key.back() = at.our_turn ? 1 : 0;
    const std::uint64_t hash = Table::hash(key);
    const search::Score target = search::win_in(plies);
    const search::Bounds known = search_.table_.probe(key, hash);
    if (known.settle(target)) return known.lower >= target;

    const std::uint64_t before = nodes_;
    const bool reached = expand(at, plies);
    const auto proved =
        reached ? search::Bounds{target, search::won} : search::Bounds{-search::won, target - 1};
    if (!stopped_ && search_.table_.store(key, hash, proved, nodes_ - before)) ++search_.keys_;
    return reached;
  }

  bool expand(const AndOrNode& at, int plies) {
    auto& [moves, killer] = plies_[plies];
    if (at.our_turn) {
      search_.approaches(at.state, plies, moves);
      return std::ranges::any_of(
          moves, [&](const Successor& move) { return reaches(at.after(move), plies - 1); });
    }
    search_.game_.successors(at.state, moves);
    const auto likeliest = std::ranges::find(moves, killer, &Successor::move);
    if (likeliest != moves.end()) std::swap(moves.front(), *likeliest);
    const std::uint64_t before = nodes_;
    for (std::size_t index = 0; index < moves.size(); ++index) {
      if (nodes_ - before >= least_shared_nodes * index && index > 0 && cancelled_ == nullptr) {
        return reaches_after_all(at, std::span(moves).subspan(index), plies - 1);
      }
      if (reaches(at.after(moves[index]), plies - 1)) continue;
      killer = moves[index].move;
      return false;
    }
    return true;
  }

  bool reaches_after_all(const AndOrNode& at, std::span<const Successor> replies, int plies) {
    std::atomic<bool> refuted = false;
    std::atomic<bool> unfinished = false;
    parallel_each(replies.size(), [&](std::uint64_t index) {
      if (refuted || unfinished) return;
      const auto reached = Worker(search_, budget_, &refuted).run(at.after(replies[index]), plies);
      if (!reached) unfinished = true;
      if (reached == false) refuted = true;
    });
    nodes_ += least_shared_nodes * replies.size();
    search_.nodes_ -= least_shared_nodes * replies.size();
    stopped_ = stopped_ || (unfinished && !refuted);
    return !refuted;
  }

  DepthFirstHavenSearch& search_;
  const Budget& budget_;
  const std::atomic<bool>* cancelled_;
  std::vector<Ply> plies_;
  std::uint64_t nodes_ = 0;
  bool stopped_ = false;
};

std::optional<bool> DepthFirstHavenSearch::reaches(const AndOrNode& at, int plies,
                                                   const Budget& budget) {
  // The table cannot grow during a search, so it grows ahead of need.
  while (table_.should_grow(8 * keys_)) table_.grow();
  return Worker(*this, budget).run(at, std::min(plies, most_plies));
}

std::optional<HavenSearch::Holding> DepthFirstHavenSearch::holding_move(const State& state,
                                                                        int limit,
                                                                        const Budget& budget) {
  const AndOrNode at{state};
  const bool inside = haven_.contains(at);
  for (int plies = 1; plies <= std::min(limit, most_plies); ++plies) {
    if (inside) {
      game_.successors(state, first_moves_);
    } else {
      approaches(state, plies, first_moves_);
    }
    for (const Successor& move : first_moves_) {
      const AndOrNode next = at.after(move);
      const auto reached = plies == 1 ? haven_.contains(next) : reaches(next, plies - 1, budget);
      if (!reached) return std::nullopt;
      if (*reached) return Holding{move, plies};
    }
  }
  return std::nullopt;
}

/// A shelter with more traps would take too long to map. Ludicitude's real board has up to 340,485.
constexpr std::size_t most_haven_traps = 500'000;
constexpr std::uint64_t most_haven_bytes = std::uint64_t{256} << 20;
/// The two searches take turns, and each turn is twice as long as the last. Their tables let them
/// pick up where they stopped, so the clock decides only which of them answers.
constexpr double first_turn_seconds = 0.0005;
/// Havens get this many times the time of the search for wins.
constexpr double haven_share = 6;

class HavenOracle final : public Oracle {
 public:
  HavenOracle(const AnyGame& game, std::unique_ptr<Oracle> searcher, std::uint64_t haven_memory)
      : game_(game), searcher_(std::move(searcher)), haven_memory_(haven_memory) {}

  Verdict evaluate(const State& state, const Question& question, const Budget& budget) override {
    const Verdict verdict = race(state, question.depth, {true, true}, budget);
    if (verdict.value().value_or(Value::draw) == Value::draw) return verdict;
    const Verdict exact = searcher_->evaluate(state, question, budget);
    return exact.value() ? exact : verdict;
  }

  std::optional<bool> is_at_most(const State& state, Outcome bound, const Budget& budget) override {
    // A bound with a horizon is sure to be settled without havens.
    if (!bound.exists() || (!bound.is_draw() && bound.distance() <= search::max_horizon)) {
      return searcher_->is_at_most(state, bound, budget);
    }
    const Verdict verdict = race(state, {}, {bound.is_loss(), !bound.is_loss()}, budget);
    if (verdict.at_least > bound.value()) return false;
    if (verdict.at_most < bound.value() || (bound.is_draw() && verdict.at_most == Value::draw)) {
      return true;
    }
    return searcher_->is_at_most(state, bound, budget);
  }

  HavenSearch* haven_search(const Budget& budget) override {
    if (is_mapped_) return havens_.get();
    try {
      // Half of the memory is for the traps, whose set and whose list both grow by doubling.
      const std::size_t room = haven_memory_ / (7 * sizeof(AndOrNode));
      if (auto haven = find_haven(game_, std::min(most_haven_traps, room), budget)) {
        havens_ = make_haven_search(game_, std::move(*haven), haven_memory_ / 2);
      }
    } catch (const Stopped&) {
      return nullptr;
    }
    is_mapped_ = true;
    return havens_.get();
  }

  std::uint64_t nodes() const override {
    return searcher_->nodes() + (havens_ ? havens_->nodes() : 0);
  }
  void change_subject() override { searcher_->change_subject(); }
  void forget() override { searcher_->forget(); }

 private:
  /// Something about the player to move, then the same about the other.
  template <class Item>
  using BySide = std::array<Item, 2>;

  /// Searches for a win and for havens by turns, until the value is known or the `wanted` sides are
  /// proved to hold.
  Verdict race(const State& state, std::optional<int> depth, BySide<bool> wanted,
               const Budget& budget) {
    const Question question{.value_only = true, .depth = depth};
    const int limit = std::min(depth.value_or(HavenSearch::most_plies), HavenSearch::most_plies);
    // Mapping the haven is not worth it for a position that is won at a glance.
    Verdict verdict = searcher_->evaluate(state, question, budget.within(is_mapped_ ? 0 : 0.002));
    BySide<int> next_plies{};
    BySide<bool> holds{};
    const auto is_open = [&](int side) {
      return wanted[side] && !holds[side] && next_plies[side] <= limit;
    };
    for (double seconds = first_turn_seconds; !verdict.value() && !budget.expired(); seconds *= 2) {
      HavenSearch* search = haven_search(budget);
      const Budget turn = budget.within(haven_share * seconds);
      while (search != nullptr && (is_open(0) || is_open(1))) {
        const int side = is_open(0) && (!is_open(1) || next_plies[0] <= next_plies[1]) ? 0 : 1;
        const auto reached = search->reaches({state, side == 0}, next_plies[side], turn);
        if (!reached) break;
        holds[side] = *reached;
        ++next_plies[side];
      }
      if (holds == wanted) break;
      const bool is_last = search == nullptr || !(is_open(0) || is_open(1));
      verdict = searcher_->evaluate(state, question, is_last ? budget : budget.within(seconds));
      if (is_last) break;
    }
    if (holds[0]) verdict.at_least = std::max(verdict.at_least, Value::draw);
    if (holds[1]) verdict.at_most = std::min(verdict.at_most, Value::draw);
    return verdict.value() == Value::draw ? Verdict::of(Value::draw) : verdict;
  }

  const AnyGame& game_;
  std::unique_ptr<Oracle> searcher_;
  std::uint64_t haven_memory_;
  bool is_mapped_ = false;
  std::unique_ptr<HavenSearch> havens_;
};

}  // namespace

std::unique_ptr<HavenSearch> make_haven_search(const AnyGame& game, Haven haven,
                                               std::uint64_t memory) {
  return std::make_unique<DepthFirstHavenSearch>(game, std::move(haven), memory);
}

std::unique_ptr<Oracle> with_havens(
    const AnyGame& game, std::uint64_t memory,
    const std::function<std::unique_ptr<Oracle>(std::uint64_t memory)>& make) {
  if (!game.shelter()) return make(memory);
  const std::uint64_t for_havens = std::min(memory / 2, most_haven_bytes);
  return std::make_unique<HavenOracle>(game, make(memory - for_havens), for_havens);
}

}  // namespace solve
