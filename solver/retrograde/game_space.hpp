#pragma once

#include <stdexcept>

#include "solver/retrograde/dense/ranking.hpp"

namespace solve {

/// What both storages share: moves, turned into slots. Derived gives `find(position)`, an optional
/// slot, and `stored(slot)`, an optional position.
template <Playable G, class Derived>
class GameSpace : public Space {
 public:
  using Position = PositionOf<G>;

  std::optional<Slot> locate(const State& state) const final {
    return derived().find(state.as<Position>());
  }

  std::optional<State> position_at(Slot slot) const final {
    const std::optional<Position> position = derived().stored(slot);
    return position ? std::optional(State::of(*position)) : std::nullopt;
  }

  std::optional<Outcome> expand(Slot slot, std::vector<Slot>& next) const final {
    return expand_with(slot, next,
                       [&](const Position& position) { return known(derived().find(position)); });
  }

  bool has_unmoves() const final { return HasUnmoves<G>; }

  void unexpand(Slot slot, std::vector<Slot>& earlier) const final {
    earlier.clear();
    if constexpr (HasUnmoves<G>) {
      // A dense ranking may give a class several slots, and each must hear of the change.
      const int images = storage() == Storage::dense ? symmetry_count(game_) : 1;
      game_.unmoves(*derived().stored(slot), [&](const Position& before) {
        for (int symmetry = 0; symmetry < images; ++symmetry) {
          const auto found = derived().find(transformed(game_, before, symmetry));
          if (found && (earlier.empty() || earlier.back() != *found)) earlier.push_back(*found);
        }
      });
    }
  }

 protected:
  const G& game() const { return game_; }

  /// Replaces `next` with what `describe` makes of each successor.
  template <class Item, class Describe>
  std::optional<Outcome> expand_with(Slot slot, std::vector<Item>& next, Describe describe) const {
    next.clear();
    const std::optional<Position> position = derived().stored(slot);
    if (!position) return Outcome();
    if (const auto result = game_.result(*position)) return Outcome::of(*result, 0);
    game_.moves(*position, [&](typename G::Move move) {
      next.push_back(describe(game_.play(*position, move)));
    });
    if (next.empty()) throw std::logic_error("an unfinished game has no move; run selftest");
    return std::nullopt;
  }

  /// For what was looked up of a successor, which a sound numbering always has.
  template <class Item>
  static Item known(const std::optional<Item>& found) {
    if (!found) throw std::logic_error("equal keys have different successors; run selftest");
    return *found;
  }

 private:
  friend Derived;
  explicit GameSpace(const G& game) : game_(game) {}

  const Derived& derived() const { return static_cast<const Derived&>(*this); }

  const G& game_;
};

}  // namespace solve
