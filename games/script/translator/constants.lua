-- Gives each constant its form in compiled code (runtime/context.h), and lays out the constant tables.
--
-- The generated C holds only numbers. Strings and tables reach it as data, when it runs.
local host = require("host")
local position = require("position")
local types = require("types")

local format = string.format
local constants = {strings = {}}

local tags = {string = 2, table = 3, field = 4, ["function"] = 5}
local plain = {["nil"] = 0, ["false"] = 1, ["true"] = 2}
local table_words = 4

local function word(high, low) return format("%08x%08x", high, low) end

local string_numbers = {}
function constants.string_number(text)
  if not string_numbers[text] then
    string_numbers[text] = #constants.strings
    table.insert(constants.strings, text)
  end
  return string_numbers[text]
end

-- Masks -------------------------------------------------------------------------------------------

local cell_count, mask_words, layers = 0, 0, {}

--- Gives each field its first 64-bit word and its number of words, and each layer a place for masks.
--- The pieces are numbered first, so that a layer's codes are mostly its strings' numbers.
function constants.prepare(shape)
  cell_count = shape and #shape.places or 0
  for _, field in ipairs(position.fields) do
    field.first_word = math.floor(field.offsets[field.keys[1]] / 64)
    field.word_count = math.floor(field.offsets[field.keys[#field.keys]] / 64) - field.first_word + 1
    if field.kind == "pieces" then
      mask_words = mask_words + field.word_count
      field.mask_distance, layers[#layers + 1] = mask_words, field
      for code = 0, #field.values do constants.string_number(field.values[code]) end
    end
  end
end

--- Some bits as `count` words, in hexadecimal.
function constants.mask_of_bits(bits, count)
  local halves, seen, mask = {}, {}, {}
  for index = 0, 2 * count - 1 do halves[index] = 0 end
  for _, place in ipairs(bits) do
    local half = math.floor(place / 32)
    if not seen[place] then halves[half], seen[place] = halves[half] + 2 ^ (place % 32), true end
  end
  for index = 1, count do mask[index] = word(halves[2 * index - 1], halves[2 * index - 2]) end
  return mask
end

function constants.mask(field, keys)
  local bits = {}
  for index = 1, #keys do bits[index] = field.offsets[keys[index]] - 64 * field.first_word end
  return constants.mask_of_bits(bits, field.word_count)
end

-- Tables ------------------------------------------------------------------------------------------

--- Notes in a constant table's atom what compiled code may assume of it.
function constants.describe(atom)
  if atom.capacity then return atom end
  local meta, length = getmetatable(atom.items), #atom.value
  atom.has_metatable, atom.is_lazy = meta ~= nil, meta and meta.is_lazy
  atom.capacity, atom.is_list = 0, not atom.is_lazy
  for key in next, atom.is_lazy and {} or atom.items do
    if type(key) == "number" and key % 1 == 0 and key >= 1 and key <= math.max(length, 512) then
      atom.capacity = math.max(atom.capacity, key)
    else
      atom.is_list = false
    end
  end
  atom.is_cells, atom.is_rising = not atom.is_lazy and length <= 4000, true
  for index = 1, atom.is_cells and length or 0 do
    local cell = rawget(atom.items, index)
    atom.is_cells = type(cell) == "number" and cell % 1 == 0 and cell >= 1 and cell <= cell_count
    if not atom.is_cells then break end
    atom.is_rising = atom.is_rising and (index == 1 or cell > atom.items[index - 1])
  end
  return atom
end

--- Word 0 stays unused, so that 0 can mean no place.
local placed, size = {}, 1

--- Where a constant table is in the memory.
function constants.place_of(atom)
  if not atom.place then
    atom.place = size + (constants.describe(atom).is_cells and mask_words or 0)
    size, placed[#placed + 1] = atom.place + table_words + atom.capacity, atom
  end
  return atom.place
end

local function word_of_atom(atom)
  if plain[atom.kind] then return word(0x60000000, plain[atom.kind]) end
  local high = tags[atom.kind] * 2 ^ 28
  if atom.kind == "function" then return word(high + atom.id, 0) end
  if atom.kind == "string" then return word(high, constants.string_number(atom.value)) end
  return word(high, atom.kind == "table" and constants.place_of(atom) or atom.id)
end

local function word_of(value)
  local atom = types.atom_of(value)
  if type(value) ~= "number" then return word_of_atom(atom) end
  return host.tagged_number(value) or error({message = format(
    "the number %s is out of the range of compiled code; for an unbounded value, write math.huge", value)})
end

--- A constant as C.
function constants.literal(value)
  if type(value) == "number" and value % 1 == 0 and math.abs(value) < 2 ^ 52 then return format("(%.0fLL)", value) end
  return "0x" .. word_of(value) .. "LL"
end

--- A function's tag and number, as C. A closure adds the place of its upvalues.
function constants.function_literal(atom) return "0x" .. word_of_atom(atom) .. "LL" end

--- The memory's first words; and the table, key and value of each entry that is in no list. Both are in
--- hexadecimal. A table has its contents only if compiled code `is_read`ing it.
function constants.memory()
  local lines, entries, done = {word(0, 0)}, {}, 0
  while done < #placed do
    done = done + 1
    local atom, words = placed[done], {}
    for index = atom.is_cells and #layers or 0, 1, -1 do
      words[#words + 1] = table.concat(constants.mask(layers[index], atom.value))
    end
    words[#words + 1] = word(atom.capacity, atom.place + table_words) .. word(#atom.value, #atom.value) ..
                        word(0, 0) .. word(atom.has_metatable and 1 or 0, 0)
    for index = 1, atom.capacity do
      words[#words + 1] = atom.is_read and word_of(rawget(atom.items, index)) or word_of(nil)
    end
    for key, value in next, atom.is_read and not atom.is_list and atom.items or {} do
      if type(key) ~= "number" or key % 1 ~= 0 or key < 1 or key > atom.capacity then
        entries[#entries + 1] = word_of_atom(atom) .. word_of(key) .. word_of(value)
      end
    end
    lines[#lines + 1] = table.concat(words)
  end
  return lines, entries
end

return constants
