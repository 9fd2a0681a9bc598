#include "tools/play/playable.hpp"

#include "tools/format/json.hpp"
#include "tools/play/odds_game.hpp"
#include "tools/play/two_player_game.hpp"

namespace solve::tools {

const PlayStep& PlayChoice::drawn_step(Random& random) const {
  std::uint64_t total = 0;
  for (const PlayStep& step : steps) total += step.weight;
  auto step = steps.begin();
  for (std::uint64_t drawn = random.below(total); drawn >= step->weight; ++step) {
    drawn -= step->weight;
  }
  return *step;
}

std::optional<PlayStep> step_named(std::span<const PlayChoice> choices, std::string_view name) {
  for (const PlayChoice& choice : choices) {
    const auto step = std::ranges::find(choice.steps, name, &PlayStep::name);
    if (step != choice.steps.end()) return *step;
  }
  return std::nullopt;
}

Seat History::to_move_after(std::size_t count) const {
  Seat seat = Seat::first;
  for (std::size_t index = 0; index < count && !is_for_one; ++index) {
    if (steps[index].turn == Turn::passes) seat = other_seat(seat);
  }
  return seat;
}

std::size_t History::ply_after(std::size_t count) const {
  return 1 + std::ranges::count(std::span(steps).first(count), false, &PlayStep::awaits_move);
}

std::vector<std::string> History::line() const {
  std::vector<std::string> moves;
  std::string thrown;
  for (const PlayStep& step : steps) {
    if (!step.awaits_move) moves.push_back(thrown + step.name);
    thrown = step.awaits_move ? step.name + ':' : "";
  }
  return moves;
}

std::unique_ptr<Playable> Playable::open(const GameEntry& entry, const Rules& rules,
                                         const Arguments& arguments, const Budget& budget) {
  if (is_two_player(entry)) return std::make_unique<TwoPlayerGame>(entry, rules, arguments, budget);
  return std::make_unique<OddsGame>(entry, rules, arguments);
}

GivenLine::GivenLine(const GameEntry& entry, const Rules& rules, Arguments given,
                     const Budget& budget)
    : arguments(std::move(given)) {
  const std::optional<std::string> moves = arguments.text("moves");
  arguments.remove("moves");
  game = Playable::open(entry, rules, arguments, budget);
  // Moves mean the same with a table as they did when it was saved.
  if (moves && !arguments.has("position") && game->root() != game->start()) {
    arguments.add({"position", "P", ""}, game->format(game->start()));
    game = Playable::open(entry, rules, arguments, budget);
  }
  history = game->history_from(game->root());
  history.steps = game->typed_steps(game->root(), moves.value_or(""));
}

void put_sides(Json& object, const Playable& game) {
  const auto [first, second] = game.side_names();
  if (!first.empty() && !second.empty()) object["sides"] = {{"first", first}, {"second", second}};
}

}  // namespace solve::tools
