// What compiled rules share with the program. This is C, and the program includes it as C++.
//
// NOLINTBEGIN(modernize-use-using)
#ifndef SOLVE_SCRIPT_CONTEXT_H
#define SOLVE_SCRIPT_CONTEXT_H

#include <stdint.h>

/// A Lua value. Each has one form, so two values are equal exactly if their bits are.
///
///   top 4 bits   the other 60
///   0 or 15      a whole number, below 2^52 in size, as itself
///   float_tag    any other number: its sign, 7 bits of exponent, and all of its fraction
///   string_tag   the string's place in Context::strings
///   table_tag    where its Table is in the memory
///   field_tag    which layer, marker or counter
///   function_tag which function, in bits 32 and up; below, where a closure's upvalues are
///   plain_tag    nil, false or true
typedef long long Tagged;

enum { float_tag = 1, string_tag, table_tag, field_tag, function_tag, plain_tag };

#define TAGGED(tag, payload) ((Tagged)(tag) << 60 | (payload))
#define TAGGED_NIL TAGGED(plain_tag, 0)
#define TAGGED_FALSE TAGGED(plain_tag, 1)
#define TAGGED_TRUE TAGGED(plain_tag, 2)
/// In place of a result that cannot be had.
#define TAGGED_FAILURE TAGGED(plain_tag, 3)

typedef struct {
  /// The values of the keys 1 to `capacity` are in the memory from `items` on.
  uint32_t items, capacity;
  /// The highest of those keys that has a value, and how many have one.
  uint32_t length, count;
  /// Other keys are in an open hash table of key and value pairs, if `nodes` is not 0.
  uint32_t nodes, node_mask, node_count;
  /// A missing key is then a matter for the interpreter.
  uint32_t has_metatable;
} Table;

enum { table_words = sizeof(Table) / sizeof(Tagged), most_results = 16 };

/// A text's part in a move's label: appending it takes a label to label * power + code.
typedef struct {
  uint32_t code, power;
} LabelPart;

/// What is wanted of a position, as bits.
enum {
  asks_result = 1,
  asks_moves = 2,
  asks_labels = 4,
  asks_lead = 8,
  /// Why the game is over.
  asks_reason = 16,
  /// With asks_moves: only whether there is a move. The list is then not to be read.
  asks_only_whether = 32,
  /// With asks_labels: the moves' names too.
  asks_names = 64
};

/// Why compiled code has left a position to the interpreter. A mistake in the file has no number.
enum {
  obstacle_none,
  obstacle_print,
  obstacle_pattern,
  obstacle_many_values,
  obstacle_fractional_loop,
  obstacle_holes,
  obstacle_large_number,
  obstacle_direction,
  obstacle_depth,
  obstacle_memory,
  /// These two are no obstacles: there is no room for the next move, and the time is up.
  obstacle_no_room,
  obstacle_stopped
};

/// One thread's state. The memory for tables and closures follows it: first the constants, and then
/// what the hooks make, which is dropped after each position.
typedef struct Context Context;
struct Context {
  uint64_t words[8];
  uint64_t words_before[8];

  uint64_t* successors;
  uint32_t* labels;
  /// `limit` is `room` while a hook may make moves, and otherwise 0.
  uint32_t made, limit, room;
  uint32_t asked, may_move;

  /// In words of the memory.
  uint32_t constants_end, used, size;
  const LabelPart* strings;
  const LabelPart* cell_names;

  /// A function's results after the first, from index 2, and how many there are in all.
  Tagged results[most_results + 1];
  Tagged count;

  /// Zero has one form here, and two in Lua, where they print differently.
  int has_negative_zero;
  volatile int must_stop;
  int obstacle;
  /// Of the game file.
  int line;
  uintptr_t stack_limit;
  void* exit[5];

  void* owner;
  /// Each of these gives TAGGED_FAILURE if it cannot do its work.
  Tagged (*store)(Context*, Tagged table, Tagged key, Tagged value);
  Tagged (*sorted_keys)(Context*, Tagged table);
  Tagged (*add_name)(Context*, int count, const Tagged* parts);
  Tagged (*call_pure)(Context*, int function, int count, const Tagged* arguments);
};

static inline Tagged* memory_of(Context* c) { return (Tagged*)(c + 1); }
static inline Table* table_at(Context* c, Tagged table) {
  return (Table*)(memory_of(c) + (uint32_t)table);
}
static inline int tag_of(Tagged value) { return (int)(value >> 60); }
static inline int is_integer(Tagged value) { return (unsigned)(tag_of(value) + 1) < 2; }

/// The pair that has the key, or the empty pair where it would go.
static inline Tagged* node_for(Context* c, const Table* table, Tagged key) {
  Tagged* nodes = memory_of(c) + table->nodes;
  uint64_t place = (uint64_t)key * 0x9E3779B97F4A7C15U >> 40;
  for (;; ++place) {
    Tagged* node = nodes + 2 * (place & table->node_mask);
    if (node[0] == key || node[0] == TAGGED_NIL) return node;
  }
}

enum { least_exponent = 963, infinite_exponent = 127 };

/// For a whole number or a float.
static inline double real_of(Tagged value) {
  if (is_integer(value)) return (double)value;
  const uint64_t exponent = value >> 52 & 127;
  const uint64_t bits = (uint64_t)(value >> 59 & 1) << 63 | (value & ((1LL << 52) - 1)) |
                        (exponent == infinite_exponent ? 2047 : exponent + least_exponent) << 52;
  double real;
  __builtin_memcpy(&real, &bits, sizeof real);
  return real;
}

/// Fails for NaN, outside 2^-60 to 2^66, and from 2^52 to 2^54. That gap lets a small constant be
/// added to a whole number with no check.
static inline Tagged tagged_number(double real) {
  const double size = __builtin_fabs(real);
  if (size < 0x1p52 && real == (double)(Tagged)real) return (Tagged)real;
  uint64_t bits;
  __builtin_memcpy(&bits, &real, sizeof bits);
  uint64_t exponent = (bits >> 52 & 2047) - least_exponent;
  if (size == __builtin_inf()) {
    exponent = infinite_exponent;
  } else if (exponent >= infinite_exponent || (size >= 0x1p52 && size < 0x1p54)) {
    return TAGGED_FAILURE;
  }
  return TAGGED(float_tag, (Tagged)(bits >> 63 << 59 | exponent << 52 | bits << 12 >> 12));
}

#endif
// NOLINTEND(modernize-use-using)
