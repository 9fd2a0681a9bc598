#include "games/script/runtime/tables.hpp"

#include <algorithm>

namespace solve::script {
namespace {

/// A key up to this one is always in a table's list, where a set of cells is quickest.
constexpr Tagged dense_keys = 512;
/// Added to the count of a table that has a whole number beyond its list, and so no sure length.
constexpr std::uint32_t sparse_mark = 1U << 30;

/// So many words of nil, or 0 if there is no room.
std::uint32_t allocate_nils(Context* context, std::uint32_t words) {
  if (words > context->size - context->used) {
    context->obstacle = obstacle_memory;
    return 0;
  }
  std::fill_n(memory_of(context) + context->used, words, TAGGED_NIL);
  return std::exchange(context->used, context->used + words);
}

bool grow_list(Context* context, Table& table, std::uint32_t capacity) {
  const std::uint32_t items = allocate_nils(context, capacity);
  if (items == 0) return false;
  std::copy_n(memory_of(context) + table.items, table.length, memory_of(context) + items);
  table.items = items;
  table.capacity = capacity;
  return true;
}

std::span<Tagged> nodes_of(Context* context, const Table& table) {
  return {memory_of(context) + table.nodes, table.nodes == 0 ? 0 : 2 * (table.node_mask + 1)};
}

bool grow_nodes(Context* context, Table& table) {
  const std::span earlier = nodes_of(context, table);
  const std::uint32_t count = std::max<std::uint32_t>(earlier.size(), 8);
  const std::uint32_t nodes = allocate_nils(context, 2 * count);
  if (nodes == 0) return false;
  table.nodes = nodes;
  table.node_mask = count - 1;
  for (std::size_t at = 0; at < earlier.size(); at += 2) {
    if (earlier[at] != TAGGED_NIL) {
      std::copy_n(&earlier[at], 2, node_for(context, &table, earlier[at]));
    }
  }
  return true;
}

}  // namespace

Tagged store_node(Context* context, Table& table, Tagged key, Tagged value) {
  if (2 * table.node_count >= table.node_mask && !grow_nodes(context, table)) return TAGGED_FAILURE;
  Tagged* node = node_for(context, &table, key);
  table.node_count += node[0] == TAGGED_NIL;
  node[0] = key;
  node[1] = value;
  return TAGGED_NIL;
}

Tagged store_item(Context* context, Tagged table, Tagged key, Tagged value) {
  if (key == TAGGED_NIL) return TAGGED_FAILURE;
  Table& own = *table_at(context, table);
  if (!is_integer(key) || key < 1) return store_node(context, own, key, value);
  if (key > own.capacity) {
    const Tagged doubled = own.count < sparse_mark ? 2 * Tagged{own.capacity} : 0;
    if (key > std::max(dense_keys, doubled)) {
      own.count |= sparse_mark;
      return store_node(context, own, key, value);
    }
    if (value == TAGGED_NIL) return TAGGED_NIL;
    constexpr Tagged least_growth = 32;
    const Tagged wanted = std::max({doubled, key + key / 2, least_growth});
    if (!grow_list(context, own, std::min(wanted, std::max(dense_keys, doubled)))) {
      return TAGGED_FAILURE;
    }
  }
  Tagged* items = memory_of(context) + own.items;
  own.count += (value != TAGGED_NIL) - (items[key - 1] != TAGGED_NIL);
  items[key - 1] = value;
  own.length = std::max<std::uint32_t>(own.length, key);
  while (own.length > 0 && items[own.length - 1] == TAGGED_NIL) --own.length;
  return TAGGED_NIL;
}

Tagged list_keys(Context* context, Tagged table, std::span<const std::string> strings) {
  const Table& own = *table_at(context, table);
  const std::uint32_t most = own.capacity + own.node_count;
  const std::uint32_t list = allocate_nils(context, table_words + most);
  if (list == 0) return TAGGED_FAILURE;
  Tagged* const first = memory_of(context) + list + table_words;
  Tagged* end = first;
  for (std::uint32_t index = 0; index < own.capacity; ++index) {
    if (memory_of(context)[own.items + index] != TAGGED_NIL) *end++ = index + 1;
  }
  const std::span nodes = nodes_of(context, own);
  for (std::size_t at = 0; at < nodes.size(); at += 2) {
    if (nodes[at + 1] == TAGGED_NIL) continue;
    if (tag_of(nodes[at]) > string_tag && tag_of(nodes[at]) != plain_tag) return TAGGED_FAILURE;
    *end++ = nodes[at];
  }
  // Booleans, then numbers, then strings.
  const auto rank = [](Tagged key) {
    return tag_of(key) == plain_tag ? 0 : tag_of(key) == string_tag ? 2 : 1;
  };
  if (!nodes.empty()) {
    std::sort(first, end, [&](Tagged a, Tagged b) {
      if (rank(a) != rank(b)) return rank(a) < rank(b);
      if (rank(a) == 1) return real_of(a) < real_of(b);
      if (rank(a) == 0) return a < b;
      return strings[static_cast<std::uint32_t>(a)] < strings[static_cast<std::uint32_t>(b)];
    });
  }
  const auto count = static_cast<std::uint32_t>(end - first);
  *table_at(context, list) = {list + table_words, most, count, count, 0, 0, 0, 0};
  return TAGGED(table_tag, list);
}

}  // namespace solve::script
