#include "solver/retrograde/margin_table.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <numeric>

#include "solver/base/parallel.hpp"
#include "solver/model/game_engines.hpp"
#include "solver/retrograde/expander.hpp"

namespace solve {
namespace {

/// Every move of a space, listed under the position that it leads to. Positions are numbered
/// through the tiers.
class MarginGraph {
 public:
  struct Link {
    std::uint32_t position : 31;
    std::uint32_t stays : 1;
  };
  struct Ending {
    std::uint32_t position;
    int margin;
  };

  MarginGraph(const AnyGame& game, const Space& space, std::span<const std::uint64_t> starts,
              const Budget& budget)
      : budget_(budget), bytes_(space.own_bytes()) {
    // An entry, a count of moves, an offset, an ending and a place in the queue.
    constexpr std::uint64_t bytes_a_position = 32;
    if (starts.back() >= std::uint64_t{1} << 31) throw too_large();
    hold(starts.back() * bytes_a_position);
    move_counts.resize(starts.back());
    std::vector<Part> parts;
    for (TierId tier = 0; tier < space.tier_count(); ++tier) {
      for (std::uint64_t first = 0; first < space.tier_size(tier); first += Expander::batch) {
        parts.push_back({tier, first, std::min(space.tier_size(tier), first + Expander::batch)});
      }
    }
    std::atomic<std::uint64_t> done = 0;
    parallel_each(parts.size(), [&](std::uint64_t part) {
      budget.check();
      expand(game, space, starts, parts[part]);
      budget.report("margins", ++done, parts.size());
    });
    turn_round(starts, parts);
  }

  std::span<const Link> moves_into(std::uint32_t position) const {
    return {sources_.data() + first_source_[position],
            sources_.data() + first_source_[position + 1]};
  }

  std::vector<std::uint32_t> move_counts;
  std::vector<Ending> endings;

 private:
  /// A run of slots of one tier, with their moves one after another.
  struct Part {
    TierId tier;
    std::uint64_t first;
    std::uint64_t end;
    std::vector<Link> targets{};
    std::vector<Ending> endings{};
  };

  static ResourceError too_large() {
    return ResourceError("the margins of all positions do not fit in memory; raise --memory");
  }
  void hold(std::uint64_t bytes) {
    const std::uint64_t held = bytes_ += bytes;
    if (held > budget_.memory) throw too_large();
  }

  void expand(const AnyGame& game, const Space& space, std::span<const std::uint64_t> starts,
              Part& part) {
    std::vector<std::uint64_t> indices(part.end - part.first);
    std::iota(indices.begin(), indices.end(), part.first);
    SlotMoves moves;
    space.expander().expand(part.tier, indices, moves);
    hold(2 * moves.arcs.size() * sizeof(Link));
    part.targets.reserve(moves.arcs.size());
    for (const Arc& arc : moves.arcs) {
      part.targets.push_back(
          {static_cast<std::uint32_t>(starts[arc.tier] + arc.index), arc.turn == Turn::stays});
    }
    for (std::size_t i = 0; i < indices.size(); ++i) {
      const auto position = static_cast<std::uint32_t>(starts[part.tier] + indices[i]);
      move_counts[position] = moves.move_count(i);
      if (!moves.endings[i].exists() || moves.endings[i].is_draw()) continue;
      part.endings.push_back(
          {position, game.margin(space.position_at({part.tier, indices[i]}).value())});
    }
  }

  void turn_round(std::span<const std::uint64_t> starts, std::span<Part> parts) {
    first_source_.resize(starts.back() + 1);
    for (const Part& part : parts) {
      budget_.check();
      for (const Link target : part.targets) ++first_source_[target.position];
    }
    std::partial_sum(first_source_.begin(), first_source_.end(), first_source_.begin());
    sources_.resize(first_source_.back());
    for (Part& part : parts) {
      budget_.check();
      const Link* target = part.targets.data();
      for (std::uint64_t index = part.first; index < part.end; ++index) {
        const auto position = static_cast<std::uint32_t>(starts[part.tier] + index);
        for (const Link* end = target + move_counts[position]; target != end; ++target) {
          sources_[--first_source_[target->position]] = {position, target->stays};
        }
      }
      endings.insert(endings.end(), part.endings.begin(), part.endings.end());
      part = {};
    }
  }

