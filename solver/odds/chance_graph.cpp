// Positions are found breadth first. Threads expand a round of them and look up their successors,
// and then one thread numbers those that are new.
#include "solver/odds/chance_graph.hpp"

#include <fmt/format.h>

#include "solver/base/memory.hpp"
#include "solver/base/parallel.hpp"
#include "solver/text.hpp"

namespace solve::odds {
namespace {

constexpr Node batch_nodes = 128;
constexpr Node round_batches = 32;
/// Beside its key and its entries: its pointer, slots, component and bounds.
constexpr std::uint64_t node_bytes = 56;

int payoff_of(GameEnd end, Goal goal) {
  if (goal == Goal::highest_score) return end.score;
  if (goal == Goal::lowest_score) return -end.score;
  if (goal == Goal::fewest_turns) return end.result == Value::win ? 0 : Entry::never_won;
  return static_cast<int>(end.result) - static_cast<int>(Value::draw);
}

}  // namespace

struct ChanceGraph::Batch {
  /// A move whose target has no number yet.
  struct Pending {
    std::size_t entry;
    State key;
    std::optional<int> payoff;
  };

  std::vector<Entry> entries;
  std::vector<Pending> pending;
  std::vector<Branch> branches;
};

ChanceGraph::ChanceGraph(const ChanceGame& game, const State& root, const Budget& budget)
    : game_(game), traits_(game.traits()), slots_(1024, no_node) {
  node_of_key(key_of(root));
  std::vector<Batch> batches(round_batches);
  for (Node first = 0; first < size();) {
    const Node count = std::min(size() - first, batch_nodes * round_batches);
    parallel_ranges(count, batch_nodes, [&](std::uint64_t begin, std::uint64_t end) {
      budget.check();
      expand(first + begin, first + end, batches[begin / batch_nodes]);
    });
    for (Node begin = 0; begin < count; begin += batch_nodes) {
      store(first + begin, first + std::min(begin + batch_nodes, count),
            batches[begin / batch_nodes]);
    }
    first += count;
    if (size() * node_bytes + keys_.size() * 8 + entry_count_ * sizeof(Entry) > budget.memory) {
      throw ResourceError(fmt::format(
          "this game needs more than the {} of memory allowed: {} positions were found so far; "
          "raise --memory, or choose smaller rules",
          memory_text(static_cast<double>(budget.memory)), grouped(size())));
    }
    budget.report("finding positions", size(), 0);
  }
  if (traits_.goal == Goal::fewest_turns) count_the_last_turn();
  components_ = strong_components(
      size(), [&](Node node) { return entries(node); },
      [](Entry entry) { return entry.is_move() ? entry.target() : no_node; }, budget);
}

State ChanceGraph::position(Node node) const {
  State state;
  std::copy_n(&keys_[node * traits_.key_words], traits_.key_words, state.words.begin());
  return state;
}

bool ChanceGraph::has_cycle(std::uint32_t component) const {
  const std::span<const Node> nodes = components_.nodes(component);
  return nodes.size() > 1 || std::ranges::any_of(entries(nodes[0]), [&](Entry entry) {
           return entry.is_move() && entry.target() == nodes[0];
         });
}

State ChanceGraph::key_of(State state) const {
  for (std::size_t i = 0; i < state.words.size(); ++i) state.words[i] &= traits_.key_mask.words[i];
  return state;
}

std::size_t ChanceGraph::slot_of(const State& key) const {
  const std::size_t words = traits_.key_words;
  const auto holds_key = [&](Node node) {
    for (std::size_t i = 0; i < words; ++i) {
      if (keys_[node * words + i] != key.words[i]) return false;
    }
    return true;
  };
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = hash_words({key.words.data(), words}) & mask;
  while (slots_[slot] != no_node && !holds_key(slots_[slot])) slot = (slot + 1) & mask;
  return slot;
}

Node ChanceGraph::add_node(const State& key) {
  if (size() == Entry::most_nodes) {
    throw ResourceError(fmt::format("this game has more than {} positions, which is the limit",
                                    grouped(Entry::most_nodes)));
  }
  keys_.insert(keys_.end(), key.words.begin(), key.words.begin() + traits_.key_words);
  entries_.push_back(nullptr);
  return size() - 1;
}

Node ChanceGraph::node_of_key(const State& key) {
  if (size() > slots_.size() / 2) {
    const std::vector<Node> old = std::exchange(slots_, std::vector(2 * slots_.size(), no_node));
    for (const Node node : old) {
      if (node != no_node) slots_[slot_of(position(node))] = node;
    }
  }
  Node& node = slots_[slot_of(key)];
  if (node == no_node) node = add_node(key);
  return node;
}

Node ChanceGraph::node_of_end(int payoff) {
  if (!ends_.contains(payoff)) {
    ends_[payoff] = add_node({});
    entries_.back() = blocks_.emplace_back(std::vector{Entry{1}, Entry::end(payoff)}).data();
  }
  return ends_[payoff];
}

void ChanceGraph::expand(Node first, Node last, Batch& batch) const {
  const bool turns_matter = !traits_.is_for_one || traits_.goal == Goal::fewest_turns;
  std::vector<Entry>& out = batch.entries;
  out.clear();
  batch.pending.clear();
  for (Node node = first; node < last; ++node) {
    if (entries_[node] != nullptr) continue;
    const std::size_t head = out.size();
    out.push_back({});
    if (const auto end = game_.expand(position(node), batch.branches)) {
      out.push_back(Entry::end(payoff_of(*end, traits_.goal)));
    }
    for (const Branch& branch : batch.branches) {
      if (branch.weight != 0) out.push_back(Entry::outcome(branch.weight, branch.starts_choice));
      const Node target = branch.end ? no_node : find(branch.next);
      if (target == no_node) {
        batch.pending.push_back({out.size(), key_of(branch.next), {}});
        if (branch.end) batch.pending.back().payoff = payoff_of(*branch.end, traits_.goal);
      }
      // An outcome's end is for the player who threw, so the turn stays with that player.
      const bool ends_turn = turns_matter && !branch.end && branch.turn == Turn::passes;
      out.push_back(Entry::move(target, ends_turn));
    }
    out[head].bits = out.size() - head - 1;
  }
}

void ChanceGraph::store(Node first, Node last, Batch& batch) {
  for (const Batch::Pending& move : batch.pending) {
    Entry& entry = batch.entries[move.entry];
    entry = Entry::move(move.payoff ? node_of_end(*move.payoff) : node_of_key(move.key),
                        entry.ends_turn());
  }
  entry_count_ += batch.entries.size();
  Entry* next = blocks_.emplace_back(batch.entries).data();
  for (Node node = first; node < last; ++node) {
    if (entries_[node] == nullptr) entries_[node] = std::exchange(next, next + 1 + next->bits);
  }
}

/// The turn in which the game ends counts, even if its player would have moved again.
void ChanceGraph::count_the_last_turn() {
  for (Entry* head : entries_) {
    for (Entry& entry : std::span(head + 1, head->bits)) {
      if (entry.is_move() && is_finished(entry.target())) entry = Entry::move(entry.target(), true);
    }
  }
}

}  // namespace solve::odds
