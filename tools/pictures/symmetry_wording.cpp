// A game only numbers its symmetries. They get their names here, from what they do to its pictures.
#include "tools/pictures/symmetry_wording.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <map>
#include <numbers>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "solver/base/random.hpp"
#include "solver/model/moves.hpp"
#include "solver/text.hpp"

namespace solve::tools {
namespace {

/// Quarter turns and sixth turns are both multiples of this part of a circle.
constexpr int circle_steps = 12;

using PlanePoint = std::complex<double>;

/// Mirrors a picture from top to bottom, or does not, and then turns it about its centre.
struct Isometry {
  bool takes(const Spot& from, const Spot& to, double leeway = 0.05) const {
    const PlanePoint offset = PlanePoint(from.x, from.y) - centre;
    const PlanePoint image =
        centre + (mirrors ? std::conj(offset) : offset) *
                     std::polar(1.0, 2 * std::numbers::pi * steps / circle_steps);
    return std::abs(image - PlanePoint(to.x, to.y)) < leeway;
  }
  bool takes(const Picture& from, const Picture& to) const {
    return from.pieces.size() == to.pieces.size() &&
           std::ranges::all_of(from.pieces, [&](const Spot& piece) {
             // A token, or a covered piece, keeps to its own corner of whichever cell it is on.
             const double leeway = piece.width < 0.35 ? 0.95 : 0.05;
             return std::ranges::any_of(to.pieces, [&](const Spot& other) {
               return takes(piece, other, leeway) && piece.paint == other.paint &&
                      piece.text == other.text;
             });
           });
  }

  PlanePoint centre;
  bool mirrors;
  int steps;
  /// The names of two cells that it moves, one to the other. Empty if it moves none.
  std::pair<std::string, std::string> example{};
};

/// One for each way to turn or mirror the board onto itself, other than leaving it.
std::vector<Isometry> isometries_of(std::vector<Spot> cells) {
  std::erase_if(cells, [](const Spot& spot) {
    return spot.name.empty() || spot.paint == Spot::Paint::unseen;
  });
  PlanePoint centre;
  for (const Spot& cell : cells)
    centre += PlanePoint(cell.x, cell.y) / static_cast<double>(cells.size());
  std::vector<Isometry> isometries;
  std::set<std::vector<std::string>> seen;
  // Mirrors come first, since they are the plainer name for what a half turn does to a single row.
  for (const bool mirrors : {true, false}) {
    for (int steps = 0; steps < circle_steps; ++steps) {
      Isometry isometry{centre, mirrors, steps};
      std::vector<std::string> images;
      for (const Spot& cell : cells) {
        const auto image =
            std::ranges::find_if(cells, [&](const Spot& to) { return isometry.takes(cell, to); });
        if (image == cells.end()) break;
        images.push_back(image->name);
        if (isometry.example.first.empty() && !isometry.takes(cell, cell)) {
          isometry.example = {cell.name, image->name};
        }
      }
      if (images.size() < cells.size() || isometry.example.first.empty()) continue;
      if (seen.insert(images).second) isometries.push_back(isometry);
    }
  }
  return isometries;
}

/// Enough to tell the symmetries apart, and the same in every run.
std::vector<State> sample_positions(const AnyGame& game) {
  constexpr std::size_t wanted = 60;
  Random random(1);
  std::vector<State> positions = {game.start()};
  for (std::vector<Successor> moves; positions.size() < wanted;) {
    game.successors(positions.back(), moves);
    positions.push_back(moves.empty() ? game.start() : random.pick(moves).next);
  }
  return positions;
}

/// By the first position that has moves which are each other's images.
std::string example_sentence(const AnyGame& game, const std::vector<State>& positions) {
  const std::string sentence = " A board that the rules treat alike counts too";
  for (const State& state : positions) {
    std::map<State, std::vector<std::string>> classes;
    std::vector<std::string> most;
    for (const NamedMove& move : named_moves(game, state)) {
      std::vector<std::string>& alike = classes[game.least_image(move.next)];
      alike.push_back(move.name);
      if (alike.size() > most.size()) most = alike;
    }
    if (most.size() < 2) continue;
    return fmt::format("{}: from {}, the board after {} also stands for those after {}.", sentence,
                       state == game.start() ? "the start" : in_quotes(game.format(state)),
                       most.front(), listed({most.begin() + 1, most.end()}, "and"));
  }
  return sentence + '.';
}

std::string isometries_text(const std::vector<Isometry>& isometries) {
  std::vector<std::string> ways;
  int least_turn = circle_steps;
  for (const auto& [centre, mirrors, steps, example] : isometries) {
    if (!mirrors) {
      least_turn = std::gcd(least_turn, steps);
    } else if (steps % (circle_steps / 2) == 0) {
      ways.emplace_back(steps == 0 ? "mirrored from top to bottom" : "mirrored from left to right");
    } else {
      ways.push_back(
          fmt::format("mirrored so that {} and {} change places", example.first, example.second));
    }
  }
  if (least_turn == circle_steps / 2) {
    ways.emplace_back("turned half round");
  } else if (least_turn < circle_steps) {
    ways.push_back(fmt::format("turned in steps of {} degrees", 360 / circle_steps * least_turn));
  }
  return listed(ways);
}

}  // namespace

std::string symmetry_sentence(const AnyGame& game) {
  if (game.symmetry_count() == 1) return "";
  const std::vector<State> positions = sample_positions(game);
  const std::vector<Isometry> possible = isometries_of(game.picture(game.start()).board);
  std::vector<Isometry> real;
  for (int symmetry = 1; symmetry < game.symmetry_count(); ++symmetry) {
    std::vector<Isometry> fitting = possible;
    for (const State& state : positions) {
      const Picture own = game.picture(state);
      const Picture image = game.picture(game.transform(state, symmetry));
      std::erase_if(fitting, [&](const Isometry& one) { return !one.takes(own, image); });
    }
    if (fitting.size() != 1) return example_sentence(game, positions);
    real.push_back(fitting.front());
  }
  const auto mirrors = std::ranges::count(real, true, &Isometry::mirrors);
  if (real.size() == possible.size() && mirrors > 1) {
    return " A board that is turned or mirrored counts too.";
  }
  return fmt::format(" A board that is {} counts too, but no other image of it.",
                     isometries_text(real));
}

}  // namespace solve::tools
