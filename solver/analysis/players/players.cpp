#include "solver/analysis/players/players.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "solver/analysis/players/move_choice.hpp"
#include "solver/text.hpp"

namespace solve {
namespace {

constexpr int deepest_search = 20;

const std::vector<std::string>& kind_names() {
  static const std::vector<std::string> names = {"random", "search", "mcts", "strong", "perfect"};
  return names;
}

}  // namespace

Player Player::named(std::string_view name) {
  const std::vector<std::string> parts = split(lower_case(without_spaces(name)), ':');
  const auto found = std::ranges::find(kind_names(), parts[0]);
  if (found == kind_names().end()) throw InputError(unknown_name("player", parts[0], kind_names()));
  Player player{static_cast<Kind>(found - kind_names().begin())};
  const bool searches = player.kind != Kind::random && player.kind != Kind::perfect;
  bool valid = parts.size() <= (player.kind == Kind::random ? 1 : 2);
  if (searches) {
    const bool by_depth = player.kind == Kind::search;
    const auto effort = parts.size() > 1 ? parse_integer(parts[1]) : by_depth ? 2 : 100;
    valid = valid && effort >= 1 && effort <= (by_depth ? deepest_search : most_playouts);
    player.effort = static_cast<int>(effort.value_or(0));
  } else if (parts.size() > 1) {
    player.slip = parse_real(parts[1]).value_or(-1);
    valid = valid && player.slip >= 0 && player.slip <= 1;
  }
  if (valid) return player;
  throw InputError(fmt::format(
      "{} is no player: write random, search:N (1 to {} plies), strong:N or mcts:N (1 to {} "
      "playouts), perfect or perfect:E (a slip rate from 0 to 1)",
      in_quotes(name), deepest_search, grouped(most_playouts)));
}

std::string Player::name() const {
  const std::string& word = kind_names()[static_cast<int>(kind)];
  if (effort > 0) return fmt::format("{}:{}", word, effort);
  return slip > 0 ? fmt::format("{}:{}", word, slip) : word;
}

void Player::train(Trainer& trainer, const Budget& budget) {
  if (kind == Kind::strong) trained = std::make_shared<StrongPlayer>(trainer.train(effort, budget));
}

bool Player::train_within(Trainer& trainer, const Budget& budget) {
  try {
    train(trainer, budget);
    return true;
  } catch (const Stopped&) {
    if (const auto so_far = trainer.so_far()) trained = std::make_shared<StrongPlayer>(*so_far);
    return false;
  }
}

Player Player::with_network(int number) const {
  Player player = *this;
  if (trained) player.trained = std::make_shared<StrongPlayer>(trained->with_network(number));
  return player;
}

std::vector<std::size_t> shuffled_indices(std::size_t count, Random& random) {
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  for (; count > 1; --count) std::swap(order[count - 1], order[random.below(count)]);
  return order;
}

std::size_t Player::choose(const PlayedGame& game, const BestPlay* best, const State& from,
                           std::span<const Successor> moves, Random& random,
                           const Budget& budget) const {
  return choose_move(*this, game, best, from, moves, random, budget);
}

Player::Choice Player::choose_within(const PlayedGame& game, const State& from,
                                     std::span<const Successor> moves, Random& random,
                                     const Budget& budget) const {
  if (moves.size() == 1 || kind == Kind::random) return {random.below(moves.size())};
  if (kind != Kind::search) {
    // choose() draws this number too, and the same seed must give the same move.
    random.chance(slip);
    return search_tree(*this, game, from, moves, random, budget);
  }
  // Each depth breaks ties by the same numbers, so the last gives the move of choose().
  const Random at_first = random;
  Choice choice;
  try {
    for (Player shallower{kind, 1}; shallower.effort <= effort; ++shallower.effort) {
      random = at_first;
      choice.move = shallower.choose(game, nullptr, from, moves, random, budget);
    }
  } catch (const Stopped&) {
    choice.at_full_strength = false;
  }
  return choice;
}

}  // namespace solve
