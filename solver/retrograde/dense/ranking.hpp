// The optional hooks for dense storage, in which a game numbers its own positions.
#pragma once

#include <concepts>
#include <optional>
#include <vector>

#include "solver/game.hpp"
#include "solver/retrograde/tier_solver.hpp"

namespace solve {

/// The methods mean what those of Space do.
template <class R, class Position>
concept Ranking = requires(const R& ranking, const Position& position, TierId tier, Slot slot,
                           SlotRange slots, const std::uint8_t* cells) {
  // Stored in table files. Raise it when any slot's meaning changes.
  { R::encoding_version } -> std::convertible_to<int>;
  { ranking.scope() } -> std::same_as<Scope>;
  { ranking.cell_format() } -> std::same_as<CellFormat>;
  { ranking.own_bytes() } -> std::same_as<std::uint64_t>;
  { ranking.tier_count() } -> std::same_as<TierId>;
  { ranking.tier_size(tier) } -> std::same_as<std::uint64_t>;
  { ranking.children(tier) } -> std::same_as<std::vector<TierId>>;
  // Defined for every position that the game can parse, and locate(position_at(s)) is s.
  { ranking.locate(position) } -> std::same_as<Slot>;
  { ranking.position_at(slot) } -> std::same_as<std::optional<Position>>;
  { ranking.count(tier, slots, cells) } -> std::same_as<Counts>;
};

/// Building a ranking may take a while, so a game first says cheaply what the solve would need.
/// The game outlives its ranking.
template <class G>
concept HasRanking = requires(const G& game, const Budget& budget) {
  { game.dense_estimate() } -> std::same_as<SizeEstimate>;
  { game.ranking(budget) } -> Ranking<PositionOf<G>>;
};

/// A ranking's own way to solve a tier, which must give the cells that the plain solver gives.
/// The engine uses the plain solver for the tiers where `solves` is false.
template <class R>
concept SolvesTiers = requires(const R& ranking, TierId tier, const TierWork& work) {
  { ranking.solves(tier) } -> std::same_as<bool>;
  { ranking.note_bytes(tier) } -> std::same_as<int>;
  { ranking.scratch_bytes(tier) } -> std::same_as<std::uint64_t>;
  ranking.solve_tier(work);
};

/// For a ranking whose own solver can work on shares, so that ranks can spread a large tier.
template <class R>
concept SpreadsTiers = requires(const R& ranking, Slot slot, int ranks) {
  // The last index, up to the slot's own, at which a share may start.
  { ranking.share_start(slot) } -> std::same_as<std::uint64_t>;
  { ranking.spread_scratch_bytes(slot.tier, ranks) } -> std::same_as<std::uint64_t>;
};

}  // namespace solve
