#pragma once

#include <memory>

#include "solver/retrograde/dense/ranking.hpp"
#include "solver/retrograde/expander.hpp"

namespace solve {

template <HasRanking G>
using RankingOf = decltype(std::declval<const G&>().ranking(std::declval<const Budget&>()));

template <HasRanking G>
class DenseExpander final : public Expander {
 public:
  DenseExpander(const G& game, const RankingOf<G>& ranking) : game_(game), ranking_(ranking) {}

  void expand(TierId tier, std::span<const std::uint64_t> indices,
              SlotMoves& moves) const override {
    moves.reset(indices.size());
    moves.arcs.clear();
    for (std::size_t i = 0; i < indices.size(); ++i) {
      if (const auto position = ranking_.position_at({tier, indices[i]})) add(i, *position, moves);
      moves.run_ends[i] = moves.arcs.size();
    }
  }

 private:
  void add(std::size_t i, const PositionOf<G>& position, SlotMoves& moves) const {
    if (const auto result = game_.result(position)) {
      moves.endings[i] = Outcome::of(*result, 0);
      return;
    }
    const auto add_arc = [&](typename G::Move /*move*/, const PositionOf<G>& next, Turn turn) {
      const Slot slot = ranking_.locate(next);
      moves.arcs.push_back({slot.index, slot.tier, turn});
    };
    for_each_successor(game_, position, add_arc);
    if (moves.arcs.size() == moves.first_move(i)) throw_no_move();
  }

  const G& game_;
  const RankingOf<G>& ranking_;
};

template <class R>
class RankingSolver final : public TunedSolver {
 public:
  explicit RankingSolver(const R& ranking) : ranking_(ranking) {}

  int note_bytes(TierId tier) const override { return ranking_.note_bytes(tier); }
  bool spreads() const override { return SpreadsTiers<R>; }
  std::uint64_t scratch_bytes(TierId tier, int ranks) const override {
    if constexpr (SpreadsTiers<R>) {
      if (ranks > 1) return ranking_.spread_scratch_bytes(tier, ranks);
    }
    return ranking_.scratch_bytes(tier);
  }
  void solve(const TierWork& work) const override { ranking_.solve_tier(work); }

 private:
  const R& ranking_;
};

/// The positions as the game's own ranking numbers them.
template <HasRanking G>
class DenseSpace final : public Space {
  using R = RankingOf<G>;

 public:
  DenseSpace(const G& game, const Budget& budget)
      : ranking_(game.ranking(budget)), expander_(game, ranking_) {
    if constexpr (SolvesTiers<R>) solver_ = std::make_shared<RankingSolver<R>>(ranking_);
  }

  Storage storage() const override { return Storage::dense; }
  Scope scope() const override { return ranking_.scope(); }
  CellFormat cell_format() const override { return ranking_.cell_format(); }
  int encoding_version() const override { return R::encoding_version; }
  TierId tier_count() const override { return ranking_.tier_count(); }
  std::uint64_t tier_size(TierId tier) const override { return ranking_.tier_size(tier); }
  std::vector<TierId> children(TierId tier) const override { return ranking_.children(tier); }
  std::uint64_t own_bytes() const override { return ranking_.own_bytes(); }
  Shares shares(TierId tier, int ranks) const override {
    return Shares(tier_size(tier), ranks, [&](std::uint64_t index) {
      if constexpr (SpreadsTiers<R>) return ranking_.share_start({tier, index});
      return index;
    });
  }

  std::optional<Slot> locate(const State& state) const override {
    return ranking_.locate(state.as<PositionOf<G>>());
  }
  std::optional<State> position_at(Slot slot) const override {
    const std::optional<PositionOf<G>> position = ranking_.position_at(slot);
    return position ? std::optional(State::of(*position)) : std::nullopt;
  }
  Counts count(TierId tier, SlotRange slots, const std::uint8_t* cells) const override {
    return ranking_.count(tier, slots, cells);
  }

  const Expander& expander() const override { return expander_; }

  const TunedSolver* tuned_solver([[maybe_unused]] TierId tier) const override {
    if constexpr (SolvesTiers<R>) {
      if (ranking_.solves(tier)) return solver_.get();
    }
    return nullptr;
  }

 private:
  R ranking_;
  DenseExpander<G> expander_;

  std::shared_ptr<const TunedSolver> solver_;
};

}  // namespace solve
