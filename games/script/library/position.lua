-- The position on which hooks work. Each declared value has a slot of a few bits in a list of 32-bit
-- words, and no slot crosses from one word to the next. Table files depend on that layout.
local faults = require("faults")

local band, rshift = bit.band, bit.rshift
local words = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}
local position = {most_bits = 512, bits = 0, fields = {}, words = words}

--- All slots, and those that were written since the position was loaded or restored.
local slots, written, written_count = {}, {}, 0

--- Returns the new slot's first bit.
local function allocate(width)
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

local function put(slot, code)
  local word, values = slot.word, slot.values
  words[word] = words[word] + (code - slot.code) * slot.scale
  slot.code = code
  if values then
    slot.held[slot.key] = values[code]
  else
    slot.held[slot.key] = code + slot.least
  end
end

--- Gives a field a slot for each key. The field's values are the keys of `field.codes`, or else the
--- whole numbers from `field.least` to `field.most`. It gets `offsets`; `held`, which has the value
--- of each key and then the field's members; and `write(_, key, value)`.
function position.add_field(field, keys)
  local own, held, codes, least, most = {}, {}, field.codes, field.least, field.most
  field.keys, field.offsets, field.held, field.members = keys, {}, held, field.members or {}
  for _, key in ipairs(keys) do
    local offset = allocate(field.width)
    own[key] = {word = math.floor(offset / 32) + 1, shift = offset % 32, scale = 2 ^ (offset % 32),
                mask = 2 ^ field.width - 1, code = 0, loaded_code = 0, is_written = false,
                held = held, key = key, values = field.values or false, least = least}
    put(own[key], 0)
    field.offsets[key], slots[#slots + 1] = offset, own[key]
  end
  setmetatable(field.members, {__index = function(_, key) field.refuse_key(key) end})
  setmetatable(held, {__index = field.members})

  function field.write(_, key, value)
    local slot, code = own[key] or field.refuse_key(key), codes and codes[value]
    if least and type(value) == "number" and value % 1 == 0 and value >= least and value <= most then
      code = value - least
    end
    if not code then return field.refuse_value(key, value) end
    if not slot.is_written then
      written_count = written_count + 1
      written[written_count], slot.is_written = slot, true
    end
    put(slot, code)
  end
  table.insert(position.fields, field)
end

--- The field behind one of a file's layers, markers or counters, or nil.
function position.field_of(object)
  for _, field in ipairs(position.fields) do
    if field.object == object then return field end
  end
end

--- Takes back every change since the position was loaded.
function position.restore()
  for index = 1, written_count do
    local slot = written[index]
    put(slot, slot.loaded_code)
    slot.is_written = false
  end
  written_count = 0
end

function position.is_changed()
  for index = 1, written_count do
    if written[index].code ~= written[index].loaded_code then return true end
  end
  return false
end

--- Takes a list of words.
function position.load(given)
  position.restore()
  for index = 1, #slots do
    local slot = slots[index]
    local code = band(rshift(given[slot.word], slot.shift), slot.mask)
    if code ~= slot.code then
      put(slot, code)
      slot.loaded_code = code
    end
  end
end

return position
