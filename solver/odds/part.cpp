#include "solver/odds/part.hpp"

#include <cstring>
#include <numeric>

#include <fmt/format.h>

#include "solver/base/memory.hpp"
#include "solver/base/parallel.hpp"
#include "solver/text.hpp"

namespace solve::odds {
namespace {

constexpr std::size_t round_nodes = 64 * OddsTable::Reader::batch;
constexpr std::uint64_t copy_grain = 1 << 14;
/// Beside its entries: its number, head and bounds, and its share of the search for components.
constexpr std::uint64_t part_node_bytes = 64;

}  // namespace

bool Part::has_cycle(std::uint32_t component) const {
  const std::span<const Node> nodes = components_.nodes(component);
  return nodes.size() > 1 || std::ranges::any_of(entries(nodes[0]), [&](Entry entry) {
           return entry.is_move() && entry.target() == nodes[0];
         });
}

std::uint64_t Part::prune(std::span<const Node> nodes) {
  std::uint64_t spare = 0;
  Entry* end = heads_[nodes.back()];
  for (std::size_t i = nodes.size(); i-- > 0;) {
    Entry*& head = heads_[nodes[i]];
    const Entries old = entries_after(std::exchange(head, end));
    end = BoundsList::prune(old, head + 1);
    *head = head_of(end - head - 1);
    for (const Entry* entry = head + 2; entry != end; ++entry) {
      spare += entry->starts_choice() || (entry[0].is_move() && entry[-1].is_move()) ? 1 : 0;
    }
  }
  return spare;
}

void Part::gather_components(const Budget& budget) {
  std::vector<Node>& order = components_.order;
  std::vector<Node> renumbered(node_count());
  std::iota(renumbered.begin() + size(), renumbered.end(), size());
  for (std::uint32_t component = 0; component < components_.count(); ++component) {
    const Node first = components_.starts[component];
    const Node last = components_.starts[component + 1] - 1;
    for (Node place = first; place <= last; ++place) {
      const Node node = last - (place - first);
      renumbered[std::exchange(order[place], node)] = node;
      components_.number[node] = component;
    }
  }
  std::vector<std::uint64_t> starts(size() + 1);
  for (Node node = 0; node < size(); ++node)
    starts[renumbered[node] + 1] = 1 + entries(node).size();
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  entries_ = Buffer((starts.back() + entries_ahead) * sizeof(Entry));
  const std::vector<Entry*> old_heads = heads_;
  const std::vector<Node> old_in_table = in_table_;
  parallel_ranges(size(), copy_grain, [&](std::uint64_t begin, std::uint64_t end) {
    budget.check();
    for (Node old = begin; old < end; ++old) {
      const Node node = renumbered[old];
      in_table_[node] = old_in_table[old];
      Entry* out = heads_[node] = &entries_.as<Entry>()[starts[node]];
      *out++ = *old_heads[old];
      for (const Entry entry : entries_after(old_heads[old])) *out++ = entry.renumbered(renumbered);
    }
  });
}

void Part::store_in(OddsTable& table) const {
  parallel_ranges(size(), copy_grain, [&](std::uint64_t begin, std::uint64_t end) {
    for (Node node = begin; node < end; ++node) table[in_table_[node]] = (*this)[node];
  });
}

PartFinder::PartFinder(const OddsTable& table, const std::function<bool(Node)>& is_done, Node size,
                       const Budget& budget)
    : table_(table),
      size_(size),
      budget_(budget),
      is_done_(table.node_count(), true),
      is_seen_(table.node_count()),
      in_part_(table.node_count() * sizeof(Node)),
      batches_(round_nodes / OddsTable::Reader::batch) {
  for (Node node = 0; node < table.size(); ++node) {
    if (node % (1 << 20) == 0) budget.check();
    if (is_done(node)) continue;
    is_done_[node] = false;
    ++mark_counts_[table.marks()[node]];
    ++left_;
  }
}

Part PartFinder::next() {
  // From the root, the positions come in the order of play, which is the best for sweeps.
  if (const Node root = table_.find(table_.root()); left_ <= size_ && !is_done_[root]) {
    see(root);
    expand_waiting(no_node);
  }
  while (nodes_.size() < std::min(size_, left_)) {
    // Many seeds at once keep the threads busy where each leads to little. But two of them could
    // bring two large components into one part, so they are taken back if they lead to much.
    const Node first_node = nodes_.size();
    const std::size_t first_exit = exits_.size();
    const auto place = std::pair(seed_mark_, seed_node_);
    const Node much = size_ / 16;
    take_seeds();
    if (!expand_waiting(seed_count_ == 1 ? no_node : first_node + much)) {
      take_back(first_node, first_exit);
      std::tie(seed_mark_, seed_node_) = place;
      seed_count_ = (seed_count_ + 7) / 8;
    } else if (nodes_.size() - first_node <= much / 4) {
      seed_count_ = std::min(2 * seed_count_, round_nodes);
    }
  }
  return finish();
}

void PartFinder::take_seeds() {
  const Mark* marks = table_.marks().data();
  for (std::size_t taken = 0; taken < seed_count_ && seed_mark_ >= 0;) {
    const void* found = mark_counts_[seed_mark_] == 0 ? nullptr
                                                      : std::memchr(marks + seed_node_, seed_mark_,
                                                                    table_.size() - seed_node_);
    if (found == nullptr) {
      --seed_mark_;
      seed_node_ = 0;
      if (taken > 0) return;
      continue;
    }
    const Node seed = static_cast<const Mark*>(found) - marks;
    seed_node_ = seed + 1;
    if (is_done_[seed] || is_seen_[seed]) continue;
    see(seed);
    ++taken;
  }
}

void PartFinder::see(Node node) {
  if (is_seen_[node]) return;
  is_seen_[node] = true;
  if (is_done_[node]) {
    exits_.push_back(node);
  } else {
    waiting_[table_.marks()[node]].push_back(node);
  }
}

// The lowest layer goes first, so the positions are numbered nearly in the order of play.
bool PartFinder::expand_waiting(Node most) {
  while (!waiting_.empty()) {
    if (nodes_.size() > most) return false;
    std::deque<Node>& layer = waiting_.begin()->second;
    const std::size_t count = std::min(layer.size(), round_nodes);
    nodes_.insert(nodes_.end(), layer.begin(), layer.begin() + count);
    layer.erase(layer.begin(), layer.begin() + count);
    if (layer.empty()) waiting_.erase(waiting_.begin());
    expand_round(std::span(nodes_).last(count));
  }
  return true;
}

void PartFinder::expand_round(std::span<const Node> nodes) {
  constexpr std::size_t grain = OddsTable::Reader::batch;
  parallel_ranges(nodes.size(), grain, [&](std::uint64_t begin, std::uint64_t end) {
    budget_.check();
    Batch& batch = batches_[begin / grain];
    table_.read(nodes.subspan(begin, end - begin), batch.reader);
    const std::vector<bool>& is_seen = is_seen_;
    batch.unseen.resize(batch.reader.entries.size());
    std::size_t count = 0;
    for (const Entry entry : batch.reader.entries) {
      batch.unseen[count] = entry.target();
      count += (entry.bits & 1) & static_cast<unsigned>(!is_seen[entry.target_or_zero()]);
    }
    batch.unseen.resize(count);
  });
  for (std::size_t begin = 0; begin < nodes.size(); begin += grain) {
    append(batches_[begin / grain], nodes_.size() - nodes.size() + begin);
  }
  const std::uint64_t held = table_.bytes() + in_part_.size() + 2 * block_bytes_ +
                             nodes_.size() * part_node_bytes + exits_.size() * (4 + sizeof(Bounds));
  if (held > budget_.memory) {
    throw ResourceError(fmt::format(
        "this game needs more than the {} of memory allowed: it has {} positions, and the moves of "
        "at least {} must be held at once; raise --memory, or choose smaller rules",
        memory_text(static_cast<double>(budget_.memory)), grouped(table_.size()),
        grouped(nodes_.size())));
  }
}

void PartFinder::append(Batch& batch, Node first_node) {
  constexpr std::uint64_t most_block_bytes = 16 << 20;
  for (const Node node : batch.unseen)
    prefetch_memory(&table_.marks()[std::min(node, table_.size() - 1)]);
  const std::vector<Entry>& entries = batch.reader.entries;
  if (room_.size() < entries.size()) {
    const std::uint64_t bytes = std::min(block_bytes_ / 2, most_block_bytes) / 64 * 64;
    room_ = blocks_.emplace_back(bytes + entries.size() * sizeof(Entry)).as<Entry>();
    block_bytes_ += room_.size_bytes();
  }
  std::ranges::copy(entries, room_.begin());
  runs_.push_back({room_.first(entries.size()), first_node});
  room_ = room_.subspan(entries.size());
  for (const Node node : batch.unseen) see(node);
}

void PartFinder::take_back(Node first_node, std::size_t first_exit) {
  for (const auto& [mark, layer] : std::exchange(waiting_, {})) {
    for (const Node node : layer) is_seen_[node] = false;
  }
  for (; nodes_.size() > first_node; nodes_.pop_back()) is_seen_[nodes_.back()] = false;
  for (; exits_.size() > first_exit; exits_.pop_back()) is_seen_[exits_.back()] = false;
  for (; !runs_.empty() && runs_.back().first_node >= first_node; runs_.pop_back()) {
    const std::span<Entry> freed = runs_.back().entries;
    if (freed.data() + freed.size() == room_.data())
      room_ = {freed.data(), freed.size() + room_.size()};
  }
}

Part PartFinder::finish() {
  Part part(table_, nodes_.size() + exits_.size());
  part.heads_.resize(nodes_.size());
  left_ -= nodes_.size();
  for (const Node node : nodes_) is_done_[node] = true;
  part.in_table_ = std::exchange(nodes_, {});
  part.in_table_.insert(part.in_table_.end(), exits_.begin(), exits_.end());
  exits_.clear();
  for (const Node node : part.in_table_) is_seen_[node] = false;

  const std::span in_part = in_part_.as<Node>();
  parallel_ranges(part.node_count(), copy_grain, [&](std::uint64_t begin, std::uint64_t end) {
    for (Node node = begin; node < end; ++node) in_part[part.in_table_[node]] = node;
  });
  parallel_ranges(runs_.size(), 64, [&](std::uint64_t begin, std::uint64_t end) {
    budget_.check();
    for (const auto& [entries, first_node] : std::span(runs_).subspan(begin, end - begin)) {
      for (Entry& entry : entries) entry = entry.renumbered(in_part);
      Node node = first_node;
      for (std::size_t at = 0; at < entries.size(); at += 1 + entries[at].weight()) {
        part.heads_[node++] = &entries[at];
      }
    }
  });
  part.components_ = strong_components(
      part.size(), [&](Node node) { return part.entries(node); },
      [](Entry entry) { return entry.target() | ((entry.bits & 1) - 1); }, budget_);
  part.gather_components(budget_);
  runs_.clear();
  blocks_.clear();
  room_ = {};
  block_bytes_ = 0;
  parallel_ranges(part.node_count(), copy_grain, [&](std::uint64_t begin, std::uint64_t end) {
    for (Node node = begin; node < end; ++node) part[node] = table_[part.in_table_[node]];
  });
  return part;
}

// A node is sure to end if it can come nearer to an end without any risk of reaching an unsure
// node. Each node that is found to be unsure may make others so.
std::vector<bool> unsure_to_end(const Part& part, const Budget& budget) {
  std::vector<bool> is_unsure(part.node_count());
  std::vector<bool> can_end(part.node_count());
  for (Node exit = part.size(); exit < part.node_count(); ++exit) {
    is_unsure[exit] = part.is_hopeless(exit);
    can_end[exit] = !part.is_hopeless(exit);
  }
  const auto is_safe = [&](Entry move) { return !is_unsure[move.target()]; };
  const auto is_nearer = [&](Entry move) -> bool { return can_end[move.target()]; };
  std::uint64_t steps = 0;
  const auto find_ways = [&](std::span<const Node> nodes) {
    bool has_found = false;
    for (const Node node : nodes) {
      if (++steps % 65536 == 0) budget.check();
      if (can_end[node] || is_unsure[node]) continue;
      can_end[node] = has_choice(part.entries(node), is_safe, is_nearer);
      has_found = has_found || can_end[node];
    }
    return has_found;
  };
  for (std::uint32_t component = 0; component < part.components().count(); ++component) {
    const std::span<const Node> nodes = part.components().nodes(component);
    for (bool has_dropped = true; std::exchange(has_dropped, false);) {
      for (const Node node : nodes) can_end[node] = false;
      while (find_ways(nodes)) continue;
      for (const Node node : nodes) {
        if (!can_end[node] && !is_unsure[node]) is_unsure[node] = has_dropped = true;
      }
    }
  }
  return is_unsure;
}

}  // namespace solve::odds
