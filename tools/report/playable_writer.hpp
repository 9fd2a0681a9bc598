// Writes a game that a page holds, as playable.js reads it.
//
// The page holds no picture but the root's. A *change* is a step, with the spots that it adds or
// takes away; few are distinct. `nodes` is a list of numbers:
//
//   for each node    its caption, its outcome, its further numbers, its number of links, and for
//                    each link its change, and how far before the next new node its target is
//
// A caption is the picture's, why the game has ended, and the score of a game for one. An outcome
// is 0 if it is not known, 1 for a draw, 2 + 2d for a loss in d and 3 + 2d for a win.
#pragma once

#include <map>

#include "tools/format/json.hpp"
#include "tools/pictures/gallery.hpp"
#include "tools/play/playable.hpp"

namespace solve::tools {

/// Nodes are numbered from the root, in the order in which links first lead to them.
class PlayableWriter {
 public:
  explicit PlayableWriter(Gallery& gallery) : gallery_(gallery) {}

  /// For every node, before the first is written.
  void add_picture(const Picture& picture, const std::string& ending,
                   std::optional<int> score = {});
  /// For write_link. `choice` is the name of the choice that the step belongs to.
  std::uint32_t number_of(const PlayStep& step, const std::string& choice);
  void write_node(Outcome outcome, std::span<const std::uint64_t> numbers, std::size_t links);
  void write_link(std::uint32_t step, std::uint32_t target);

  Json json() const;

 private:
  using Spots = std::vector<std::uint32_t>;

  Gallery& gallery_;
  std::map<Json, std::size_t> captions_;
  std::map<std::tuple<std::string, std::string, std::string, std::uint32_t, Turn, bool>,
           std::uint32_t>
      step_numbers_;
  std::vector<Json> steps_;
  std::map<std::pair<std::size_t, Spots>, std::size_t> changes_;
  /// By node: its spots and its caption.
  std::vector<std::pair<Spots, std::size_t>> pictures_;
  std::string nodes_;
  std::size_t written_ = 0;
  std::uint32_t next_new_ = 1;
};

}  // namespace solve::tools
