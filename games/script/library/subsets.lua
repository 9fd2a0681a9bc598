-- for some in subsets(list, most): each choice of 1 to `most` items, in the list's order.
local faults = require("faults")
local frozen = require("frozen")

return function(list, most)
  if not frozen.is_list(list) then faults.raise("subsets needs a list, not %s", faults.shown(list)) end
  if type(most) ~= "number" or most < 1 or most % 1 ~= 0 then
    faults.raise("the largest size of a subset should be a whole number from 1 to 1000, not %s", faults.shown(most))
  end
  -- The places in the list of the latest subset's items.
  local places, size = {}, 0
  return function()
    local last = size > 0 and places[size] or 0
    if last < #list and size < most then
      size = size + 1
    elseif last >= #list then
      if size <= 1 then return nil end
      size = size - 1
      last = places[size]
    end
    places[size] = last + 1
    -- A new table each time, since the file may keep it.
    local some = {}
    for index = 1, size do some[index] = list[places[index]] end
    return some
  end
end
