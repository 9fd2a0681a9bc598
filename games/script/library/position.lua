-- The position on which hooks work. It stays packed: each declared value has a slot of a few bits
-- in an array of 32-bit words, and no slot crosses from one word to the next.
local faults = require("faults")
local ffi = require("ffi")

local position = {most_bits = 512, bits = 0, fields = {}}

position.words = ffi.new("int32_t[16]")

--- Returns the new slot's first bit.
function position.allocate(width)
  local offset = position.bits
  if offset % 32 + width > 32 then offset = offset + 32 - offset % 32 end
  position.bits = offset + width
  if position.bits > position.most_bits then
    faults.raise("the position takes more than %d bits; use a smaller board, fewer kinds of piece " ..
                 "or narrower ranges", position.most_bits)
  end
  return offset
end

function position.width_for(value_count)
  local width = 1
  while 2 ^ width < value_count do width = width + 1 end
  return width
end

--- Replaced while moves are made, so that the error can wait for the move's name.
function position.refuse_value(message)
  faults.raise("%s", message)
end

--- Compiles library code, in which `words` and the bit operations are known. Each field has its own
--- copy of its accessors, since the JIT makes constants only of the upvalues of a function that has
--- few closures.
function position.compile(source, ...)
  return assert(loadstring([[
    local band, bnot, bor, bxor, lshift, rshift = bit.band, bit.bnot, bit.bor, bit.bxor, bit.lshift, bit.rshift
    local words = require("position").words
  ]] .. source, "=library"))(...)
end

--- One copy of a template for each word, with # as its number. A short loop inside a hook's own loop
--- would keep the JIT from compiling that loop whole.
function position.unrolled(template, first, last, separator)
  local copies = {}
  for word = first, last do copies[#copies + 1] = template:gsub("#", word) end
  return table.concat(copies, separator)
end

--- Fills in a field's `read` and `write`. They take a key of `field.offsets`, and hold values that
--- are keys of `field.codes`, or whole numbers from `field.least` to `field.most`.
function position.add_field(field)
  local decode, encode = "values[%s]", "codes[value]"
  if field.least then
    decode = "%s + " .. field.least
    encode = string.format("type(value) == 'number' and value >= %d and value <= %d and " ..
                           "value == bit.tobit(value) and value - (%d)", field.least, field.most, field.least)
  end
  local mask = 2 ^ field.width - 1
  field.read, field.write = position.compile(string.format([[
    local field = ...
    local offsets, values, codes, members = field.offsets, field.values, field.codes, field.members
    return function(_, key)
      local at = offsets[key]
      if at then return %s end
      return members[key] or field.refuse_key(key)
    end, function(_, key, value)
      local at, code = offsets[key], %s
      if not at then field.refuse_key(key) end
      if not code then return field.refuse_value(key, value) end
      local word = rshift(at, 5)
      words[word] = bor(band(words[word], bnot(lshift(%d, at))), lshift(code, at))
    end]], decode:format("band(rshift(words[rshift(at, 5)], at), " .. mask .. ")"), encode, mask), field)
  table.insert(position.fields, field)
end

return position
