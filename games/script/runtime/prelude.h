// The C functions that translated hooks call. None reports an error: each gives up, and the
// interpreter then does the position again.
#ifndef SOLVE_SCRIPT_CONTEXT_H
#include "context.h"
// The translator defines these for each game.
#define WORDS 1
#define STRIDE 1
#define CELLS 1
#define NUMERALS 0
#define PURE_LESS 0
#define PURE_POWER 0
#define PURE_TOSTRING 0
#define PURE_TONUMBER 0
#endif

#define INLINE static inline __attribute__((always_inline))
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares w
#define EACH_WORD(w, count) _Pragma("GCC unroll 8") for (int w = 0; (w) < (count); ++(w))

__attribute__((cold, noinline, noreturn)) static void give_up_at(Context* c, int obstacle) {
  c->obstacle = obstacle;
  __builtin_longjmp(c->exit, 1);
}
#define GIVE_UP(c) (give_up_at(c, obstacle_none), 0)

INLINE void check_time(Context* c) {
  if (UNLIKELY(c->must_stop)) give_up_at(c, obstacle_stopped);
}

INLINE void check_depth(Context* c) {
  check_time(c);
  if (UNLIKELY((uintptr_t)__builtin_frame_address(0) < c->stack_limit)) {
    give_up_at(c, obstacle_depth);
  }
}

/// For the result of one of the program's functions, which has noted the obstacle.
INLINE Tagged succeeded(Context* c, Tagged value) {
  if (UNLIKELY(value == TAGGED_FAILURE)) give_up_at(c, c->obstacle);
  return value;
}

INLINE int is_true(Tagged value) { return (uint64_t)(value - TAGGED_NIL) > 1; }
INLINE Tagged boolean(int holds) { return TAGGED_FALSE + (holds != 0); }

INLINE Tagged with_tag(Context* c, Tagged value, int tag) {
  return UNLIKELY(tag_of(value) != tag) ? GIVE_UP(c) : value;
}

/// From 1 to `count`.
INLINE Tagged in_range(Context* c, Tagged value, uint64_t count) {
  return UNLIKELY((uint64_t)value - 1 >= count) ? GIVE_UP(c) : value;
}

// Numbers -----------------------------------------------------------------------------------------

#define PURE(c, function, count, ...) \
  succeeded(c, (c)->call_pure(c, function, count, (const Tagged[]){__VA_ARGS__}))

INLINE Tagged integer(Context* c, Tagged value) {
  return UNLIKELY(!is_integer(value)) ? GIVE_UP(c) : value;
}

INLINE Tagged not_too_large(Context* c, Tagged value) {
  if (UNLIKELY((uint64_t)((value >> 51) + 1) > 1)) give_up_at(c, obstacle_large_number);
  return value;
}

static inline double real(Context* c, Tagged value) {
  return real_of(is_integer(value) ? value : with_tag(c, value, float_tag));
}

static inline Tagged number(Context* c, double value) {
  const Tagged tagged = tagged_number(value);
  if (tagged == TAGGED_FAILURE) give_up_at(c, obstacle_large_number);
  if (tagged == 0 && __builtin_signbit(value)) c->has_negative_zero = 1;
  return tagged;
}

/// Arithmetic takes a string for the number that it spells.
static inline Tagged coerced(Context* c, Tagged value) {
  return tag_of(value) == string_tag ? PURE(c, PURE_TONUMBER, 1, value) : value;
}

INLINE Tagged multiply(Context* c, Tagged a, Tagged b) {
  Tagged product;
  if (__builtin_mul_overflow(a, b, &product)) give_up_at(c, obstacle_large_number);
  if (product == 0 && (a | b) < 0) c->has_negative_zero = 1;
  return not_too_large(c, product);
}

static inline Tagged divide(Context* c, Tagged a, Tagged b) {
  if (b == 0 && c->has_negative_zero) give_up_at(c, obstacle_large_number);
  return number(c, real(c, a) / real(c, b));
}

INLINE Tagged modulo(Context* c, Tagged a, Tagged b) {
  if (UNLIKELY(b == 0)) give_up_at(c, obstacle_large_number);
  const Tagged rest = a % b;
  return rest != 0 && (rest ^ b) < 0 ? rest + b : rest;
}

/// Powers of two are how Lua 5.1 makes sets of bits.
INLINE Tagged power(Context* c, Tagged base, Tagged exponent) {
  if (base == 2 && (uint64_t)exponent < 51) return 1LL << exponent;
  return PURE(c, PURE_POWER, 2, base, exponent);
}

