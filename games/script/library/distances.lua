-- The fewest steps over a board, by breadth-first search.
local faults = require("faults")

--- Returns function(from, to, neighbours, extra), where `to` is a cell or a list of cells. It gives
--- nil if there is no way. A step to a cell's index-th neighbour needs is_open(cell, index, next, extra).
return function(shape, is_open)
  local places, listed = shape.places, shape.listed
  return function(from, to, neighbours, extra)
    if not places[from] then faults.raise("a distance starts at a cell, not at %s", faults.shown(from)) end
    local is_goal, goals = {}, listed(type(to) == "number" and {to} or to)
    for index = 1, #goals do is_goal[goals[index]] = true end
    local queue, steps, done, size = {from}, {[from] = 0}, 0, 1
    while done < size do
      done = done + 1
      local cell = queue[done]
      if is_goal[cell] then return steps[cell] end
      local around = neighbours[cell]
      for index = 1, #around do
        local further = around[index]
        if not steps[further] and is_open(cell, index, further, extra) then
          size = size + 1
          queue[size], steps[further] = further, steps[cell] + 1
        end
      end
    end
    return nil
  end
end
