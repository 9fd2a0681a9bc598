-- Boards: their cells, names, neighbours, lines and symmetries. A cell is a number from 1.
--
-- Each kind of board describes its shape to `boards.build`:
--   kind        what a web page draws: "grid", "hexagons", "edges", "pyramid" or "graph"
--   places      for each cell its name, and x and y in a drawing: x counts half cells, y goes down
--   rows        lists of cells, in the order of the position's text
--   labels      the rest of a drawing, as {x, y, text}
--   rays        function(cell, directions): the straight lines that leave a cell
--   symmetries  function(name): the generators of that name, each a list of the cells' images
--   members     what this kind of board offers beside the members that all have
local distances = require("distances")
local faults = require("faults")
local frozen = require("frozen")

local lazy, raise, shown = frozen.lazy, faults.raise, faults.shown
local boards = {}

boards.most_cells = 400

function boards.off_board(cell)
  if cell == nil then raise("the cell is off the board (it is nil)") end
  if type(cell) == "string" then
    raise("%s is text, not a cell; board:cell(%s) gives the cell of that name", shown(cell), shown(cell))
  end
  raise("%s is not a cell of the board", shown(cell))
end

--- A table of `make(cell)` for each cell, in which any other key is an error.
function boards.by_cell(places, make)
  local values = {}
  for cell, place in ipairs(places) do values[cell] = make(cell, place) end
  return setmetatable(values, {__index = function(_, cell) boards.off_board(cell) end})
end

--- An argument that may be left out. One that is given and is nil, such as a row that the board
--- lacks, is a mistake: the default in its place would change the rules unnoticed.
function boards.optional(what, default, ...)
  local given = ...
  if given then return given end
  if select("#", ...) > 0 then raise("%s is %s; leave it out to mean all", what, shown(given)) end
  return default
end

function boards.directions(...) return (boards.optional("the direction", "all", ...)) end
local directions_in = boards.directions

--- The functions that check a file's lists of cells, and copy them to plain lists.
local function add_list_readers(shape)
  local places = shape.places
  shape.listed = frozen.cached(function(list)
    if not frozen.is_list(list) then raise("%s is not a list of cells", shown(list)) end
    if #list > 10 * boards.most_cells then raise("a list of %d cells is too long", #list) end
    local cells = {}
    for index = 1, #list do
      cells[index] = places[list[index]] and list[index] or boards.off_board(list[index])
    end
    return cells
  end)
  shape.distinct = frozen.cached(function(list)
    local listed, cells, seen = shape.listed(list), {}, {}
    for index = 1, #listed do
      local cell = listed[index]
      if not seen[cell] then cells[#cells + 1], seen[cell] = cell, true end
    end
    return cells
  end)
  local all = shape.cells
  function shape.list_or_all(...) return (boards.optional("the list of cells", all, ...)) end
end

local function neighbours_of(shape, cell, directions)
  local cells, seen = {}, {}
  for _, ray in ipairs(shape.rays(cell, directions)) do
    if not seen[ray[1]] then cells[#cells + 1], seen[ray[1]] = ray[1], true end
  end
  table.sort(cells)
  return frozen.table(cells)
end

local function lines_of(shape, length, directions)
  faults.require_whole(length, 1, boards.most_cells, "the length of a line")
  local lines, seen = {}, {}
  for cell = 1, #shape.places do
    for _, ray in ipairs(length == 1 and {{}} or shape.rays(cell, directions)) do
      if #ray >= length - 1 then
        local line = {cell, unpack(ray, 1, length - 1)}
        local sorted = {unpack(line)}
        table.sort(sorted)
        local key = table.concat(sorted, " ")
        if not seen[key] then lines[#lines + 1], seen[key] = line, true end
      end
    end
  end
  return frozen.lists(lines)
end

--- The board that a game file sees. The shape gets `names`, `named`, `cells` and `board`.
function boards.build(shape)
  local places, members = shape.places, shape.members
  if #places == 0 or #places > boards.most_cells then
    raise("a board has 1 to %d cells, and this one has %d", boards.most_cells, #places)
  end
  local cells, named = {}, {}
  for cell, place in ipairs(places) do
    if named[place.name:lower()] then raise("two cells are named %s", shown(place.name)) end
    cells[cell], named[place.name:lower()] = cell, cell
  end
  local names = boards.by_cell(places, function(_, place) return place.name end)
  local rays = lazy(function(directions)
    return boards.by_cell(places, function(cell) return frozen.lists(shape.rays(cell, directions)) end)
  end)
  local neighbours = lazy(function(directions)
    return boards.by_cell(places, function(cell) return neighbours_of(shape, cell, directions) end)
  end)
  local lines = lazy(function(directions)
    return lazy(function(length) return lines_of(shape, length, directions) end)
  end)
  local function cell_named(name)
    return type(name) == "string" and named[name:lower()] or faults.unknown("cell", name, named)
  end
  local lists = lazy(function(text)
    faults.require_text(text, "a list of cells")
    local list = {}
    for name in string.gmatch(text, "[^%s,]+") do list[#list + 1] = cell_named(name) end
    return frozen.table(list)
  end)

  members.cells = frozen.table(cells)
  function members.cell(_, name) return (cell_named(name)) end
  function members.list(_, text) return lists[text] end
  function members.name(_, cell) return names[cell] end
  function members.neighbours(_, cell, ...) return neighbours[directions_in(...)][cell] end
  function members.rays(_, cell, ...) return rays[directions_in(...)][cell] end
  function members.lines(_, length, ...) return lines[directions_in(...)][length] end
  shape.names, shape.named, shape.cells, shape.neighbours = names, named, members.cells, neighbours
  add_list_readers(shape)
  local distance = distances(shape, function() return true end)
  function members.distance(_, from, to, ...) return (distance(from, to, neighbours[directions_in(...)])) end
  shape.board = frozen.record("member of this board", members)
  return shape
end

return boards
