-- The parts of a position that hold numbers or one cell. pieces.lua has the pieces.
local boards = require("boards")
local faults = require("faults")
local frozen = require("frozen")
local position = require("position")

local raise, shown = faults.raise, faults.shown
local fields = {}

local widest_range = 65535

--- Gives the field a slot for each key, and returns the object through which a file uses it.
function fields.declare(field, keys)
  position.add_field(field, keys)
  field.object = frozen.object(field.held, field.write)
  return field.object
end

local function counting_to(count)
  local keys = {}
  for key = 1, count do keys[key] = key end
  return keys
end

--- For a field with a slot on each cell.
function fields.declare_on_cells(field, shape)
  function field.refuse_key(key)
    if type(key) == "string" and not shape.named[key] then
      faults.unknown("member of the " .. field.kind, key, field.members)
    end
    boards.off_board(key)
  end
  field.is_on_cells = true
  return fields.declare(field, counting_to(#shape.places))
end

local function ranged(kind, name, least, most, slot_name)
  faults.require_whole(least, -1e6, 1e6, "the least value of " .. name)
  faults.require_whole(most, least, least + widest_range, "the greatest value of " .. name)
  return {
    kind = kind, name = name, least = least, most = most, width = position.width_for(most - least + 1),
    refuse_value = function(key, value)
      position.refuse_value(string.format("%s cannot hold %s: its range is %d to %d", slot_name(key),
                                          shown(value), least, most))
    end,
  }
end

fields.ranged = ranged

local function require_name(name, kind)
  if type(name) ~= "string" or not name:find("^%a[%w _-]*$") then
    raise("a %s first takes its name, in letters and digits, not %s", kind, shown(name))
  end
end

function fields.numbers(shape, least, most)
  local field = ranged("numbers", "the numbers", least, most, function(cell) return shape.names[cell] end)
  field.members = {}
  local listed, list_or_all = shape.listed, shape.list_or_all
  function field.members.sum(numbers, ...)
    local cells, sum = listed(list_or_all(...)), 0
    for index = 1, #cells do sum = sum + numbers[cells[index]] end
    return sum
  end
  function field.members.fill(numbers, number, ...)
    local cells = listed(list_or_all(...))
    for index = 1, #cells do numbers[cells[index]] = number end
  end
  return fields.declare_on_cells(field, shape)
end

function fields.counter(name, least, most)
  require_name(name, "counter")
  local field = ranged("counter", name, least, most, function() return name end)
  function field.refuse_key(key) faults.unknown("member of the counter " .. name, key, {value = true}) end
  return fields.declare(field, {"value"})
end

--- Without a count, there is one for each player.
function fields.counters(name, least, most, count)
  require_name(name, "list of counters")
  faults.require_whole(count or 2, 1, position.most_bits, "the number of counters")
  local field = ranged("counter", name, least, most, function(key) return name .. "[" .. key .. "]" end)
  field.is_by_player = not count
  function field.refuse_key(key)
    raise("%s has the counters 1 to %d, and none called %s", name, count or 2, shown(key))
  end
  return fields.declare(field, counting_to(count or 2))
end

--- One piece that stands on a cell, or on none. It takes far fewer bits than a layer of pieces.
function fields.marker(shape, symbol)
  if type(symbol) ~= "string" or not symbol:find("^[!-~]$") then
    raise("a marker is drawn as one character, not as %s", shown(symbol))
  end
  for _, other in ipairs(position.fields) do
    if other.symbol == symbol then raise("two markers are drawn as %s", shown(symbol)) end
  end
  local field = {kind = "marker", symbol = symbol, width = position.width_for(#shape.places + 1),
                 values = counting_to(#shape.places), codes = counting_to(#shape.places)}
  field.values[0], field.codes[false] = false, 0
  function field.refuse_key(key) faults.unknown("member of a marker", key, {cell = true}) end
  function field.refuse_value(_, value)
    position.refuse_value(string.format("the marker %s cannot go to %s, which is off the board; " ..
                                        "false takes it away", shown(symbol), shown(value)))
  end
  return fields.declare(field, {"cell"})
end

return fields
