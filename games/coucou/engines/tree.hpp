// Coucou as the search sees it: no colours, only the mover and the enemy.
//
// A placement fills one more cell and every other move fills none, so the game is a fight over
// whose turn it will be when one cell is left. The moves that fill nothing are its tempos.
#pragma once

#include <bit>

#include "games/coucou/coucou.hpp"
#include "games/coucou/engines/fixed_pieces.hpp"
#include "games/coucou/images.hpp"
#include "solver/search/tree.hpp"

namespace solve::coucou {

template <class Bits>
class Tree {
 public:
  using Node = Stand<Bits>;

  struct Key {
    std::array<Bits, 3> boards;
    /// The mover's in bits 15-8, the enemy's in bits 7-0.
    Bits reserves;
  };

  /// A horizon limits the tempos, which prunes far more than it costs.
  static constexpr search::Tuning tuning{.favours_deepening = true, .cpu_paths = sizeof(Bits) <= 8};

  Tree(const pyramid::Pyramid& pyramid, const Readings& readings)
      : fixed_pieces_(pyramid, readings), images_(pyramid), cells_(pyramid.cell_count()) {
    for (int cell = 0; cell < cells_; ++cell) levels_.push_back(pyramid.place(cell).level);
  }

  bool can_loop() const { return readings().capture == CaptureRule::give_back; }
  Node root(const State& state) const { return state.as<Position>().stand<Bits>(); }

  search::Bounds bounds(const Node& node) const {
    using search::Bounds;
    if (const auto value = mechanics().result(node)) {
      return Bounds::exactly(search::score_of(Outcome::of(*value, 0)));
    }
    const int empty = empty_cells(node);
    const bool odd = empty % 2 != 0;
    if (empty <= few_cells && node.own_reserve >= (empty + 1) / 2 &&
        node.enemy_reserve >= empty / 2) {
      // The side that the parity favours just places, and nothing can be faster.
      if (odd ? fixed_pieces_.can_only_place(node.enemy, node.own, node.served)
              : fixed_pieces_.can_only_place(node.own, node.enemy, node.served)) {
        return Bounds::exactly(odd ? search::win_in(empty) : search::loss_in(empty));
      }
    }
    // A win takes a ply for each empty cell, and one more for each tempo.
    int win_needs = odd ? empty : empty + 1;
    int loss_needs = odd ? empty + 1 : mechanics().has_tempo(node) ? empty + 2 : empty;
    if (readings().exhausted == ExhaustedRule::lose) {
      win_needs = std::min(win_needs, 2 * node.enemy_reserve + 1);
      loss_needs = std::min(loss_needs, std::max(2 * node.own_reserve, 2));
    } else if (node.own_reserve + node.enemy_reserve < empty) {
      return Bounds::exactly(search::drawn);
    }
    return {search::loss_in(loss_needs), search::win_in(win_needs)};
  }

  Key key(Node node) const {
    // Until the pyramid is half built, next to nothing is fixed.
    if (empty_cells(node) <= cells_ / 2 + 1) node = fixed_pieces_.simplified(node);
    return {images_.chosen({node.own, node.enemy, node.served}),
            static_cast<Bits>(node.own_reserve << 8 | node.enemy_reserve)};
  }

  /// Captures and recaptures bring back the same board with smaller reserves. A reserve cannot
  /// matter before its owner has had a turn for each piece in it.
  search::Relaxed<Key> relaxed(Key key) const {
    const int own = static_cast<int>(key.reserves >> 8);
    const int enemy = static_cast<int>(key.reserves & 0xFF);
    if (own > 0) key.reserves = plenty << 8 | plenty;
    return {key, std::min(2 * own - 1, 2 * enemy)};
  }

  template <class Visit>
  void expand(const Node& node, Visit visit) const {
    bool done = false;
    mechanics().moves(node, [&](Move move) {
      // High moves first, until the network has learned better: they leave the fewest replies.
      done = done || visit(mechanics().play(node, move), search::Ordering{30 * levels_[move.to]});
    });
  }

  bool uses_network(const Node& node) const { return empty_cells(node) >= few_cells; }

  search::Features<sizeof(Bits)> features(const Node& node, search::Score target) const {
    const auto& boards = mechanics().boards();
    const Bits free = boards.free(node.filled());
    const Bits open = boards.open(node.filled());
    const Bits raisable = mechanics().raised_from(open) & free;
    const Bits own_fresh = node.own & ~node.served;
    const Bits enemy_fresh = node.enemy & ~node.served;
    const bool nests = readings().nest != NestRule::off;
    const int empty = empty_cells(node);

    //  31    26 25     18 17     10  9  8  7    4  3    0
    // | tempos | enemy's | own     |     | enemy's| own  |
    // | to go  |     reserve       |     |    raises     |
    const auto one_of = [](int value, int count) { return 1U << std::clamp(value, 0, count - 1); };
    const std::uint32_t counts = (one_of((search::distance_of(target) - empty + 1) / 2, 7) - 1)
                                     << 26 |
                                 one_of(node.enemy_reserve - empty / 2 + 2, 8) << 18 |
                                 one_of(node.own_reserve - empty / 2 + 2, 8) << 10 |
                                 one_of(count_bits(raisable & node.enemy), 4) << 4 |
                                 one_of(count_bits(raisable & node.own), 4);
    const std::array<Bits, 8> planes = {own_fresh,
                                        enemy_fresh,
                                        node.own & free,
                                        node.enemy & free,
                                        open | (node.served & free),
                                        counts,
                                        nests ? mechanics().cells_over(open | own_fresh) : 0,
                                        nests ? mechanics().cells_over(open | enemy_fresh) : 0};
    return {std::bit_cast<std::array<std::uint64_t, sizeof(Bits)>>(planes), empty % 2};
  }

 private:
  /// With more empty cells than this, a side all but surely has a tempo. With fewer, the order of
  /// the moves hardly matters.
  static constexpr int few_cells = 6;

  const Mechanics<Bits>& mechanics() const { return fixed_pieces_.mechanics(); }
  const Readings& readings() const { return mechanics().readings(); }
  int empty_cells(const Node& node) const { return cells_ - count_bits(node.filled()); }

  FixedPieces<Bits> fixed_pieces_;
  Images<Bits> images_;
  int cells_;
  std::vector<int> levels_;
};

}  // namespace solve::coucou
