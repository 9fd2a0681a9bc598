#include "games/ludicitude/engines/ranking.hpp"

#include <cmath>
#include <mutex>

#include "games/ludicitude/engines/game.hpp"
#include "solver/base/parallel.hpp"

namespace solve::ludicitude {
namespace {

constexpr int unseated_slots = 2;

int lanes_of(const Ludicitude& game) { return game.has_tokens() ? lanes::lane_count : 1; }

// Blue's seatings number standing blocks times lying blocks, which is at most blocks^2 / 4.
int setup_slots(int blocks) { return unseated_slots + blocks * blocks / 4; }

// Symmetric layouts have fewer than eight images, so the classes are a little over an eighth of
// all.
double estimated_classes(Cells cells, int blocks) {
  const double layouts = count_layouts(cells, blocks);
  return layouts / symmetries + std::sqrt(layouts);
}

double solver_bytes(const Ludicitude& game, double layouts) {
  const double nodes = layouts * Seatings::node_count(game.blocks());
  // The plain solver stores the moves.
  if (!game.has_tokens()) return nodes * (16 + 24 * game.blocks());
  return nodes * lanes::scratch_bytes_per_node + lane_graph_bytes(game, layouts);
}

int nth_bit(Cells cells, int skipped) {
  for (; skipped > 0; --skipped) cells &= cells - 1;
  return lowest_bit(cells);
}

// In runs whose sums fit a byte, which compilers turn into vector code.
Counts count_cells(std::span<const std::uint8_t> cells) {
  constexpr std::size_t run = 224;
  Counts counts;
  for (std::size_t first = 0; first < cells.size(); first += run) {
    std::uint8_t wins = 0;
    std::uint8_t draws = 0;
    std::uint8_t used = 0;
    for (const std::uint8_t cell : cells.subspan(first, std::min(run, cells.size() - first))) {
      wins += cell > narrow_draw ? 1 : 0;
      draws += cell == narrow_draw ? 1 : 0;
      used += cell != 0 ? 1 : 0;
    }
    counts += {.win = wins, .loss = std::uint64_t{used} - wins - draws, .draw = draws};
  }
  return counts;
}

}  // namespace

double TunedLudicitude::estimated_keys(const Position& position) const {
  const int tokens = count_bits(position.tokens[blue]) + count_bits(position.tokens[yellow]);
  // Tokens break the symmetry that full sets have, so their subsets have more classes.
  const double token_states = std::min(lanes_of(*this), symmetries << tokens);
  return 2 * estimated_classes(playing_cells(), blocks()) * Seatings::node_count(blocks()) *
         token_states;
}

SizeEstimate TunedLudicitude::dense_estimate() const {
  const double layouts = estimated_classes(playing_cells(), blocks());
  const double setups = 2 * estimated_classes(setup_cells(), blocks());
  const double slots =
      layouts * Seatings::node_count(blocks()) * lanes_of(*this) + setups * setup_slots(blocks());
  return {.slots = slots,
          .bytes = slots + solver_bytes(*this, layouts) + (layouts + setups) * sizeof(Layout),
          .possible = blocks() <= Seatings::max_blocks && layouts < 0x1p32,
          // Nearly all of it is one tier.
          .least_bytes = slots};
}

Ranking TunedLudicitude::ranking(const Budget& budget) const {
  const double list_bytes = 2 * estimated_classes(playing_cells(), blocks()) * sizeof(Layout);
  if (!dense_estimate().possible || list_bytes > static_cast<double>(budget.memory)) {
    throw ResourceError("these rules have too many layouts to list in the memory allowed");
  }
  return {*this, budget};
}

Ranking::Ranking(const Ludicitude& game, const Budget& budget)
    : game_(game),
      seatings_(game.blocks()),
      play_(LayoutList::in_play(game, budget)),
      setup_(LayoutList::in_setup(game, budget)) {}

std::vector<TierId> Ranking::children(TierId tier) {
  if (tier == play_tier) return {};
  return {play_tier};
}

std::uint64_t Ranking::layout_slots(TierId tier) const {
  return tier == play_tier ? seatings_.nodes() * lanes_of(game_) : setup_slots(game_.blocks());
}

Slot Ranking::locate(const Position& position) const {
  const int symmetry = game_.board().canonical(position.layout).symmetry;
  const Position image = game_.transform(position, symmetry);
  const Layout& layout = image.layout;
  const TierId tier = image.in_setup() ? setup_tier : play_tier;
  const std::uint64_t first = layouts(tier).index_of(layout) * layout_slots(tier);

  if (tier == setup_tier) {
    if (!image.pawns[blue][0].exists()) return {tier, first + image.mover};
    const auto pawn_among = [&](Cells anchors) {
      return count_bits(anchors & ((anchors & image.pawn_anchors(blue)) - 1));
    };
    const int seating = pawn_among(layout.anchors[standing]) * count_bits(layout.lying_anchors()) +
                        pawn_among(layout.lying_anchors());
    return {tier, first + unseated_slots + seating};
  }

  const auto set_of = [&](Block block) {
    return block.exists() ? bit<BlockSet>(layout.index_of(block)) : 0;
  };
  const auto seats = [&](Side side) {
    return set_of(image.pawns[side][0]) | set_of(image.pawns[side][1]);
  };
  const Side opponent = other(image.mover);
  const std::uint64_t node =
      seatings_.node_of({seats(image.mover), seats(opponent)}, set_of(image.barred));
  return {tier, first + node * lanes_of(game_) +
                    lanes::lane_of(image.tokens[image.mover], image.tokens[opponent])};
}

std::optional<Position> Ranking::position_at(Slot slot) const {
  const Layout& layout = layouts(slot.tier)[slot.index / layout_slots(slot.tier)];
  const int offset = static_cast<int>(slot.index % layout_slots(slot.tier));
  if (slot.tier == setup_tier) return setup_at(layout, offset);
  Position position = seatings_.position_at(layout, offset / lanes_of(game_));
  const int lane = offset % lanes_of(game_);
  position.tokens[blue] = lane % lanes::states;
  position.tokens[yellow] = lane / lanes::states;
  if (game_.has_tokens() && position.tokens[blue] == 0) return std::nullopt;
  return position;
}

std::optional<Position> Ranking::setup_at(const Layout& layout, int offset) const {
  Position position = game_.start();
  position.layout = layout;
  const bool is_full = layout.count() == game_.blocks();
  if (offset < unseated_slots) {
    position.mover = static_cast<Side>(offset);
    const bool is_due = offset == layout.count() % 2 || (is_full && position.mover == blue);
    return is_due ? std::optional(position) : std::nullopt;
  }
  const int seating = offset - unseated_slots;
  const int lying = count_bits(layout.lying_anchors());
  if (!is_full || seating >= lying * (game_.blocks() - lying)) return std::nullopt;
  position.pawns[blue] =
      in_order(layout.block_at(nth_bit(layout.anchors[standing], seating / lying)),
               layout.block_at(nth_bit(layout.lying_anchors(), seating % lying)));
  position.mover = yellow;
  return position;
}

Counts Ranking::count(TierId tier, SlotRange slots, const std::uint8_t* cells) const {
  const std::uint64_t each = layout_slots(tier);
  const SlotRange touched{slots.first / each, (slots.end + each - 1) / each};
  const int colourings = tier == play_tier ? 2 : 1;
  Counts total;
  std::mutex guard;
  parallel_ranges(touched.size(), 256, [&](std::uint64_t first, std::uint64_t end) {
    Counts part;
    for (std::uint64_t index = touched.first + first; index < touched.first + end; ++index) {
      const SlotRange counted = slots.within({index * each, (index + 1) * each});
      const Counts own = count_cells({cells + (counted.first - slots.first), counted.size()});
      const int weight = colourings * game_.board().canonical(layouts(tier)[index]).images;
      part += {.win = own.win * weight, .loss = own.loss * weight, .draw = own.draw * weight};
    }
    const std::lock_guard lock(guard);
    total += part;
  });
  return total;
}

std::uint64_t Ranking::scratch_bytes(TierId tier) const {
  return solves(tier) ? static_cast<std::uint64_t>(solver_bytes(game_, play_.size())) : 0;
}

std::uint64_t Ranking::spread_scratch_bytes(TierId tier, int ranks) const {
  if (!solves(tier)) return 0;
  const std::uint64_t own = play_.size() / ranks + 1;
  const std::uint64_t copied = std::min<std::uint64_t>(play_.size(), own * links_per_layout(game_));
  return static_cast<std::uint64_t>(solver_bytes(game_, own)) +
         (copied - std::min(copied, own)) * seatings_.nodes() * lanes::scratch_bytes_per_node;
}

void Ranking::solve_tier(const TierWork& work) const {
  const std::uint64_t each = layout_slots(work.tier);
  const SlotRange own{work.slots.first / each, work.slots.end / each};
  lanes::solve(lane_graph(game_, play_, own, seatings_, work.budget), work.cells, work.budget,
               work.exchange);
}

}  // namespace solve::ludicitude