static inline int is_less(Context* c, Tagged a, Tagged b) {
  if (is_integer(a) && is_integer(b)) return a < b;
  if (tag_of(a) == string_tag) return PURE(c, PURE_LESS, 2, a, b) == TAGGED_TRUE;
  return real(c, a) < real(c, b);
}

/// Down, or up if `is_up`.
static inline Tagged rounded(Context* c, Tagged value, int is_up) {
  if (is_integer(value)) return value;
  return number(c, is_up ? __builtin_ceil(real(c, value)) : __builtin_floor(real(c, value)));
}

/// The last value of a loop over whole numbers, whose limit may be any number.
static inline Tagged loop_limit(Context* c, Tagged limit, Tagged step) {
  limit = rounded(c, limit, step < 0);
  if (is_integer(limit)) return limit;
  return real_of(limit) < 0 ? -(1LL << 51) : 1LL << 51;
}

INLINE Tagged loop_integer(Context* c, Tagged value) {
  if (UNLIKELY(!is_integer(value))) give_up_at(c, obstacle_fractional_loop);
  return value;
}

/// The constants have a list of the first numerals.
INLINE Tagged to_string(Context* c, Tagged value) {
  if ((uint64_t)value - 1 < 100) return memory_of(c)[NUMERALS + table_words + value - 1];
  return PURE(c, PURE_TOSTRING, 1, value);
}

// Tables and closures -----------------------------------------------------------------------------

INLINE uint32_t allocate(Context* c, uint32_t words) {
  const uint32_t first = c->used;
  if (UNLIKELY(first + words > c->size)) give_up_at(c, obstacle_memory);
  c->used = first + words;
  return first;
}

INLINE Tagged new_table(Context* c, uint32_t capacity) {
  const uint32_t at = allocate(c, table_words + capacity);
  *table_at(c, at) = (Table){.items = at + table_words, .capacity = capacity};
  _Pragma("GCC unroll 8") for (uint32_t i = 0; i < capacity; ++i) {
    memory_of(c)[at + table_words + i] = TAGGED_NIL;
  }
  return TAGGED(table_tag, at);
}

/// For a constant table whose keys are all from 1 to its capacity.
INLINE Tagged list_item(Context* c, Tagged list, Tagged key, uint64_t capacity) {
  if ((uint64_t)key - 1 >= capacity) return TAGGED_NIL;
  return memory_of(c)[(uint32_t)list + table_words + key - 1];
}

/// For a key that is not in the table's list.
static inline Tagged node_item(Context* c, Tagged table, Tagged key) {
  return table_at(c, table)->nodes ? node_for(c, table_at(c, table), key)[1] : TAGGED_NIL;
}

INLINE Tagged item(Context* c, Tagged table, Tagged key) {
  const Table* own = table_at(c, table);
  if ((uint64_t)key - 1 < own->capacity) return memory_of(c)[own->items + key - 1];
  return own->nodes ? node_item(c, table, key) : TAGGED_NIL;
}

/// Passes on an item of a table that has a metatable.
INLINE Tagged present(Context* c, Tagged value, int obstacle) {
  if (UNLIKELY(value == TAGGED_NIL)) give_up_at(c, obstacle);
  return value;
}

/// Passes on an item of a table that may have a metatable.
INLINE Tagged unless_missing(Context* c, Tagged table, Tagged value, int obstacle) {
  if (UNLIKELY(value == TAGGED_NIL) && table_at(c, table)->has_metatable) give_up_at(c, obstacle);
  return value;
}

INLINE Tagged changeable(Context* c, Tagged table) {
  return UNLIKELY((uint32_t)with_tag(c, table, table_tag) < c->constants_end) ? GIVE_UP(c) : table;
}

INLINE void set_item(Context* c, Tagged table, Tagged key, Tagged value) {
  Table* own = table_at(c, table);
  if ((uint64_t)key - 1 < own->capacity && value != TAGGED_NIL) {
    Tagged* place = memory_of(c) + own->items + key - 1;
    own->count += *place == TAGGED_NIL;
    own->length = key > own->length ? key : own->length;
    *place = value;
  } else {
    succeeded(c, c->store(c, table, key, value));
  }
}

/// Lua's # may give the end of any run of items, so a list with holes has no sure length.
INLINE Tagged length_of(Context* c, Tagged table) {
  const Table* own = table_at(c, table);
  if (UNLIKELY(own->count != own->length)) give_up_at(c, obstacle_holes);
  return own->length;
}

