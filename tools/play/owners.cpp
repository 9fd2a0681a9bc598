#include "tools/play/owners.hpp"

#include <algorithm>

namespace solve::tools {
namespace {

/// What a game file's drawing has for each spot that goes to the mover.
constexpr char unowned_sign = '*';

std::string owner_letter(const Playable& game, const History& history, std::size_t step) {
  const auto [one, other] = game.side_names();
  const auto is_a_letter = [](const std::string& name) {
    return !name.empty() && std::isalpha(static_cast<unsigned char>(name[0])) != 0;
  };
  if (is_a_letter(one) && is_a_letter(other) && one[0] != other[0]) {
    return game.mover_name(history.after(step).position).substr(0, 1);
  }
  return history.to_move_after(step) == Seat::first ? "1" : "2";
}

}  // namespace

void mark_owners(Picture& picture, const Playable& game, const History& history,
                 std::size_t count) {
  const auto is_unowned = [](const Spot& spot) { return spot.goes_to_mover && spot.text.empty(); };
  while (count-- > 0 && std::ranges::any_of(picture.pieces, is_unowned)) {
    const std::vector<Spot> before = game.picture(history.after(count).position).pieces;
    for (Spot& spot : picture.pieces) {
      if (!is_unowned(spot) || std::ranges::count(before, spot) > 0) continue;
      spot.text = owner_letter(game, history, count);
      spot.paint =
          history.to_move_after(count) == Seat::first ? Spot::Paint::red : Spot::Paint::blue;
    }
  }
}

std::string drawing_with_owners(const Playable& game, const History& history) {
  const State& now = history.now().position;
  std::string drawing = game.draw(now);
  if (drawing.empty()) return game.format(now);
  Picture picture = game.picture(now);
  mark_owners(picture, game, history, history.steps.size());
  std::erase_if(picture.pieces, [](const Spot& spot) { return !spot.goes_to_mover; });
  if (std::ranges::count(drawing, unowned_sign) != std::ssize(picture.pieces)) return drawing;
  std::ranges::sort(picture.pieces, {}, [](const Spot& spot) { return std::pair(spot.y, spot.x); });
  std::size_t at = 0;
  for (const Spot& spot : picture.pieces) {
    at = drawing.find(unowned_sign, at) + 1;
    if (!spot.text.empty()) drawing[at - 1] = spot.text[0];
  }
  return drawing;
}

}  // namespace solve::tools
