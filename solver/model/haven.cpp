#include "solver/model/haven.hpp"

#include <algorithm>

namespace solve {

std::vector<AndOrNode> Haven::traps() const {
  std::vector<AndOrNode> sorted(traps_.begin(), traps_.end());
  std::ranges::sort(sorted);
  return sorted;
}

bool Haven::contains(const AndOrNode& at) const {
  if (const auto result = our_result(game_, at)) return meets(*result, Goal::hold);
  return std::ranges::any_of(shelter_->stand_ins(at), [&](const State& stand_in) {
    return !is_trap({stand_in, at.our_turn});
  });
}

bool Haven::survives_a_ply(const AndOrNode& at) const {
  if (const auto result = our_result(game_, at)) return meets(*result, Goal::hold);
  thread_local std::vector<AnyMove> moves;
  game_.moves(at.state, moves);
  const auto stays = [&](const AnyMove& move) {
    return contains(at.after(game_.play(at.state, move)));
  };
  return at.our_turn ? std::ranges::any_of(moves, stays) : std::ranges::all_of(moves, stays);
}

bool Haven::each_before(const AndOrNode& stand_in, const Shelter::Visit& visit) const {
  bool goes_on = true;
  shelter_->each_before(stand_in, [&](const AndOrNode& before) {
    for (const State& state : shelter_->stand_ins(before)) {
      goes_on = goes_on && visit({state, before.our_turn});
    }
    return goes_on;
  });
  return goes_on;
}

void Haven::each_suspect(const Shelter::Visit& visit) const {
  for (const AndOrNode& trap : traps()) {
    if (!each_before(trap, visit)) return;
  }
  shelter_->each_exposed(visit);
}

std::optional<int> HavenSearch::plies_needed(const AndOrNode& at, const Budget& budget) {
  for (int plies = 0; plies <= most_plies; ++plies) {
    const std::optional<bool> reached = reaches(at, plies, budget);
    if (!reached) break;
    if (*reached) return plies;
  }
  return std::nullopt;
}

}  // namespace solve