  const Budget& budget_;
  std::atomic<std::uint64_t> bytes_;
  std::vector<std::uint64_t> first_source_;
  std::vector<Link> sources_;
};

constexpr std::size_t positions_between_checks = 1 << 14;

/// Takes away the positions whose moves all lead to positions already taken. A loop is never taken.
bool has_a_loop(const MarginGraph& graph, const Budget& budget) {
  std::vector<std::uint32_t> moves_left = graph.move_counts;
  std::vector<std::uint32_t> taken;
  taken.reserve(moves_left.size());
  for (std::uint32_t position = 0; position < moves_left.size(); ++position) {
    if (moves_left[position] == 0) taken.push_back(position);
  }
  for (std::size_t next = 0; next < taken.size(); ++next) {
    if (next % positions_between_checks == 0) budget.check();
    for (const MarginGraph::Link move : graph.moves_into(taken[next])) {
      if (--moves_left[move.position] == 0) taken.push_back(move.position);
    }
  }
  return taken.size() < moves_left.size();
}

// Margins spread backwards from the endings: the largest in size first, and each size breadth
// first. So the first move that is found to gain is a position's best, and so is the last that is
// found to lose. A position that is never reached keeps the margin 0.
std::vector<MarginTable::Entry> spread_margins(MarginGraph& graph, const Budget& budget) {
  const auto size_of = [](MarginGraph::Ending ending) { return std::abs(ending.margin); };
  std::ranges::sort(graph.endings, std::greater{}, size_of);
  std::vector<MarginTable::Entry> entries(graph.move_counts.size());
  std::vector<std::uint32_t> queue;
  queue.reserve(entries.size());
  std::size_t next = 0;
  for (auto ending = graph.endings.begin(); ending != graph.endings.end();) {
    for (const int size = size_of(*ending);
         ending != graph.endings.end() && size_of(*ending) == size; ++ending) {
      entries[ending->position].margin = ending->margin;
      queue.push_back(ending->position);
    }
    for (; next < queue.size(); ++next) {
      if (next % positions_between_checks == 0) budget.check();
      const auto [margin, plies] = entries[queue[next]];
      for (const MarginGraph::Link move : graph.moves_into(queue[next])) {
        if (entries[move.position].margin != 0) continue;
        const int worth = backed_up(margin, move.stays != 0 ? Turn::stays : Turn::passes);
        if (worth < 0 && --graph.move_counts[move.position] > 0) continue;
        entries[move.position] = {worth, plies + 1};
        queue.push_back(move.position);
      }
    }
  }
  return entries;
}

}  // namespace

MarginTable::MarginTable(const AnyGame& game, const State& root, const Budget& budget)
    : space_(game.engines().space(Storage::hashed, {&root, 1}, budget)), starts_{0} {
  for (TierId tier = 0; tier < space_->tier_count(); ++tier) {
    starts_.push_back(starts_.back() + space_->tier_size(tier));
  }
  MarginGraph graph(game, *space_, starts_, budget);
  can_loop_ = has_a_loop(graph, budget);
  entries_ = spread_margins(graph, budget);
}

const MarginTable::Entry* MarginTable::probe(const State& state) const {
  const std::optional<Slot> slot = space_->locate(state);
  return slot ? &entries_[starts_[slot->tier] + slot->index] : nullptr;
}

std::optional<int> MarginTable::margin(const State& state, Value /*value*/,
                                       const Budget& /*budget*/) {
  const Entry* entry = probe(state);
  return entry != nullptr ? std::optional(entry->margin) : std::nullopt;
}

std::optional<bool> MarginTable::reaches(const State& state, int margin, const Budget& /*budget*/) {
  const Entry* entry = probe(state);
  return entry != nullptr ? std::optional(entry->margin >= margin) : std::nullopt;
}

std::optional<int> MarginTable::plies(const State& state, int /*margin*/,
                                      const Budget& /*budget*/) {
  const Entry* entry = probe(state);
  return entry != nullptr ? std::optional(entry->plies) : std::nullopt;
}

}  // namespace solve
