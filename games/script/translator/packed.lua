-- Translates the use of layers, markers and counters, which compiled code keeps packed.
local constants = require("constants")
local flow = require("flow")
local position = require("position")
local types = require("types")

local format = string.format
local packed = {}

--- The C definitions that the translated functions need.
packed.definitions = {}
local names = {}

--- Returns the name of a definition, in which @ stands for that name.
local function defined(definition, ...)
  definition = format(definition, ...)
  if not names[definition] then
    names[definition] = "d" .. #packed.definitions
    table.insert(packed.definitions, (string.gsub(definition, "@", names[definition])))
  end
  return names[definition]
end

local function array(numbers, last)
  local all = {}
  for index = 0, last do all[index + 1] = numbers[index] or -1 end
  return defined("static const short @[] = {%s};", table.concat(all, ","))
end

local function hexadecimal(mask) return "{0x" .. table.concat(mask, "U, 0x") .. "U}" end

--- The address of the field's description (runtime/prelude.h).
local function described(field)
  if field.in_c then return field.in_c end
  local bits, slots, is_even = {}, {}, true
  for slot, key in ipairs(field.keys) do
    bits[slot] = field.offsets[key] - 64 * field.first_word
    slots[bits[slot]], is_even = slot, is_even and bits[slot] == bits[1] + (slot - 1) * field.width
  end
  field.in_c = "&" .. defined("static const Field @ = {%d, %d, %d, %d, %d, %d, %s, %s, %s};", field.first_word,
    field.word_count, field.width, #bits, is_even and bits[1] or -1, field.mask_distance or 0,
    hexadecimal(constants.mask(field, field.keys)), is_even and 0 or array(bits, #bits),
    is_even and 0 or array(slots, bits[#bits]))
  return field.in_c
end

-- Reading and writing -----------------------------------------------------------------------------

--- The number of the string that each of a layer's codes stands for, and whether each is the code itself.
local function string_numbers(field)
  local numbers, are_codes = {}, true
  for code = 0, 2 ^ field.width - 1 do
    numbers[code] = constants.string_number(field.values[code] or ".")
    are_codes = are_codes and (numbers[code] == code or not field.values[code])
  end
  return numbers, are_codes
end

--- The code under which a field holds a value, as C that gives up if it cannot hold it.
local function code_of(field, value)
  if field.least then
    return format("(in_range(c, %s - (%d) + 1, %d) - 1)", value.text, field.least, field.most - field.least + 1)
  end
  if value.type.constant then return field.codes[value.type.constant.value] or "GIVE_UP(c)" end
  if field.kind == "marker" then
    return format("(%s == TAGGED_FALSE ? 0 : in_range(c, %s, CELLS))", value.text, value.text)
  end
  local numbers, are_codes = string_numbers(field)
  local codes, last = {}, 0
  for code = 0, #field.values do codes[numbers[code]], last = code + 1, math.max(last, numbers[code]) end
  local number = format("(in_range(c, %s - TAGGED(string_tag, 0) + 1, %d) - 1)", value.text, last + 1)
  if are_codes then return number end
  return format("(in_range(c, %s[%s], %d) - 1)", array(codes, last), number, #field.values + 1)
end

--- A key as the number of a slot, in C.
local function slot_of(field, key)
  if type(field.keys[1]) == "number" then return key.type.has.integer and key.text end
  if key.type == types.of(field.keys[1]) then return "1" end
  return key.type.has.string and format("(%s == %s)", key.text, constants.literal(field.keys[1]))
end

function packed.read(field, key)
  local member = key.type.constant and rawget(field.members, key.type.constant.value or false)
  if member then return flow.constant(member) end
  local slot = slot_of(field, key)
  if not slot then return flow.impossible end
  local code = format("read_code(c, %s, %s)", described(field), slot)
  if field.least then return flow.value(types.integer, "(%s + %d)", code, field.least) end
  if field.kind == "marker" then
    return flow.value(types.union(types.integer, types.of(false)), "(%s ?: TAGGED_FALSE)", code)
  end
  local pieces, numbers, are_codes = {}, string_numbers(field)
  for index = 0, #field.values do pieces[index + 1] = types.atom_of(field.values[index]) end
  return flow.value(types.of_atoms(pieces), "(TAGGED(string_tag, 0) + %s)",
                    are_codes and code or format("%s[%s]", array(numbers, #numbers), code))
end

--- A statement.
function packed.write(field, key, value)
  return format("write_code(c, %s, %s, %s);", described(field), slot_of(field, key) or 0, code_of(field, value))
end

-- Questions about a layer -------------------------------------------------------------------------

--- The mask of a list of cells, if each list that it can be is a constant with the quality asked for.
local function mask_of(field, list, quality)
  if not list then return format("(%s)->all", described(field)) end
  local lists = types.only(list.type, "table")
  for _, atom in ipairs(lists.atoms) do
    if not (atom.is_constant and constants.describe(atom).is_cells and atom[quality or "is_cells"]) then return nil end
  end
  if list.type.constant and lists == list.type then
    return defined("static const uint64_t @[] = %s;", hexadecimal(constants.mask(field, lists.constant.value)))
  end
  return format("mask_of(c, %s, %s)", described(field), flow.narrowed(list, "table").text)
end

--- Lines whose cells are the same distances apart are tested together, by shifting the layer's words.
local function line_test(field, lines)
  local groups, terms = {}, {}
  for index = 1, #lines do
    local line, bits = types.atom_of(lines[index]), {}
    if line.kind ~= "table" or not constants.describe(line).is_cells or #line.value == 0 then return nil end
    for place = 1, #line.value do bits[place] = field.offsets[line.value[place]] - 64 * field.first_word end
    table.sort(bits)
    local factors = {}
    for place, bit in ipairs(bits) do
      local distance = bit - bits[1] % 64
      local word, shift = math.floor(distance / 64), distance % 64
      factors[place] = shift == 0 and format("m[%d]", word) or
                       format("(m[%d] >> %d | m[%d] << %d)", word, shift, word + 1, 64 - shift)
    end
    local term = table.concat(factors, " & ")
    if not groups[term] then groups[term], terms[#terms + 1] = {}, term end
    table.insert(groups[term], bits[1] % 64)
  end
  for index, term in ipairs(terms) do
    terms[index] = format("| (%s & 0x%sU)", term, constants.mask_of_bits(groups[term], 1)[1])
  end
  return defined("static inline int @(Context* c, uint64_t code) { uint64_t m[%d] = {0};\n" ..
                 "EACH_WORD(w, %d) m[w] = holding(c, %s, code, w);\nreturn (0 %s) != 0; }",
                 field.word_count + 1, field.word_count, described(field), table.concat(terms, "\n"))
end

local cell_or_nil = types.union(types.integer, types.null)

local function add_layer(field, shape, natives)
  local members = field.members
  --- `translate` takes the arguments "c, field, code, mask" of a function of runtime/prelude.h.
  local function over_mask(translate, quality)
    return function(call, _, piece, list)
      local mask = piece and mask_of(field, list, quality)
      return mask and translate(format("c, %s, %s, %s", described(field), code_of(field, piece), mask), call)
    end
  end
  natives[members.count] = over_mask(function(given) return {flow.value(types.integer, "count_pieces(%s)", given)} end)
  natives[members.any] = over_mask(function(given) return {flow.boolean("any_piece(%s)", given)} end)
  natives[members.all] = over_mask(function(given) return {flow.boolean("all_pieces(%s)", given)} end)
  natives[members.fill] = over_mask(function(given) return {statement = format("fill_cells(%s);", given)} end)
  natives[members.find] = over_mask(function(given)
    return {flow.value(cell_or_nil, "(next_piece(%s, 0) ?: TAGGED_NIL)", given)}
  end, "is_rising")

  -- In a for loop, no other code sees the three values of an iterator. So the function carries the
  -- piece's code, and the state is the mask's address.
  local iterator = types.atom("function", {native = function(call, mask, after)
    return {flow.value(cell_or_nil, "(next_piece(c, %s, (uint32_t)%s, (const uint64_t*)%s, %s) ?: TAGGED_NIL)",
                       described(field), call.callee.text, mask.text, after.text)}
  end})
  natives[members.each] = function(call, _, piece, list)
    local mask = call.starts_loop and piece and mask_of(field, list, "is_rising")
    return mask and {
      flow.value(types.of_atoms{iterator}, "(%s + %s)", constants.function_literal(iterator), code_of(field, piece)),
      flow.value(types.integer, "(Tagged)%s", mask), flow.constant(0),
    }
  end

  natives[members.has_line] = function(_, _, piece, lines)
    local atom = lines and lines.type.constant
    local test = atom and atom.kind == "table" and line_test(field, atom.value)
    return test and {flow.boolean("%s(c, %s)", test, code_of(field, piece))}
  end

  natives[members.connects] = function(_, _, piece, from, to, directions)
    from, to = from and mask_of(field, from), to and mask_of(field, to)
    local atom = (directions or flow.constant("all")).type.constant
    if not (from and to and atom and atom.kind == "string") then return nil end
    local is_sound, neighbours = pcall(function() return shape.neighbours[atom.value] end)
    if not is_sound then return nil end
    types.atom_of(neighbours).is_read = true
    return {flow.boolean("connects(c, %s, %s, %s, %s, %s)", described(field), code_of(field, piece), from, to,
                         constants.literal(neighbours))}
  end
end

--- Adds the members of each layer to the functions that have a translation of their own.
function packed.add_natives(shape, natives)
  for _, field in ipairs(position.fields) do
    if field.kind == "pieces" then add_layer(field, shape, natives) end
  end
end

return packed
