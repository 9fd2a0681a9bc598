#include "solver/retrograde/plain/standings.hpp"

#include <algorithm>
#include <limits>

#include "solver/base/parallel.hpp"

namespace solve {

Standings::Standings(std::uint64_t slots) {
  if (slots >= std::numeric_limits<Index>::max()) {
    throw ResourceError(
        "a tier has more than 2^32 positions for one process, past the plain solver's limit");
  }
  best_.resize(slots);
  unsettled_.resize(slots);
}

bool Standings::has_moves_inside() const {
  return std::ranges::any_of(unsettled_, [](Index moves) { return moves != 0; });
}

void Standings::queue_first_results() {
  for (Index slot = 0; slot < best_.size(); ++slot) {
    const Outcome outcome = best(slot);
    if (outcome.is_win() || (outcome.is_loss() && unsettled_[slot] == 0)) {
      due_[outcome.distance()].push_back(slot);
    }
  }
}

void Standings::queue(const Due& found) {
  const std::scoped_lock lock(queueing_);
  for (const auto& [distance, slots] : found) {
    due_[distance].insert(due_[distance].end(), slots.begin(), slots.end());
  }
}

std::optional<int> Standings::next_distance() const {
  return due_.empty() ? std::nullopt : std::optional(due_.begin()->first);
}

std::vector<Standings::Index> Standings::take(int distance) {
  if (distance >= Outcome::max_distance) throw_distance_overflow();
  std::vector<Index> slots = std::move(due_[distance]);
  due_.erase(distance);
  std::erase_if(slots, [&](Index slot) { return best(slot).distance() != distance; });
  return slots;
}

void Standings::write(const TierWork& work, CellFormat format) {
  parallel_ranges(best_.size(), 1 << 14, [&](std::uint64_t begin, std::uint64_t end) {
    work.budget.check();
    for (Index slot = begin; slot < end; ++slot) {
      write_cell(work.cells.data(), slot, format,
                 unsettled_[slot] > 0 ? std::max(best(slot), Outcome::draw()) : best(slot));
    }
  });
}

}  // namespace solve
