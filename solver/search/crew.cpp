#include "solver/search/crew.hpp"

namespace solve::search {

bool Crew::is_busy(const Seat& own, int ply, std::uint64_t hash) const {
  if (ply >= shared_plies) return false;
  for (const Seat& seat : seats_) {
    if (&seat != &own && seat.path_[ply].load(std::memory_order_relaxed) == hash) return true;
  }
  return false;
}

void Crew::announce(const Seat& own, int ply, std::uint64_t hash) {
  if (ply >= shared_plies) return;
  for (Seat& seat : seats_) {
    if (&seat == &own || seat.path_[ply].load(std::memory_order_relaxed) != hash) continue;
    if (ply < seat.news_.load()) seat.news_.store(ply);
  }
}

}  // namespace solve::search
