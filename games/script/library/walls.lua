-- Walls between the cells of a grid. Each place for a wall is a number, and holds 1 or 0.
--
-- "b2h" runs east along the north edge of b2, and "b2v" runs north along its east edge. A wall's
-- `parts` are the pairs of cells that it separates.
local boards = require("boards")
local distances = require("distances")
local faults = require("faults")
local fields = require("fields")
local frozen = require("frozen")

local raise, shown = faults.raise, faults.shown

local function pair_key(one, other) return math.min(one, other) .. " " .. math.max(one, other) end

local function wall_from(shape, cell, is_level, length)
  local wall = {name = shape.names[cell] .. (is_level and "h" or "v"), is_level = is_level, parts = {}, cells = {}}
  for index = 1, length do
    local beyond = cell and shape.board:step(cell, is_level and "n" or "e")
    if not beyond then return nil end
    wall.parts[index], wall.cells[2 * index - 1], wall.cells[2 * index] = {cell, beyond}, cell, beyond
    cell = shape.board:step(cell, is_level and "e" or "n")
  end
  return wall
end

--- The same for a wall and its image.
local function wall_key(wall, images)
  local keys = {}
  for index, part in ipairs(wall.parts) do keys[index] = pair_key(images[part[1]], images[part[2]]) end
  table.sort(keys)
  return table.concat(keys, ",")
end

--- Returns the places that cover each pair of cells, and those that each place overlaps or crosses.
local function overlaps(walls)
  local covering, clashes = {}, {}
  for place, wall in ipairs(walls) do
    for _, part in ipairs(wall.parts) do
      local key = pair_key(unpack(part))
      covering[key] = covering[key] or {}
      table.insert(covering[key], place)
    end
  end
  for place, wall in ipairs(walls) do
    clashes[place] = {place}
    for _, part in ipairs(wall.parts) do
      for _, other in ipairs(covering[pair_key(unpack(part))]) do
        if other ~= place then table.insert(clashes[place], other) end
      end
    end
    for other = place - 1, place + 1, 2 do
      local is_crossed = #wall.parts == 2 and walls[other] and walls[other].cells[1] == wall.cells[1]
      if is_crossed then table.insert(clashes[place], other) end
    end
  end
  return covering, clashes
end

local function add_ways(field, shape, covering)
  local members, held, neighbours = field.members, field.held, shape.neighbours.orthogonal
  local function barriers_between(cell, beyond) return covering[pair_key(cell, beyond)] or {} end
  local function none_stands(places)
    for index = 1, #places do
      if held[places[index]] == 1 then return false end
    end
    return true
  end

  local ways = {}
  for _, direction in ipairs{"n", "e", "s", "w"} do
    ways[direction] = boards.by_cell(shape.places, function(cell)
      local beyond = shape.board:step(cell, direction)
      return beyond and {to = beyond, barriers = barriers_between(cell, beyond)} or false
    end)
  end
  function members.step(_, cell, direction)
    if not ways[direction] then raise("a step between walls goes n, e, s or w, not %s", shown(direction)) end
    local way = ways[direction][cell]
    return way and none_stands(way.barriers) and way.to or nil
  end

  local barriers = boards.by_cell(shape.places, function(cell)
    local lists = {}
    for index = 1, #neighbours[cell] do lists[index] = barriers_between(cell, neighbours[cell][index]) end
    return lists
  end)
  local distance = distances(shape, function(cell, index) return (none_stands(barriers[cell][index])) end)
  function members.distance(_, from, to) return (distance(from, to, neighbours)) end
  return none_stands
end

return function(shape, length)
  if shape.kind ~= "grid" then raise("walls need a board made by grid") end
  faults.require_whole(length, 1, 2, "the length of a wall")
  local walls, places, names, by_key, by_name = {}, {}, {}, {}, {}
  for cell = 1, #shape.places do
    for _, is_level in ipairs{true, false} do walls[#walls + 1] = wall_from(shape, cell, is_level, length) end
  end
  if #walls == 0 then raise("this board has no room for a wall of length %d", length) end
  for place, wall in ipairs(walls) do
    places[place], names[place] = place, wall.name
    by_key[wall_key(wall, shape.cells)], by_name[wall.name] = place, place
  end
  local covering, clashes = overlaps(walls)

  local field = fields.ranged("walls", "a place for a wall", 0, 1, function(place) return names[place] end)
  local members = {places = frozen.table(places)}
  field.walls, field.members, field.line = walls, members, faults.current_line()
  function field.refuse_key(key)
    if type(key) == "string" then faults.unknown("member of the walls", key, members) end
    raise("%s is not a place for a wall", shown(key))
  end
  function field.image_of(place, images) return by_key[wall_key(walls[place], images)] end
  local object = fields.declare(field, {unpack(places)})
  local none_stands, held, refuse = add_ways(field, shape, covering), field.held, field.refuse_key

  function members.name(_, place) return names[place] or refuse(place) end
  function members.place(_, name) return by_name[name] or faults.unknown("wall", name, by_name) end
  function members.fits(_, place) return (none_stands(clashes[place] or refuse(place))) end
  function members.has(_, place) return held[place] == 1 end
  function members.put(_, place)
    if not members.fits(nil, place) then raise("the wall %s overlaps or crosses another", names[place]) end
    object[place] = 1
  end
  function members.remove(_, place) object[place] = 0 end

  function field.illegal()
    for place, others in ipairs(clashes) do
      if held[place] == 1 and not none_stands({unpack(others, 2)}) then
        return "the wall " .. names[place] .. " overlaps or crosses another"
      end
    end
  end
  return object
end
