#include "games/ludicitude/board.hpp"

#include <utility>

namespace solve::ludicitude {
namespace {

Cells swap_bits(Cells cells, int distance, Cells mask) {
  const Cells differing = (cells ^ cells >> distance) & mask;
  return cells ^ differing ^ differing << distance;
}

Cells transposed(Cells cells) {
  cells = swap_bits(cells, 7, 0x00AA00AA00AA00AAU);
  cells = swap_bits(cells, 14, 0x0000CCCC0000CCCCU);
  return swap_bits(cells, 28, 0x00000000F0F0F0F0U);
}

Cells files_reversed(Cells cells, int size) {
  return __builtin_bswap64(cells) >> east * (max_size - size);
}

Cells ranks_reversed(Cells cells, int size) {
  cells = swap_bits(cells, 1, 0x5555555555555555U);
  cells = swap_bits(cells, 2, 0x3333333333333333U);
  return swap_bits(cells, 4, 0x0F0F0F0F0F0F0F0FU) >> north * (max_size - size);
}

std::array<Cells, symmetries> images_of(Cells cells, int size) {
  std::array<Cells, symmetries> images;
  for (const int first : {0, 4}) {
    images[first] = first == 0 ? cells : transposed(cells);
    images[first + 1] = ranks_reversed(images[first], size);
    images[first + 2] = files_reversed(images[first], size);
    images[first + 3] = files_reversed(images[first + 1], size);
  }
  return images;
}

}  // namespace

Board::Board(int size) : size_(size) {
  for (int file = 0; file < size; ++file) cells_ |= low_bits<Cells>(size) << file * east;
  for (int corner = 0; corner < 4; ++corner) corner_cells_ |= bit<Cells>(corner_cell(corner));

  for (const int anchor : EachBit(cells_)) {
    for (const Posture posture : postures) {
      const Block block(anchor, posture);
      if (posture == along_file && rank_of(anchor) == size - 1) continue;
      if (posture == along_rank && file_of(anchor) == size - 1) continue;
      for (int corner = 0; corner < 4; ++corner) {
        std::uint8_t& distance = distances_[block.code()][corner];
        for (Cells near = block.cells(); (near >> corner_cell(corner) & 1) == 0; ++distance) {
          near |= neighbours(near);
        }
        if (distance == 0) corner_under_[block.code()] = 1 << corner;
      }
      for (int symmetry = 0; symmetry < symmetries; ++symmetry) {
        const Layout image = transform(Layout{}.with(block), symmetry);
        block_images_[symmetry][block.code()] = image.block_at(lowest_bit(image.all_anchors()));
      }
    }
  }

  for (int symmetry = 0; symmetry < symmetries; ++symmetry) {
    for (unsigned corners = 0; corners <= all_corners; ++corners) {
      for (const int corner : EachBit(corners)) {
        const Block image = transform(Block(corner_cell(corner), standing), symmetry);
        corner_images_[symmetry][corners] |= corner_under(image);
      }
    }
  }
}

// A block that is reversed along its length is anchored by its other cell.
Layout Board::transform(const Layout& layout, int symmetry) const {
  Layout image = layout;
  if ((symmetry & 4) != 0) {
    for (Cells& anchors : image.anchors) anchors = transposed(anchors);
    std::swap(image.anchors[along_file], image.anchors[along_rank]);
  }
  if ((symmetry & 2) != 0) {
    for (Cells& anchors : image.anchors) anchors = files_reversed(anchors, size_);
    image.anchors[along_rank] >>= east;
  }
  if ((symmetry & 1) != 0) {
    for (Cells& anchors : image.anchors) anchors = ranks_reversed(anchors, size_);
    image.anchors[along_file] >>= north;
  }
  return image;
}

// The standing blocks sort first, and mostly settle the matter alone.
Canonical Board::canonical(const Layout& layout) const {
  const std::array<Cells, symmetries> upright = images_of(layout.anchors[standing], size_);
  Cells least = upright[0];
  for (const Cells image : upright) least = image < least ? image : least;
  Canonical best;
  int ties = 0;
  for (int symmetry = 0; symmetry < symmetries; ++symmetry) {
    if (upright[symmetry] != least) continue;
    const Layout image = transform(layout, symmetry);
    if (ties == 0 || image < best.layout) {
      best = {image, symmetry};
      ties = 1;
    } else if (image == best.layout) {
      ++ties;
    }
  }
  best.images = symmetries / ties;
  return best;
}

bool Board::is_canonical(const Layout& layout) const {
  for (const Cells image : images_of(layout.anchors[standing], size_)) {
    if (image < layout.anchors[standing]) return false;
  }
  return canonical(layout).symmetry == 0;
}

}  // namespace solve::ludicitude