/// An upvalue that can change is a box: the address of the variable, and room for the variable once
/// its block has ended.
typedef struct {
  Tagged* variable;
  Tagged kept;
} Box;

INLINE Box* open_box(Context* c, Box* box, Tagged* variable) {
  if (box) return box;
  box = (Box*)(memory_of(c) + allocate(c, 2));
  box->variable = variable;
  return box;
}

INLINE Box* close_box(Box* box) {
  if (box) {
    box->kept = *box->variable;
    box->variable = &box->kept;
  }
  return 0;
}

INLINE Tagged* upvalue(Context* c, Tagged closure, int index) {
  return memory_of(c) + (uint32_t)closure + index;
}

// The position ------------------------------------------------------------------------------------

/// Where a layer, a marker or some counters are in the position. A mask has a word for each of the
/// field's words, and marks a cell by the lowest bit of its slot.
typedef struct {
  int first_word, word_count, width, count;
  /// The first slot's bit, if the slots follow each other with no gap, and otherwise -1.
  int start;
  /// How far before a constant list of cells its mask is.
  int mask_distance;
  uint64_t all[8];
  /// The bit of each slot, from 1, and the slot of each bit, counted from the first word.
  const short* bits;
  const short* slots;
} Field;

INLINE uint64_t bit_of(const Field* f, Tagged slot) {
  return f->start >= 0 ? f->start + (slot - 1) * f->width : f->bits[slot];
}
INLINE Tagged slot_at(const Field* f, uint64_t bit) {
  return f->start >= 0 ? (Tagged)((bit - f->start) / f->width) + 1 : f->slots[bit];
}
INLINE uint64_t* word_at(Context* c, const Field* f, uint64_t bit) {
  return &c->words[f->first_word + (f->word_count == 1 ? 0 : bit / 64)];
}

INLINE Tagged read_code(Context* c, const Field* f, Tagged slot) {
  const uint64_t bit = bit_of(f, in_range(c, slot, f->count));
  return (Tagged)(*word_at(c, f, bit) >> bit % 64 & ((1U << f->width) - 1));
}

INLINE void write_code(Context* c, const Field* f, Tagged slot, uint64_t code) {
  const uint64_t bit = bit_of(f, in_range(c, slot, f->count));
  uint64_t* word = word_at(c, f, bit);
  *word = (*word & ~((uint64_t)((1U << f->width) - 1) << bit % 64)) | code << bit % 64;
}

INLINE const uint64_t* mask_of(Context* c, const Field* f, Tagged list) {
  return (const uint64_t*)(memory_of(c) + (uint32_t)list - f->mask_distance);
}

/// The cells of one word that hold the piece.
INLINE uint64_t holding(Context* c, const Field* f, uint64_t code, uint64_t w) {
  const uint64_t difference = c->words[f->first_word + w] ^ f->all[w] * code;
  uint64_t others = difference;
  EACH_WORD(shift, f->width) others |= difference >> shift;
  return ~others & f->all[w];
}

INLINE Tagged count_pieces(Context* c, const Field* f, uint64_t code, const uint64_t* mask) {
  Tagged count = 0;
  EACH_WORD(w, f->word_count) count += __builtin_popcountll(holding(c, f, code, w) & mask[w]);
  return count;
}

INLINE int any_piece(Context* c, const Field* f, uint64_t code, const uint64_t* mask) {
  uint64_t found = 0;
  EACH_WORD(w, f->word_count) found |= holding(c, f, code, w) & mask[w];
  return found != 0;
}

INLINE int all_pieces(Context* c, const Field* f, uint64_t code, const uint64_t* mask) {
  uint64_t others = 0;
  EACH_WORD(w, f->word_count) others |= ~holding(c, f, code, w) & mask[w];
  return others == 0;
}

INLINE void fill_cells(Context* c, const Field* f, uint64_t code, const uint64_t* mask) {
  EACH_WORD(w, f->word_count) {
    uint64_t* word = &c->words[f->first_word + w];
    *word = (*word & ~(mask[w] * ((1U << f->width) - 1))) | mask[w] * code;
  }
}

