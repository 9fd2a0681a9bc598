-- Tables that cannot change. All that a game file's hooks can reach is frozen, so that nothing but
-- the position carries over from one call to the next.
--
-- Lua 5.1 cannot lock a table, so a frozen table is a userdata that reads from a hidden one.
local faults = require("faults")

local frozen = {}

--- The hidden table of each frozen one.
local contents = {}
frozen.contents = contents

function frozen.refuse_change()
  faults.raise("this table cannot change: it is the library's, or was made outside the hooks. " ..
               "Whatever changes in play belongs in the position (pieces, numbers, marker, " ..
               "counter); a table for working things out is made inside the hook")
end

--- A userdata that behaves as its metatable says.
function frozen.object(index, newindex)
  local object = newproxy(true)
  local meta = getmetatable(object)
  meta.__index, meta.__newindex = index, newindex or frozen.refuse_change
  return object, meta
end

local length_functions = {}

--- Takes over a table whose values are already frozen.
function frozen.table(values, length)
  local object, meta = frozen.object(values)
  length = length or #values
  length_functions[length] = length_functions[length] or function() return length end
  meta.__len = length_functions[length]
  contents[object] = values
  return object
end

--- A frozen list of frozen lists.
function frozen.lists(lists)
  local all = {}
  for i, list in ipairs(lists) do all[i] = frozen.table(list) end
  return frozen.table(all)
end

--- A frozen table in which a missing name is an error, with a suggestion or with one of the `reasons`.
function frozen.record(kind, members, reasons)
  return frozen.table(setmetatable(members, {
    __index = function(_, name)
      if reasons and reasons[name] then faults.raise("%s", reasons[name]) end
      faults.unknown(kind, name, members)
    end,
  }))
end

function frozen.is_list(value)
  return type(value) == "table" or contents[value] ~= nil
end

--- The function behind each result of `frozen.cached`.
frozen.uncached = {}

--- A function of one table, whose result is kept if that table is frozen.
function frozen.cached(compute)
  local known = {}
  local function cached(list)
    local result = known[list]
    if result then return result end
    result = compute(list)
    if contents[list] then known[list] = result end
    return result
  end
  frozen.uncached[cached] = compute
  return cached
end

--- A table that makes each missing value once, when it is first asked for.
function frozen.lazy(make)
  return setmetatable({}, {is_lazy = true, __index = function(made, key)
    local value = make(key)
    made[key] = value
    return value
  end})
end

return frozen
