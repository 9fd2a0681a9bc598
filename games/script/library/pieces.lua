-- A layer of pieces: each cell holds "." or one of the declared characters.
--
-- These functions go cell by cell, and define the answers. Compiled code asks about a whole word of
-- cells at once (translator/packed.lua).
local boards = require("boards")
local distances = require("distances")
local faults = require("faults")
local fields = require("fields")
local frozen = require("frozen")
local position = require("position")

local raise, shown = faults.raise, faults.shown

local function add_searches(field, shape)
  local members, held, codes = field.members, field.held, field.codes
  local listed, distinct, list_or_all = shape.listed, shape.distinct, shape.list_or_all

  local function refuse_piece(piece) raise("%s is not one of the pieces %s", shown(piece), field.choices) end

  function members.count(_, piece, ...)
    if not codes[piece] then refuse_piece(piece) end
    local cells, count = distinct(list_or_all(...)), 0
    for index = 1, #cells do
      if held[cells[index]] == piece then count = count + 1 end
    end
    return count
  end

  function members.find(_, piece, ...)
    if not codes[piece] then refuse_piece(piece) end
    local cells = listed(list_or_all(...))
    for index = 1, #cells do
      if held[cells[index]] == piece then return cells[index] end
    end
    return nil
  end

  function members.any(_, piece, ...) return members.find(nil, piece, ...) ~= nil end

  function members.all(_, piece, ...)
    if not codes[piece] then refuse_piece(piece) end
    local cells = listed(list_or_all(...))
    for index = 1, #cells do
      if held[cells[index]] ~= piece then return false end
    end
    return true
  end

  function members.fill(_, piece, ...)
    if not codes[piece] then refuse_piece(piece) end
    local cells, layer = listed(list_or_all(...)), field.object
    for index = 1, #cells do layer[cells[index]] = piece end
  end

  -- Each step looks at the position as it is then, and at the list too, which may have grown.
  function members.each(_, piece, ...)
    if not codes[piece] then refuse_piece(piece) end
    local list = list_or_all(...)
    local cells, length, done = distinct(list), #list, 0
    return function()
      if #list > length then cells, length = distinct(list), #list end
      for index = done + 1, #cells do
        if held[cells[index]] == piece then
          done = index
          return cells[index]
        end
      end
      return nil
    end
  end

  local listed_lines = frozen.cached(function(lines)
    if not frozen.is_list(lines) then raise("%s is not a list of lines", shown(lines)) end
    local all = {}
    for index = 1, #lines do all[index] = listed(lines[index]) end
    return all
  end)
  function members.has_line(_, piece, lines)
    if not codes[piece] then refuse_piece(piece) end
    lines = listed_lines(lines)
    for number = 1, #lines do
      local line, index = lines[number], 1
      local length = #line
      while index <= length and held[line[index]] == piece do index = index + 1 end
      if index > length then return true end
    end
    return false
  end
end

local function add_supports(field, shape)
  local members, held, below, above = field.members, field.held, shape.below, shape.above
  function members.is_free(_, cell) return members.all(nil, ".", above[cell]) and held[cell] ~= "." end
  function members.is_open(_, cell) return not members.any(nil, ".", below[cell]) and held[cell] == "." end
  function members.floating()
    for cell = 1, #shape.places do
      if held[cell] ~= "." and members.any(nil, ".", below[cell]) then
        return "the piece on " .. shape.names[cell] .. " is floating"
      end
    end
  end
end

local function add_connections(field, shape)
  local members, held, listed = field.members, field.held, shape.listed

  --- Adds to `group` each cell that a chain of the piece joins to it. `reached` is its set of cells.
  local function grow(group, reached, piece, neighbours)
    local done, size = 0, #group
    while done < size do
      done = done + 1
      local around = neighbours[group[done]]
      for index = 1, #around do
        local cell = around[index]
        if not reached[cell] and held[cell] == piece then
          size = size + 1
          group[size], reached[cell] = cell, true
        end
      end
    end
  end

  function members.group(_, start, ...)
    local neighbours, piece = shape.neighbours[boards.directions(...)], held[start]
    local group = {start}
    grow(group, {[start] = true}, piece, neighbours)
    return group
  end

  local distance = distances(shape, function(_, _, further, piece) return held[further] == piece end)
  function members.distance(_, piece, from, to, ...)
    if not field.codes[piece] then raise("%s is not one of the pieces %s", shown(piece), field.choices) end
    return (distance(from, to, shape.neighbours[boards.directions(...)], piece))
  end

  function members.connects(_, piece, from, to, ...)
    if from == nil or to == nil then raise("connects needs a piece and two lists of cells") end
    if not (members.any(nil, piece, from) and members.any(nil, piece, to)) then return false end
    local group, reached = {}, {}
    for cell in members.each(nil, piece, from) do group[#group + 1], reached[cell] = cell, true end
    grow(group, reached, piece, shape.neighbours[boards.directions(...)])
    to = listed(to)
    for index = 1, #to do
      if reached[to[index]] then return true end
    end
    return false
  end
end

return function(shape, symbols)
  if type(symbols) ~= "string" or #symbols > 90 or not symbols:find("^[!-~]+$") or symbols:find("[./,]") then
    raise("pieces are characters, as in 'xo', and none is '.', '/', ',' or a space; %s will not do",
          shown(symbols))
  end
  local field = {kind = "pieces", values = {[0] = "."}, codes = {["."] = 0}, members = {},
                 width = position.width_for(#symbols + 1), choices = shown("." .. symbols)}
  for code = 1, #symbols do
    local piece = symbols:sub(code, code)
    if field.codes[piece] then raise("the piece %s is declared twice", shown(piece)) end
    field.values[code], field.codes[piece] = piece, code
  end
  function field.refuse_value(cell, value)
    position.refuse_value(string.format("%s cannot hold %s: a cell holds one of %s", shape.names[cell],
                                        shown(value), field.choices))
  end
  local layer = fields.declare_on_cells(field, shape)
  add_searches(field, shape)
  add_connections(field, shape)
  if shape.below then add_supports(field, shape) end
  return layer
end