/// The first cell of the mask after `after` that holds the piece, or 0.
INLINE Tagged next_piece(Context* c, const Field* f, uint64_t code, const uint64_t* mask,
                         Tagged after) {
  if (after >= f->count) return 0;
  const uint64_t bit = bit_of(f, after + 1);
  uint64_t w = f->word_count == 1 ? 0 : bit / 64;
  uint64_t found = holding(c, f, code, w) & mask[w] & ~(uint64_t)0 << bit % 64;
  while (found == 0) {
    if (++w >= (uint64_t)f->word_count) return 0;
    found = holding(c, f, code, w) & mask[w];
  }
  const Tagged cell = slot_at(f, 64 * w + __builtin_ctzll(found));
  // Spares the checks of the cell that follow.
  if ((uint64_t)cell - 1 >= (uint64_t)f->count) __builtin_unreachable();
  return cell;
}

/// `neighbours` is a constant table with a list for each cell.
INLINE int connects(Context* c, const Field* f, uint64_t code, const uint64_t* from,
                    const uint64_t* to, Tagged neighbours) {
  if (!any_piece(c, f, code, from) || !any_piece(c, f, code, to)) return 0;
  uint64_t unreached[8];
  uint64_t waiting[8];
  EACH_WORD(w, f->word_count) {
    waiting[w] = holding(c, f, code, w) & from[w];
    unreached[w] = holding(c, f, code, w) & ~from[w];
  }
  for (;;) {
    uint64_t reached[8] = {0};
    uint64_t is_growing = 0;
    EACH_WORD(w, f->word_count) {
      if (waiting[w] & to[w]) return 1;
      for (uint64_t rest = waiting[w]; rest != 0; rest &= rest - 1) {
        const Tagged cell = slot_at(f, 64 * w + __builtin_ctzll(rest));
        const uint64_t* around = mask_of(c, f, list_item(c, neighbours, cell, CELLS));
        EACH_WORD(other, f->word_count) reached[other] |= around[other];
      }
    }
    EACH_WORD(w, f->word_count) {
      is_growing |= waiting[w] = reached[w] & unreached[w];
      unreached[w] &= ~reached[w];
    }
    if (!is_growing) return 0;
  }
}

// Moves -------------------------------------------------------------------------------------------

INLINE void restore(Context* c) { EACH_WORD(w, WORDS) c->words[w] = c->words_before[w]; }

INLINE int is_changed(Context* c) {
  uint64_t difference = 0;
  EACH_WORD(w, WORDS) difference |= c->words[w] ^ c->words_before[w];
  return difference != 0;
}

INLINE uint32_t extended(uint32_t label, LabelPart part) { return label * part.power + part.code; }

INLINE uint32_t label_with_string(Context* c, uint32_t label, Tagged string) {
  return extended(label, c->strings[(uint32_t)string]);
}

/// With no board, a number in a name is written out.
INLINE uint32_t label_with_cell(Context* c, uint32_t label, Tagged cell) {
  if (CELLS > 0) return extended(label, c->cell_names[in_range(c, cell, CELLS)]);
  if (!is_integer(cell) && tag_of(cell) != float_tag) with_tag(c, cell, string_tag);
  return label_with_string(c, label, to_string(c, cell));
}

static inline uint32_t label_with_part(Context* c, uint32_t label, Tagged part) {
  if (!is_true(part)) return label;
  if (tag_of(part) == string_tag) return label_with_string(c, label, part);
  if (tag_of(part) != table_tag) return label_with_cell(c, label, part);
  const Tagged length = length_of(c, part);
  for (Tagged index = 1; index <= length; ++index) {
    // The sign between the cells of a list takes the place of cell 0.
    if (index > 1) label = extended(label, c->cell_names[0]);
    label = label_with_cell(c, label, item(c, part, index));
  }
  return label;
}

#define ADD_NAME(c, count, ...)          \
  if (UNLIKELY((c)->asked & asks_names)) \
  succeeded(c, (c)->add_name(c, count, (const Tagged[]){__VA_ARGS__}))

INLINE void add_move(Context* c, uint32_t label) {
  const uint64_t made = c->made;
  if (UNLIKELY(made >= c->limit)) give_up_at(c, c->may_move ? obstacle_no_room : obstacle_none);
  c->labels[made] = label;
  EACH_WORD(w, WORDS) c->successors[made * STRIDE + w] = c->words[w];
  c->made = made + 1;
  restore(c);
}

__attribute__((noinline)) static Tagged run_hooks(Context* restrict c);

/// The only function that the program calls. It gives what main.answer gives in the interpreter,
/// with the second result in `results`.
Tagged solve_answer(Context* c) {
  if (__builtin_setjmp(c->exit)) return TAGGED_FAILURE;
  return run_hooks(c);
}
