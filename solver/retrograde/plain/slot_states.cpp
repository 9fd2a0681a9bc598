#include "solver/retrograde/plain/slot_states.hpp"

#include <algorithm>
#include <limits>

#include "solver/base/parallel.hpp"

namespace solve {

SlotStates::SlotStates(std::uint64_t slots) {
  if (slots >= std::numeric_limits<Index>::max()) {
    throw ResourceError(
        "a tier has more than 2^32 positions for one process, past the plain solver's limit");
  }
  buffer_ = Buffer(slots * sizeof(SlotState));
  states_ = buffer_.as<SlotState>();
}

bool SlotStates::has_unsettled_moves() const {
  return std::ranges::any_of(states_, [](SlotState one) { return one.unsettled != 0; });
}

void SlotStates::queue(const Due& found) {
  const std::scoped_lock lock(queueing_);
  for (const auto& [distance, slots] : found) {
    due_[distance].insert(due_[distance].end(), slots.begin(), slots.end());
  }
}

std::optional<int> SlotStates::next_distance() const {
  return due_.empty() ? std::nullopt : std::optional(due_.begin()->first);
}

std::vector<SlotStates::Index> SlotStates::take(int distance) {
  if (distance >= Outcome::max_distance) throw_distance_overflow();
  std::vector<Index> slots = std::move(due_[distance]);
  due_.erase(distance);
  return slots;
}

void SlotStates::write(const TierWork& work, CellFormat format) const {
  parallel_ranges(states_.size(), 1 << 14, [&](std::uint64_t begin, std::uint64_t end) {
    work.budget.check();
    for (const auto [best, unsettled] : states_.subspan(begin, end - begin)) {
      if (!best.is_draw() && best.distance() >= Outcome::max_distance) throw_distance_overflow();
      write_cell(work.cells.data(), begin++, format,
                 unsettled > 0 ? std::max(best, Outcome::draw()) : best);
    }
  });
}

}  // namespace solve
