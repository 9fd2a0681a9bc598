#include "solver/odds/odds_table.hpp"

#include <mutex>

#include <fmt/format.h>

#include "solver/base/memory.hpp"
#include "solver/retrograde/hashed/key_source.hpp"
#include "solver/text.hpp"

namespace solve::odds {
namespace {

/// The least that a position takes: its key, its bounds and its number in a part.
constexpr std::uint64_t least_position_bytes = 24;

[[noreturn]] void refuse_size(std::uint64_t positions, const Budget& budget) {
  if (positions > Positions::most) {
    throw ResourceError(fmt::format("this game has more than {} positions, which is the limit",
                                    grouped(Positions::most)));
  }
  throw ResourceError(
      fmt::format("this game needs more than the {} of memory allowed: it has at least {} "
                  "positions; raise --memory, or choose smaller rules",
                  memory_text(static_cast<double>(budget.memory)), grouped(positions)));
}

[[noreturn]] void refuse_positions() {
  throw DamagedTable("the table is damaged: it has other positions than the game");
}

void append_key(const std::uint64_t* key, std::size_t words, ReachedList& list) {
  std::uint64_t* reached = list.append();
  reached[0] = hash_words({key, words});
  reached[1] = Reached::tag(0, Turn::passes);
  for (std::size_t i = 0; i < words; ++i) reached[Reached::head_words + i] = key[i];
}

}  // namespace

void require_room_for_table(std::uint64_t positions, const Budget& budget) {
  if (positions > Positions::most || positions * least_position_bytes > budget.memory) {
    refuse_size(positions, budget);
  }
}

Positions find_positions(const ChanceGame& game, const State& root, const Budget& budget) {
  const GameTraits& traits = game.traits();
  const std::size_t words = traits.key_words;
  const bool has_scores = traits.goal == Goal::highest_score || traits.goal == Goal::lowest_score;
  std::optional<PayoffRange> scores;
  std::mutex scores_mutex;
  const auto note_end = [&](std::optional<GameEnd> end) {
    if (!has_scores || !end) return;
    const int payoff = payoff_of(*end, traits.goal);
    const std::scoped_lock lock(scores_mutex);
    const PayoffRange known = scores.value_or(PayoffRange{payoff, payoff});
    scores = {std::min(known.lowest, payoff), std::max(known.highest, payoff)};
  };
  const auto expand = [&](std::span<const std::uint64_t> keys, Expansion& out) {
    out.reset(keys.size() / words);
    out.moves.reset(words);
    KeyedBranches branches;
    State state;
    for (std::size_t i = 0; i < out.endings.size(); ++i) {
      std::copy_n(&keys[i * words], words, state.words.begin());
      branches.clear();
      const std::optional<GameEnd> end = game.expand_to_keys(state, true, branches);
      if (end) out.endings[i] = Outcome::of(end->result, 0);
      note_end(end);
      for (std::size_t j = 0; has_scores && j < branches.steps.size(); ++j) {
        note_end(branches.steps[j].end);
      }
      for (std::size_t at = 0; at < branches.keys.size(); at += words) {
        append_key(&branches.keys[at], words, out.moves);
      }
    }
  };
  ReachedList roots;
  roots.reset(words);
  append_key(game.key(root).words.data(), words, roots);
  try {
    Discovered found =
        discover({{words, 0}, expand, true}, std::move(roots), budget,
                 {.most_keys = std::min(Positions::most, budget.memory / least_position_bytes)});
    return {std::move(found.stages.front().keys), scores.value_or(PayoffRange())};
  } catch (const TooManyKeys& shortage) {
    refuse_size(shortage.found, budget);
  }
}

OddsTable::OddsTable(const ChanceGame& game, const State& root, Positions positions)
    : BoundsList(game.traits(), positions.payoffs,
                 positions.keys.size() + positions.payoffs.highest - positions.payoffs.lowest + 1),
      game_(game),
      root_(root),
      keys_(std::move(positions.keys)) {
  std::fill_n(&(*this)[0], size(), widest());
  for (Node node = size(); node < node_count(); ++node) {
    (*this)[node] = of_payoff(payoffs().lowest + static_cast<int>(node - size()));
  }
}

Node OddsTable::find_key(const State& key) const {
  const std::uint64_t hash = hash_words({key.words.data(), game_.traits().key_words});
  return keys_.find(keys_.bucket(hash), key.words.data()).value_or(no_node);
}

State OddsTable::position(Node node) const {
  State state;
  keys_.read_key(node, state.words.data());
  return state;
}

void OddsTable::read(std::span<const Node> nodes, Reader& reader, bool checks_symmetry) const {
  reader.branches.clear();
  reader.ends.clear();
  for (const Node node : nodes) {
    keys_.prefetch_position(node);
    prefetch_memory(&marks()[node]);
  }
  for (const Node node : nodes) {
    const auto end = game_.expand_to_keys(position(node), checks_symmetry, reader.branches);
    if (end.has_value() != is_finished(node)) refuse_positions();
    reader.ends.emplace_back(end, reader.branches.steps.size());
  }
  number_moves(reader);
}

Entries OddsTable::read(const State& state, Reader& reader) const {
  reader.branches.clear();
  const auto end = game_.expand_to_keys(state, false, reader.branches);
  reader.ends = {{end, reader.branches.steps.size()}};
  number_moves(reader);
  return entries_after(reader.entries.data());
}

void OddsTable::number_moves(Reader& reader) const {
  const GameTraits& traits = game_.traits();
  const std::size_t words = traits.key_words;
  const std::uint64_t* const keys = reader.branches.keys.data();
  std::vector<const std::uint32_t*>& buckets = reader.buckets;
  buckets.resize(reader.branches.keys.size() / words);
  for (std::size_t i = 0; i < buckets.size(); ++i) {
    buckets[i] = keys_.bucket(hash_words({keys + i * words, words}));
    prefetch_memory(buckets[i]);
  }
  constexpr std::size_t ahead = 24;
  for (std::size_t i = 0; i < std::min(ahead, buckets.size()); ++i) keys_.prefetch_keys(buckets[i]);
  std::size_t next = 0;
  const auto next_target = [&] {
    keys_.prefetch_keys(buckets[std::min(next + ahead, buckets.size() - 1)]);
    const std::optional<Node> node = keys_.find(buckets[next], keys + next * words);
    if (!node) refuse_positions();
    ++next;
    return *node;
  };
  const auto node_of = [&](GameEnd end) {
    const int payoff = payoff_of(end, goal());
    if (payoff < payoffs().lowest || payoff > payoffs().highest) refuse_positions();
    return size() + (payoff - payoffs().lowest);
  };
  reader.entries.clear();
  std::size_t first = 0;
  for (const auto& [end, last] : reader.ends) {
    append_entries(
        traits, end, std::span(reader.branches.steps).subspan(first, last - first), next_target,
        node_of, [&](Node node) { return is_finished(node); }, reader.entries);
    first = last;
  }
}

}  // namespace solve::odds
