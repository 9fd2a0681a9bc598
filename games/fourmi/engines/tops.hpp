#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "games/fourmi/level.hpp"
#include "games/fourmi/readings.hpp"

namespace solve::fourmi {

using TopId = std::uint32_t;

/// A top is all that stands above level 2: a position of the pyramid two sizes smaller. Its own
/// base is the roof. Tops are numbered by roof, then by the next level and so on, so every move
/// within a top leads to a lower number, and the tops of one roof are consecutive.
class Tops {
 public:
  explicit Tops(const pyramid::Pyramid& whole);

  const pyramid::Pyramid& pyramid() const { return pyramid_; }
  TopId size() const { return static_cast<TopId>(boards_.size()); }
  TopId first_on(Cells roof) const { return first_[roof]; }
  TopId count_on(Cells roof) const { return first_[roof + 1] - first_[roof]; }
  std::uint64_t board(TopId id) const { return boards_[id]; }
  TopId id_of(std::uint64_t board) const;
  std::uint64_t image(std::uint64_t board, int symmetry) const {
    return bitboards_.transform(board, symmetry);
  }

 private:
  void add_stacks(std::uint64_t board, int level);

  pyramid::Pyramid pyramid_;
  pyramid::Bitboards<std::uint64_t> bitboards_;
  /// Moves the roof to the highest bits and the summit to the lowest, which gives the order.
  pyramid::CellMap<std::uint64_t> order_;
  std::vector<std::uint64_t> boards_;
  std::vector<TopId> first_;
};

/// How tops relate to each other. It is the same over every core, so it is worked out once.
class TopMoves {
 public:
  /// A top less one free piece, which a raise from level 2 could have put there.
  struct Landing {
    TopId before : 24;
    /// All ones if a raise from the base reaches it too.
    TopId from_base : 8;
  };

  TopMoves(const Tops& tops, const Readings& readings);

  std::span<const TopId> successors(TopId id) const {
    return {successors_.data() + starts_[id].successor,
            successors_.data() + starts_[id + 1].successor};
  }
  std::span<const Landing> landings(TopId id) const {
    return {landings_.data() + starts_[id].landing, landings_.data() + starts_[id + 1].landing};
  }
  const TopId* images(int symmetry) const { return images_[symmetry].data(); }

 private:
  struct Start {
    std::uint32_t successor;
    std::uint32_t landing;
  };

  std::vector<Start> starts_;
  std::vector<TopId> successors_;
  std::vector<Landing> landings_;
  std::vector<std::vector<TopId>> images_;
};

}  // namespace solve::fourmi
