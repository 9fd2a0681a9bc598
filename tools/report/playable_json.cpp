// A page holds no picture but the root's. A *change* is a move's name, whether its player moves
// again, and the spots that it adds or takes away; few are distinct. `nodes` is a list of numbers:
//
//   for each node    its caption, its outcome, its number of links, and for each link
//                    its change, and how far before the next new node its target is
//
// A caption is the picture's, and why the game has ended. An outcome is 0 if it is not known, 1 for
// a draw, 2 + 2d for a loss in d and 3 + 2d for a win. In a game with scores, the size of the
// margin follows it.
#include <algorithm>
#include <map>

#include "tools/format/json.hpp"
#include "tools/report/report_result.hpp"

namespace solve::tools {
namespace {

/// Five bits a character, the lowest first. The last counts from '#', and the others from '^'.
void append_number(std::string& text, std::uint64_t number) {
  for (; number >= 32; number /= 32) text += static_cast<char>('^' + number % 32);
  text += static_cast<char>('#' + number);
}

std::uint64_t outcome_number(Outcome outcome) {
  if (!outcome.exists()) return 0;
  return outcome.is_draw() ? 1 : 2 * outcome.distance() + (outcome.is_win() ? 3 : 2);
}

template <class Item>
struct Numbered {
  std::size_t number_of(Item item) {
    return numbers.try_emplace(std::move(item), numbers.size()).first->second;
  }
  Json json() const {
    std::vector<Json> items(numbers.size());
    for (const auto& [item, number] : numbers) items[number] = item;
    return items;
  }

  std::map<Item, std::size_t> numbers;
};

}  // namespace

Json playable_json(const AnyGame& game, const PlayableGraph& graph, Gallery& gallery,
                   const Budget& budget) {
  using Spots = std::vector<std::uint32_t>;
  Numbered<std::array<std::string, 2>> captions;
  std::vector<std::pair<Spots, std::size_t>> pictures;
  pictures.reserve(graph.nodes.size());
  for (const PlayableGraph::Node& node : graph.nodes) {
    budget.check();
    const Picture picture = picture_of(game, node.state);
    const std::string ending = node.links.empty() ? game.ending(node.state) : "";
    pictures.emplace_back(gallery.numbers_of(picture),
                          captions.number_of({picture.caption, ending}));
  }
  Numbered<std::tuple<std::string, bool, Spots>> changes;
  std::string nodes;
  std::uint32_t next_new = 1;
  for (std::size_t number = 0; number < graph.nodes.size(); ++number) {
    budget.check();
    const auto& [state, outcome, margin, links] = graph.nodes[number];
    append_number(nodes, pictures[number].second);
    append_number(nodes, outcome_number(outcome));
    if (game.has_margin()) append_number(nodes, std::abs(margin));
    append_number(nodes, links.size());
    for (const auto& [move, next, turn] : links) {
      Spots changed;
      std::ranges::set_symmetric_difference(pictures[number].first, pictures[next].first,
                                            std::back_inserter(changed));
      append_number(nodes, changes.number_of({game.move_name(state, move), turn == Turn::stays,
                                              std::move(changed)}));
      append_number(nodes, next_new - next);
      if (next == next_new) ++next_new;
    }
  }
  Json json = {{"spots", pictures.front().first},
               {"captions", captions.json()},
               {"changes", changes.json()},
               {"nodes", std::move(nodes)}};
  if (game.has_margin()) json["scores"] = true;
  if (graph.is_for_the_first_player)
    json["strategy"] = *graph.is_for_the_first_player ? "first" : "second";
  return json;
}

}  // namespace solve::tools
