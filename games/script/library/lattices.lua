-- Boards whose cells have a column and a row: grids, hexagons, the edges of a grid, and pyramids.
local boards = require("boards")
local faults = require("faults")
local frozen = require("frozen")

local by_cell, lazy, raise, shown = boards.by_cell, frozen.lazy, faults.raise, faults.shown
local lattices = {}

local square_directions = {
  orthogonal = "n e s w", diagonal = "ne se sw nw", all = "n ne e se s sw w nw",
}
local six_directions = {orthogonal = "n e se s w nw", all = "n e se s w nw"}

--- The steps of "orthogonal ne nne", as {east, north}. Each letter of a direction is one step.
local function steps_of(directions, groups)
  faults.require_text(directions, "a direction")
  if #directions > 200 then raise("%s lists too many directions", shown(directions)) end
  local steps = {}
  for word in directions:gsub("%a+", groups):gmatch("[^%s,]+") do
    local function count(letter) return select(2, word:gsub(letter, "")) end
    local east, north = count("e") - count("w"), count("n") - count("s")
    if word:find("[^nesw]") or (east == 0 and north == 0) then
      raise("%s is not a direction; use n, e, s and w, alone or together as in 'ne' and 'nne', " ..
            "or one of: %s", shown(word), table.concat(faults.sorted_names(groups), ", "))
    end
    steps[#steps + 1] = {east, north}
  end
  return steps
end

-- Each takes a cell's offset from the centre to its image's.
local square_turns = {
  ["left-right"] = function(u, v) return -u, v end,
  ["top-bottom"] = function(u, v) return u, -v end,
  ["half-turn"] = function(u, v) return -u, -v end,
  ["quarter-turn"] = function(u, v) return -v, u end,
  diagonal = function(u, v) return v, u end,
  ["other-diagonal"] = function(u, v) return -v, -u end,
}
local hexagon_turns = {
  ["half-turn"] = square_turns["half-turn"],
  ["sixth-turn"] = function(u, v) return -v, u + v end,
  diagonal = square_turns.diagonal,
  ["other-diagonal"] = square_turns["other-diagonal"],
}

local function about_the_centre(turns, extent)
  local maps = {}
  for name, turn in pairs(turns) do
    maps[name] = function(place)
      local columns, rows = extent(place.level)
      local u, v = turn(place.column - (columns + 1) / 2, place.row - (rows + 1) / 2)
      return u + (columns + 1) / 2, v + (rows + 1) / 2
    end
  end
  return maps
end

--- Completes a shape whose places have a column, a row and a level. `north` is what a step north
--- adds to the row, and `maps` holds each symmetry as a function from a place to a column and row.
local function lattice(shape, groups, north, maps)
  local places, members, found = shape.places, shape.members, {}
  for cell, place in ipairs(places) do
    found[place.level] = found[place.level] or {}
    local rows = found[place.level]
    rows[place.row] = rows[place.row] or {}
    rows[place.row][place.column] = cell
  end
  local function at(column, row, level)
    if type(column) ~= "number" or type(row) ~= "number" then
      raise("a column and a row are numbers, not %s and %s", shown(column), shown(row))
    end
    local rows = found[level or 1]
    local cells = rows and rows[row]
    return cells and cells[column]
  end
  local function beyond(cell, step)
    local place = places[cell]
    return at(place.column + step[1], place.row + north * step[2], place.level)
  end

  function shape.rays(cell, directions)
    local rays = {}
    for _, step in ipairs(steps_of(directions, groups)) do
      local ray, further = {}, beyond(cell, step)
      while further do ray[#ray + 1], further = further, beyond(further, step) end
      if #ray > 0 then rays[#rays + 1] = ray end
    end
    return rays
  end

  local function images_under(map)
    local images = {}
    for cell, place in ipairs(places) do
      local column, row = map(place)
      images[cell] = at(column, row, place.level)
      if not images[cell] then return nil end
    end
    return images
  end
  function shape.symmetries(name)
    if name ~= "all" then
      if not maps[name] then faults.unknown("symmetry", name, maps) end
      return {images_under(maps[name]) or raise("this board has no symmetry %s", shown(name))}
    end
    local all = {}
    for _, each in ipairs(faults.sorted_names(maps)) do all[#all + 1] = images_under(maps[each]) end
    return all
  end

  local steps = lazy(function(direction)
    local step = steps_of(direction, groups)
    if #step ~= 1 then raise("a step takes one direction, not %s", shown(direction)) end
    return by_cell(places, function(cell) return beyond(cell, step[1]) or false end)
  end)
  function members.step(_, cell, direction) return steps[direction][cell] or nil end
  function members.at(_, column, row, level) return (at(column, row, level)) end
  for _, coordinate in ipairs{"column", "row", "level"} do
    local numbers, lists = by_cell(places, function(_, place) return place[coordinate] end), {}
    for cell, number in ipairs(numbers) do
      for missing = #lists + 1, number do lists[missing] = {} end
      table.insert(lists[number], cell)
    end
    members[coordinate] = function(_, cell) return numbers[cell] end
    members[coordinate .. "s"] = frozen.lists(lists)
  end
  return shape
end

local function letter(number) return (string.char(96 + number)) end

--- A rectangle with row 1 at the bottom. With a slant of 1, each row is half a cell to the right of
--- the row below.
local function rectangle(columns, rows, keep, slant)
  faults.require_whole(columns, 1, 26, "the number of columns")
  faults.require_whole(rows, 1, 26, "the number of rows")
  if keep ~= nil and type(keep) ~= "function" then
    raise("after its columns and rows, a board takes a function(column, row), not %s", shown(keep))
  end
  local shape = {kind = slant == 0 and "grid" or "hexagons", places = {}, rows = {}, labels = {}, members = {}}
  local margin = #tostring(rows) + 1
  for row = 1, rows do
    local cells, y, left = {}, rows - row, margin + slant * (row - 1)
    for column = 1, columns do
      if not keep or keep(column, row) then
        cells[#cells + 1] = #shape.places + 1
        table.insert(shape.places, {name = letter(column) .. row, column = column, row = row,
                                    level = 1, x = left + 2 * (column - 1), y = y})
      end
    end
    if #cells > 0 then table.insert(shape.rows, 1, cells) end
    table.insert(shape.labels, {x = left - 1 - #tostring(row), y = y, text = tostring(row)})
  end
  for column = 1, columns do
    table.insert(shape.labels, {x = margin - slant + 2 * (column - 1), y = rows, text = letter(column)})
  end
  return shape
end

local function flat(shape, groups, turns, columns, rows)
  return lattice(shape, groups, 1, about_the_centre(turns, function() return columns, rows end))
end

function lattices.grid(columns, rows, keep)
  return flat(rectangle(columns, rows, keep, 0), square_directions, square_turns, columns, rows)
end

function lattices.hex_grid(columns, rows, keep)
  return flat(rectangle(columns, rows, keep, 1), six_directions, hexagon_turns, columns, rows)
end

function lattices.hexagon(side)
  faults.require_whole(side, 1, 12, "the side of a hexagon")
  return lattices.hex_grid(2 * side - 1, 2 * side - 1, function(column, row)
    return math.abs(column + row - 2 * side) < side
  end)
end

--- The lines between the dots of a grid of boxes. They are the cells of a grid twice as fine, in
--- which dots and boxes are left out.
function lattices.edges(columns, rows)
  faults.require_whole(columns, 1, 12, "the number of columns")
  faults.require_whole(rows, 1, 12, "the number of rows")
  local shape = lattices.grid(2 * columns + 1, 2 * rows + 1, function(column, row)
    return (column + row) % 2 == 1
  end)
  local function dot(column, row) return letter(math.floor(column)) .. math.floor(row) end
  for _, place in ipairs(shape.places) do
    place.name = dot((place.column + 1) / 2, (place.row + 1) / 2) ..
                 dot(place.column / 2 + 1, place.row / 2 + 1)
    place.x = 2 * place.column + 1
  end
  shape.kind, shape.labels = "edges", {}
  local boxes, beside, at = {}, by_cell(shape.places, function() return {} end), shape.members.at
  for row = 1, rows + 1 do
    local y = 2 * (rows + 1 - row)
    table.insert(shape.labels, {x = 0, y = y, text = string.format("%2d", row)})
    for column = 1, columns + 1 do
      local x = 4 * column - 1
      table.insert(shape.labels, {x = x, y = y, text = "+"})
      if row == 1 then table.insert(shape.labels, {x = x, y = y + 1, text = letter(column)}) end
      if row <= rows and column <= columns then
        local c, r = 2 * column, 2 * row
        local box = frozen.table{at(nil, c, r - 1), at(nil, c - 1, r), at(nil, c + 1, r), at(nil, c, r + 1)}
        boxes[#boxes + 1] = box
        for side = 1, 4 do table.insert(beside[box[side]], box) end
      end
    end
  end
  for cell, list in ipairs(beside) do beside[cell] = frozen.table(list) end
  shape.members.boxes = frozen.table(boxes)
  function shape.members.boxes_beside(_, cell) return beside[cell] end
  return shape
end

local triangle_maps = {
  ["left-right"] = function(place) return place.row + 1 - place.column, place.row end,
  ["third-turn"] = function(place)
    return place.row + 1 - place.column, place.side + 1 - place.column
  end,
}

--- Cells are numbered from the base up, each level row by row, with row 'a' at the top.
function lattices.pyramid(base, size)
  if base ~= "square" and base ~= "triangle" then
    faults.unknown("pyramid base", base, {square = true, triangle = true})
  end
  faults.require_whole(size, 1, 9, "the size of a pyramid")
  local is_triangle = base == "triangle"
  local shape, left = {kind = "pyramid", places = {}, rows = {}, labels = {}, members = {}}, 0
  local function label(x, y, text) table.insert(shape.labels, {x = left + x, y = y, text = text}) end
  for level = 1, size do
    local side, cells = size + 1 - level, {}
    label(0, 0, "level " .. level)
    for row = 1, side do
      label(0, level + row - 1, letter(row))
      label(2 * row + (is_triangle and 0 or 1), size + 1, tostring(row))
      for column = 1, is_triangle and row or side do
        cells[#cells + 1] = #shape.places + 1
        table.insert(shape.places, {
          name = level .. letter(row) .. column, column = column, row = row, level = level,
          side = side, x = left + 1 + 2 * column + (is_triangle and side - row or 0),
          y = level + row - 1,
        })
      end
    end
    shape.rows[level], left = cells, left + math.max(2 * side + 2, 7) + 3
  end
  lattice(shape, is_triangle and six_directions or square_directions, -1,
          is_triangle and triangle_maps or about_the_centre(square_turns, function(level)
            return size + 1 - level, size + 1 - level
          end))

  local members, offsets = shape.members, {{0, 0}, {0, 1}, {1, 1}, not is_triangle and {1, 0} or nil}
  local function related(sign)
    return by_cell(shape.places, function(_, place)
      local cells = {}
      for _, offset in ipairs(offsets) do
        cells[#cells + 1] = members.at(nil, place.column + sign * offset[1],
                                       place.row + sign * offset[2], place.level - sign)
      end
      table.sort(cells)
      return frozen.table(cells)
    end)
  end
  local below, above = related(1), related(-1)
  shape.below, shape.above, members.top = below, above, #shape.places
  function members.below(_, cell) return below[cell] end
  function members.above(_, cell) return above[cell] end
  return shape
end

return lattices
