#include "games/script/runtime/executor.hpp"

#include <bit>
#include <cstring>

#include <fmt/format.h>

#include "games/script/runtime/tables.hpp"
#include "solver/base/overdue.hpp"
#include "solver/text.hpp"

namespace solve::script {
namespace {

/// For the tables that hooks make, in words.
constexpr std::uint32_t first_scratch = 4 << 10;
constexpr std::uint32_t most_scratch = 2 << 20;
constexpr std::uintptr_t most_stack_bytes = 192 << 10;
/// The interpreter then takes over. It has the limit that users are told of, and the message.
constexpr std::uint64_t most_ticks = ticks_per_second / 2;

/// No exception may pass through compiled code. The interpreter meets the same error when it does
/// the position again.
Tagged or_failure(const auto& work) {
  try {
    return work();
  } catch (const std::exception&) {
    return TAGGED_FAILURE;
  }
}

/// The caller reads an ending as one word, and would wait for two halves to be written.
void set(Ending& ending, Ending value) {
  const auto word = std::bit_cast<std::uint64_t>(value);
  std::memcpy(static_cast<void*>(&ending), &word, sizeof word);
}

}  // namespace

Executor::Executor(const CompiledRules& rules, Interpreter& interpreter,
                   const Description& description)
    : rules_(rules),
      description_(description),
      strings_(interpreter, rules.strings),
      cell_names_{label_part("+")},
      stride_(interpreter.start().size()) {
  for (const std::string& name : description.cell_names) cell_names_.push_back(label_part(name));
  std::uint32_t words = rules.memory.size() + 3 * rules.entries.size() + first_scratch;
  while (!set_memory(words)) words *= 2;
}

bool Executor::set_memory(std::uint32_t words) {
  static_assert(sizeof(Context) % sizeof(Tagged) == 0);
  storage_ = std::vector<Tagged>(sizeof(Context) / sizeof(Tagged) + words);
  context_ = new (storage_.data()) Context{};
  Context& context = *context_;
  context.owner = this;
  context.cell_names = cell_names_.data();
  context.store = store_item;
  context.sorted_keys = [](Context* own, Tagged table) {
    return list_keys(own, table, static_cast<Executor*>(own->owner)->strings_.texts());
  };
  context.call_pure = [](Context* own, int function, int count, const Tagged* arguments) {
    Strings& strings = static_cast<Executor*>(own->owner)->strings_;
    return or_failure([&] {
      return strings.call_pure(*own, function, {arguments, arguments + count});
    });
  };
  context.add_name = [](Context* own, int count, const Tagged* parts) {
    return or_failure([&] {
      return static_cast<Executor*>(own->owner)->add_name({parts, parts + count});
    });
  };
  std::ranges::copy(rules_.memory, memory_of(context_));
  context.used = rules_.memory.size();
  context.size = words;
  for (std::size_t at = 0; at < rules_.entries.size(); at += 3) {
    const Tagged* entry = &rules_.entries[at];
    if (store_node(context_, *table_at(context_, entry[0]), entry[1], entry[2]) == TAGGED_FAILURE)
      return false;
  }
  context.constants_end = context.used;
  return true;
}

bool Executor::append_cell(std::string& name, Tagged cell) {
  if (description_.cell_names.empty()) {
    if (is_integer(cell)) name += std::to_string(cell);
    if (tag_of(cell) == string_tag) name += strings_.texts()[static_cast<std::uint32_t>(cell)];
    constexpr Tagged least_with_exponent = 100'000'000'000'000;
    return tag_of(cell) == string_tag || (is_integer(cell) && std::abs(cell) < least_with_exponent);
  }
  const std::optional<int> bit = description_.mover_bit;
  if (!description_.turned_cells.empty() &&
      (context_->words_before[*bit / 64] >> *bit % 64 & 1) != 0) {
    cell = description_.turned_cells[cell - 1];
  }
  name += description_.cell_names[cell - 1];
  return true;
}

// The label was made first, which has checked each part.
Tagged Executor::add_name(std::span<const Tagged> parts) {
  constexpr std::size_t longest_name = 1000;
  std::string name;
  for (const Tagged part : parts) {
    if (tag_of(part) == string_tag) {
      name += strings_.texts()[static_cast<std::uint32_t>(part)];
    } else if (tag_of(part) == table_tag) {
      const Table& list = *table_at(context_, part);
      for (std::uint32_t index = 0; index < list.length; ++index) {
        if (index > 0) name += '+';
        if (!append_cell(name, memory_of(context_)[list.items + index])) return TAGGED_FAILURE;
      }
    } else if (tag_of(part) != plain_tag && !append_cell(name, part)) {
      return TAGGED_FAILURE;
    }
  }
  const auto is_allowed = [](char sign) { return sign >= '!' && sign <= '~' && sign != ','; };
  if (name.empty() || name.size() > longest_name || !std::ranges::all_of(name, is_allowed)) {
    return TAGGED_FAILURE;
  }
  if (const std::string& sign = description_.any_order; !sign.empty()) {
    std::vector<std::string> items = split(name, sign.front());
    std::erase(items, "");
    std::ranges::stable_sort(items, {}, [](const std::string& item) { return lower_case(item); });
    name = fmt::to_string(fmt::join(items, sign));
  }
  moves_->names.push_back(std::move(name));
  return TAGGED_NIL;
}

void Executor::on_tick() {
  const std::uint64_t ticks = thread_ticks.count - first_tick_;
  if (ticks > most_ticks || (ticks > 2 && is_overdue())) context_->must_stop = 1;
  sampled_line = context_->line;
}

bool Executor::has_made_room(MoveList& moves) {
  if (obstacle() == obstacle_no_room && moves.labels.size() < most_moves) {
    moves.grow(stride_);
    return true;
  }
  const std::uint32_t scratch = context_->size - context_->constants_end;
  if (obstacle() != obstacle_memory || scratch >= most_scratch) return false;
  return set_memory(context_->size + std::max(scratch, first_scratch));
}

bool Executor::answer(const std::uint64_t* position, unsigned asked, MoveList& moves,
                      Ending& ending) {
  const bool asks_whether = (asked & asks_only_whether) != 0;
  do {
    Context& context = *context_;
    for (std::size_t word = 0; word < std::size(context.words); ++word) {
      context.words[word] = context.words_before[word] = position[word];
      if (word + 1 == stride_) break;
    }
    if ((asked & asks_names) != 0) (moves_ = &moves)->names.clear();
    strings_.trim();
    context.strings = strings_.label_parts();
    context.successors = moves.successors.data();
    context.labels = moves.labels.data();
    context.room = asks_whether ? 0 : std::min<std::size_t>(moves.labels.size(), most_moves);
    context.made = context.limit = context.may_move = 0;
    context.asked = asked;
    context.used = context.constants_end;
    context.has_negative_zero = rules_.has_negative_zero;
    context.must_stop = 0;
    context.obstacle = obstacle_none;
    context.stack_limit =
        reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) - most_stack_bytes;
    first_tick_ = thread_ticks.count;
    const Listening listening(*this);
    const Tagged result = rules_.answer(&context);
    moves.size = context.made;
    if ((asked & asks_reason) != 0) {
      const Tagged reason = is_integer(result) ? context.results[3] : TAGGED_NIL;
      moves.reason =
          tag_of(reason) == string_tag ? strings_.texts()[static_cast<std::uint32_t>(reason)] : "";
    }
    if (result == TAGGED_NIL || (asks_whether && context.obstacle == obstacle_no_room)) {
      set(ending, {});
      return true;
    }
    if (result != TAGGED_FAILURE) {
      set(ending,
          {static_cast<std::int32_t>(result), static_cast<std::int32_t>(context.results[2])});
      return true;
    }
  } while (has_made_room(moves));
  return false;
}

}  // namespace solve::script
