#include <deque>

#include "tools/play/odds_computer.hpp"
#include "tools/play/odds_game.hpp"
#include "tools/report/playable_writer.hpp"
#include "tools/report/report_result.hpp"

namespace solve::tools {
namespace {

/// 0 for infinite odds. Otherwise ten-thousandths, with the sign in the lowest bit, plus 1.
std::uint64_t odds_number(odds::Interval odds) {
  if (odds.high == odds::infinity) return 0;
  const std::int64_t units = std::llround((odds.low + odds.high) / 2 * 10'000);
  return 1 + 2 * std::abs(units) + (units < 0 ? 1 : 0);
}

struct OddsNode {
  Outcome outcome{};
  std::vector<std::uint64_t> numbers{};
  /// Each a step's number, and its target.
  std::vector<std::array<std::uint32_t, 2>> links{};
};

}  // namespace

// A node's further number is the size of its margin, in a game with scores.
Json playable_json(const AnyGame& game, const PlayableGraph& graph, Gallery& gallery,
                   const Budget& budget) {
  PlayableWriter writer(gallery);
  for (const PlayableGraph::Node& node : graph.nodes) {
    budget.check();
    writer.add_picture(picture_of(game, node.state),
                       node.links.empty() ? game.ending(node.state) : "");
  }
  for (const auto& [state, outcome, margin, links] : graph.nodes) {
    budget.check();
    const std::uint64_t lead = std::abs(margin);
    writer.write_node(outcome, {&lead, game.has_margin() ? 1U : 0U}, links.size());
    for (const auto& [move, next, turn] : links) {
      const std::string name = game.move_name(state, move);
      writer.write_link(writer.number_of({name, {}, turn}, name), next);
    }
  }
  Json json = writer.json();
  if (graph.is_for_the_first_player)
    json["strategy"] = *graph.is_for_the_first_player ? "first" : "second";
  return json;
}

// A node's further numbers are the place of its best choice, and the odds of each choice.
Json playable_json(const Playable& game, odds::OddsSolver& solver, Gallery& gallery,
                   const Budget& budget) {
  constexpr std::uint64_t bytes_a_link = 100;
  const std::size_t most_links =
      std::min<std::uint64_t>(most_playable_links, budget.memory / bytes_a_link);
  // Most positions have several links, so this saves listing them only to give up.
  if (solver.position_count() > most_links / 8) throw too_large_to_play();
  PlayableWriter writer(gallery);
  std::map<PlayState, std::uint32_t> numbers = {{{game.root()}, 0}};
  std::vector<OddsNode> nodes;
  std::size_t links = 0;
  odds::PositionOdds position{};
  Picture picture;
  for (std::deque<PlayState> open = {{game.root()}}; !open.empty(); open.pop_front()) {
    budget.check();
    const PlayState state = open.front();
    // The throws of one position follow each other.
    if (nodes.empty() || state.position != position.state) {
      position = solver.odds_of(state.position);
      picture = picture_of(game, state.position);
    }
    const std::vector<PlayChoice> choices = play_choices(position.choices, state);
    const std::optional<PlayEnd> end = choices.empty() ? game.end(state) : std::nullopt;
    writer.add_picture(picture, end ? end->reason : "", end ? end->score : std::nullopt);
    OddsNode& node = nodes.emplace_back();
    if (end) {
      node.outcome = Outcome::of(end->result, 0);
      continue;
    }
    if (!position.best) throw Budget::time_up();
    const ChoiceOdds proved = choice_odds(position, state);
    node.numbers = {proved.best};
    std::ranges::transform(proved.odds, std::back_inserter(node.numbers), odds_number);
    for (const PlayChoice& choice : choices) {
      for (const PlayStep& step : choice.steps) {
        const auto [target, is_new] = numbers.try_emplace(step.next, numbers.size());
        if (is_new) open.push_back(step.next);
        node.links.push_back({writer.number_of(step, choice.name), target->second});
      }
    }
    links += node.links.size();
    if (links > most_links) throw too_large_to_play();
  }
  for (const OddsNode& node : nodes) {
    writer.write_node(node.outcome, node.numbers, node.links.size());
    for (const auto& [step, target] : node.links) writer.write_link(step, target);
  }
  return writer.json();
}

}  // namespace solve::tools
