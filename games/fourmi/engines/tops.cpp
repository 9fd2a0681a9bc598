#include "games/fourmi/engines/tops.hpp"

#include <algorithm>

#include "games/fourmi/move_generator.hpp"

namespace solve::fourmi {

Tops::Tops(const pyramid::Pyramid& whole)
    : pyramid_(whole.shape(), std::max(whole.size() - 2, 0)),
      bitboards_(pyramid_),
      order_(pyramid_.cell_count(), [&](int cell) {
        const int level = pyramid_.place(cell).level;
        const int above = pyramid_.cell_count() - pyramid_.first_cell(level + 1);
        return bit<std::uint64_t>(above + cell - pyramid_.first_cell(level));
      }) {
  for (const Cells roof : EachSubset(bitboards_.base())) {
    first_.push_back(size());
    add_stacks(roof, 1);
  }
  first_.push_back(size());
}

void Tops::add_stacks(std::uint64_t board, int level) {
  boards_.push_back(board);
  const auto room =
      bitboards_.open(board) & static_cast<std::uint64_t>(pyramid_.level_cells(level));
  for (const std::uint64_t cells : EachSubset(room)) {
    if (cells != 0) add_stacks(board | cells, level + 1);
  }
}

TopId Tops::id_of(std::uint64_t board) const {
  const Cells roof = board & bitboards_.base();
  const auto same_roof = std::span(boards_).subspan(first_on(roof), count_on(roof));
  const auto found = std::ranges::lower_bound(same_roof, order_(board), {}, std::cref(order_));
  return first_on(roof) + (found - same_roof.begin());
}

TopMoves::TopMoves(const Tops& tops, const Readings& readings)
    : starts_(1), images_(tops.pyramid().symmetry_count()) {
  const MoveGenerator<std::uint64_t> generator(tops.pyramid(), readings.take, readings.raise);
  for (TopId id = 0; id < tops.size(); ++id) {
    const std::uint64_t board = tops.board(id);
    generator.moves(board,
                    [&](std::uint64_t move) { successors_.push_back(tops.id_of(board ^ move)); });
    for (const int cell : EachBit(generator.boards().free(board))) {
      const int climb = tops.pyramid().place(cell).level + 1;
      if (climb > readings.raise) continue;
      landings_.push_back(
          {tops.id_of(board ^ bit<std::uint64_t>(cell)), climb < readings.raise ? 0xFFU : 0});
    }
    starts_.push_back({static_cast<std::uint32_t>(successors_.size()),
                       static_cast<std::uint32_t>(landings_.size())});
    for (int symmetry = 0; symmetry < std::ssize(images_); ++symmetry) {
      images_[symmetry].push_back(tops.id_of(tops.image(board, symmetry)));
    }
  }
}

}  // namespace solve::fourmi
