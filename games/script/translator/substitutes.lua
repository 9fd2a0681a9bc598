-- Lua to translate in place of library functions that are written in C, or that keep a cache. On
-- arguments that the original refuses, each must fail too.
local frozen = require("frozen")
local standard = require("standard")

local substitutes = {}
for cached, compute in pairs(frozen.uncached) do substitutes[cached] = compute end

substitutes[table.insert] = function(list, ...)
  local count, length = select("#", ...), #list
  if count == 1 then
    list[length + 1] = ...
    return
  end
  local place, item = ...
  if count ~= 2 then error() end
  for index = length, place, -1 do list[index + 1] = list[index] end
  list[place] = item
end

substitutes[table.remove] = function(list, place)
  local length = #list
  if place == nil then place = length elseif type(place) ~= "number" then error() end
  if place < 1 or place > length then return end
  local item = list[place]
  for index = place, length - 1 do list[index] = list[index + 1] end
  list[length] = nil
  return item
end

substitutes[standard.names.table.concat] = function(list, separator, first, last)
  if not frozen.is_list(list) or first == false or last == false then error() end
  separator, first = separator == nil and "" or separator .. "", first or 1
  local text = ""
  for index = first, last or #list do
    text = index == first and text .. list[index] or text .. separator .. list[index]
  end
  return text
end

--- For {unpack(list, first, last)}, which may have more items than a call can give.
function substitutes.unpack_into(target, place, list, first, last)
  if not frozen.is_list(list) or first == false or last == false then error() end
  first, last = first or 1, last or #list
  if last - first > 5000 then error() end
  for index = first, last do target[place + index - first] = list[index] end
end

return substitutes
