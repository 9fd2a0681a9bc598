// The pictures of one web page. They share their spots, each of which is written once.
#pragma once

#include <map>
#include <vector>

#include "tools/format/json_fwd.hpp"
#include "tools/pictures/scene.hpp"

namespace solve::tools {

class Gallery {
 public:
  /// The spot's place in json(). Pieces are drawn over the board.
  std::uint32_t number_of(const Spot& spot, bool is_piece);
  /// In rising order.
  std::vector<std::uint32_t> numbers_of(const Picture& picture);

  /// The scene as tools/report/board.js draws it.
  Json add(const Scene& scene);
  /// Each position of a line, with the move that led to it. The first has no move.
  Json add_line(const AnyGame& game, const State& root, const std::vector<NamedMove>& moves);

  Json json() const;

 private:
  std::map<std::pair<Spot, bool>, std::uint32_t> numbers_;
};

}  // namespace solve::tools
