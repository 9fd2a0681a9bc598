#include "solver/odds/lookahead.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

namespace solve::odds {

Lookahead look_ahead(const ChanceGame& game, const State& state, const OddsTable* table,
                     std::uint64_t memory) {
  constexpr std::uint64_t bytes_a_step = 256;
  constexpr std::size_t least_steps = 1000;
  constexpr int most_sweeps = 100;
  const std::uint64_t most_steps = std::min<std::uint64_t>(200'000, memory / 2 / bytes_a_step);
  const auto deadline = Budget::Clock::now() + std::chrono::milliseconds(100);
  const GameTraits& traits = game.traits();

  // Breadth first. The root is expanded as it is, so that its branches keep their order.
  std::vector<State> keys = {game.key(state)};
  boost::unordered_flat_map<State, Node, ByBytes> nodes = {{keys[0], 0}};
  KeyedBranches branches;
  std::vector<std::pair<std::optional<GameEnd>, std::size_t>> ends;
  std::vector<Node> targets;
  const auto goes_on = [&](std::size_t steps) {
    return steps < least_steps || (steps < most_steps && Budget::Clock::now() < deadline);
  };
  while (ends.size() < keys.size() && goes_on(branches.steps.size())) {
    branches.keys.clear();
    // Without a table, nothing has checked the symmetry.
    const auto end =
        game.expand_to_keys(ends.empty() ? state : keys[ends.size()], table == nullptr, branches);
    ends.emplace_back(end, branches.steps.size());
    for (std::size_t at = 0; at < branches.keys.size(); at += traits.key_words) {
      State key;
      std::copy_n(&branches.keys[at], traits.key_words, key.words.begin());
      const auto [place, is_new] = nodes.try_emplace(key, keys.size());
      if (is_new) keys.push_back(key);
      targets.push_back(place->second);
    }
  }

  const PayoffRange payoffs = table != nullptr ? table->payoffs() : PayoffRange();
  BoundsList bounds(traits, payoffs, keys.size() + payoffs.highest - payoffs.lowest + 1);
  std::vector<bool> is_finished(keys.size());
  for (Node node = 0; node < keys.size(); ++node) {
    const Node stored = table != nullptr ? table->find_key(keys[node]) : no_node;
    bounds[node] = stored != no_node ? (*table)[stored] : bounds.widest();
    is_finished[node] = stored != no_node ? table->is_finished(stored)
                                          : node < ends.size() && ends[node].first.has_value();
  }
  const auto node_of = [&](GameEnd end) {
    const int payoff = std::clamp(payoff_of(end, traits.goal), payoffs.lowest, payoffs.highest);
    const Node node = keys.size() + (payoff - payoffs.lowest);
    bounds[node] = bounds.of_payoff(payoff);
    return node;
  };
  std::vector<Entry> entries;
  std::vector<std::size_t> heads;
  auto target = targets.begin();
  std::size_t first = 0;
  for (const auto& [end, last] : ends) {
    heads.push_back(entries.size());
    append_entries(
        traits, end, std::span(branches.steps).subspan(first, last - first),
        [&] { return *target++; }, node_of, [&](Node node) -> bool { return is_finished[node]; },
        entries);
    first = last;
  }
  for (int sweep = 0; sweep < most_sweeps; ++sweep) {
    for (Node node = heads.size(); node-- > 0;) {
      bounds[node] = narrower(bounds[node], bounds.backed_up(entries_after(&entries[heads[node]])));
    }
  }
  const Entries own = entries_after(entries.data());
  return {std::move(bounds), {own.begin(), own.end()}};
}

}  // namespace solve::odds
