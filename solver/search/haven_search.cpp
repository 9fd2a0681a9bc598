#include "solver/search/haven_search.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "solver/base/parallel.hpp"
#include "solver/search/hash_table.hpp"

namespace solve {

std::optional<Haven> find_haven(const AnyGame& game, std::size_t most_traps, const Budget& budget) {
  std::shared_ptr<const Shelter> shelter = game.shelter();
  if (!shelter) return std::nullopt;
  Haven haven(game, std::move(shelter));
  std::vector<Situation> new_traps;
  std::uint64_t examined = 0;
  const Shelter::Visit examine = [&](const Situation& suspect) {
    if (++examined % 1024 == 0) budget.check();
    if (!haven.is_trap(suspect) && !haven.survives_a_ply(suspect)) {
      haven.add_trap(suspect);
      new_traps.push_back(suspect);
    }
    return haven.trap_count() <= most_traps;
  };
  haven.shelter().each_exposed(examine);
  while (!new_traps.empty() && haven.trap_count() <= most_traps) {
    const Situation trap = new_traps.back();
    new_traps.pop_back();
    haven.each_before(trap, examine);
  }
  if (haven.trap_count() > most_traps) return std::nullopt;
  return haven;
}

namespace {

class HavenProver final : public HavenSearch {
 public:
  HavenProver(const AnyGame& game, Haven haven, std::uint64_t memory)
      : game_(game), haven_(std::move(haven)), table_(memory) {}

  const Haven& haven() const override { return haven_; }
  std::uint64_t nodes() const override { return nodes_; }
  std::optional<bool> reaches(const Situation& at, int plies, const Budget& budget) override;
  std::optional<Holding> holding_move(const State& state, int limit, const Budget& budget) override;

 private:
  class Walk;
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
class HavenProver::Walk {
 public:
  /// `called_off` is set by a sibling that has settled the parent of both.
  Walk(HavenProver& search, const Budget& budget, const std::atomic<bool>* called_off = nullptr)
      : search_(search), budget_(budget), called_off_(called_off) {}
  Walk(const Walk&) = delete;
  Walk& operator=(const Walk&) = delete;
  ~Walk() { search_.nodes_ += nodes_; }

  std::optional<bool> run(const Situation& at, int plies) {
    // A walk that waits for its helpers may lend its thread to one, so each needs its own lists.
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
  /// Nearer the horizon, searching is cheaper than a key.
  static constexpr int least_stored_plies = 4;
  /// The replies to a move are shared among the threads once the first has taken this many nodes.
  static constexpr std::uint64_t least_shared_nodes = 2000;

  struct Ply {
    std::vector<Successor> moves;
    /// The opponent's move that last kept us out at this depth.
    AnyMove killer;
  };

  /// Once stopped_ is set, the result means nothing.
  bool reaches(const Situation& at, int plies) {
    if (++nodes_ % 4096 == 0 && (budget_.expired() || (called_off_ != nullptr && *called_off_))) {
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

  bool expand(const Situation& at, int plies) {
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
      if (nodes_ - before >= least_shared_nodes * index && index > 0 && called_off_ == nullptr) {
        return reaches_after_all(at, std::span(moves).subspan(index), plies - 1);
      }
      if (reaches(at.after(moves[index]), plies - 1)) continue;
      killer = moves[index].move;
      return false;
    }
    return true;
  }

  bool reaches_after_all(const Situation& at, std::span<const Successor> replies, int plies) {
    std::atomic<bool> refuted = false;
    std::atomic<bool> unfinished = false;
    parallel_each(replies.size(), [&](std::uint64_t index) {
      if (refuted || unfinished) return;
      const auto reached = Walk(search_, budget_, &refuted).run(at.after(replies[index]), plies);
      if (!reached) unfinished = true;
      if (reached == false) refuted = true;
    });
    nodes_ += least_shared_nodes * replies.size();
    search_.nodes_ -= least_shared_nodes * replies.size();
    stopped_ = stopped_ || (unfinished && !refuted);
    return !refuted;
  }

  HavenProver& search_;
  const Budget& budget_;
  const std::atomic<bool>* called_off_;
  std::vector<Ply> plies_;
  std::uint64_t nodes_ = 0;
  bool stopped_ = false;
};

std::optional<bool> HavenProver::reaches(const Situation& at, int plies, const Budget& budget) {
  // The table cannot grow during a walk, so it grows ahead of need.
  while (table_.should_grow(8 * keys_)) table_.grow();
  return Walk(*this, budget).run(at, std::min(plies, most_plies));
}

std::optional<HavenSearch::Holding> HavenProver::holding_move(const State& state, int limit,
                                                              const Budget& budget) {
  const Situation at{state};
  const bool inside = haven_.contains(at);
  for (int plies = 1; plies <= std::min(limit, most_plies); ++plies) {
    if (inside) {
      game_.successors(state, first_moves_);
    } else {
      approaches(state, plies, first_moves_);
    }
    for (const Successor& move : first_moves_) {
      const Situation next = at.after(move);
      const auto reached = plies == 1 ? haven_.contains(next) : reaches(next, plies - 1, budget);
      if (!reached) return std::nullopt;
      if (*reached) return Holding{move, plies};
    }
  }
  return std::nullopt;
}

}  // namespace

std::unique_ptr<HavenSearch> make_haven_search(const AnyGame& game, Haven haven,
                                               std::uint64_t memory) {
  return std::make_unique<HavenProver>(game, std::move(haven), memory);
}

}  // namespace solve
