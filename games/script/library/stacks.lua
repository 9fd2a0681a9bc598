-- Stacks of pieces: one layer for each level, from the bottom.
local faults = require("faults")
local frozen = require("frozen")
local pieces = require("pieces")
local position = require("position")

local raise, shown = faults.raise, faults.shown

return function(shape, symbols, most)
  faults.require_whole(most, 1, 32, "the greatest height of a stack")
  local levels, members = {}, {}
  for level = 1, most do
    levels[level] = pieces(shape, symbols)
    position.field_of(levels[level]).is_stacked = level > 1
  end
  local bottom = position.field_of(levels[1])

  local function height(cell)
    local level = 0
    while level < most and levels[level + 1][cell] ~= "." do level = level + 1 end
    return level
  end
  local function top(cell)
    local level = height(cell)
    return level > 0 and levels[level][cell] or "."
  end
  function members.height(_, cell) return (height(cell)) end
  function members.top(_, cell) return (top(cell)) end

  function members.at(_, cell, level)
    if not levels[level] then raise("a stack has the levels 1 to %d, and none called %s", most, shown(level)) end
    return levels[level][cell]
  end

  function members.push(_, cell, piece)
    local level = height(cell) + 1
    if piece == "." then raise("push takes a piece; pop takes one away") end
    if level > most then raise("the stack on %s is full: its greatest height is %d", shape.names[cell], most) end
    levels[level][cell] = piece
  end

  function members.pop(_, cell)
    local level = height(cell)
    if level == 0 then raise("there is no piece on %s to take", shape.names[cell]) end
    local piece = levels[level][cell]
    levels[level][cell] = "."
    return piece
  end

  function members.count(_, piece)
    local count = 0
    for level = 1, most do count = count + levels[level]:count(piece) end
    return count
  end

  local sets = frozen.lazy(function(text)
    faults.require_text(text, "the pieces, as in 'xX',")
    local set = {}
    for piece in string.gmatch(text, ".") do
      set[piece] = bottom.codes[piece] or raise("%s is not one of the pieces %s", shown(piece), bottom.choices)
    end
    return set
  end)
  local listed = shape.listed
  function members.has_line(_, some, lines)
    if not frozen.is_list(lines) then raise("%s is not a list of lines", shown(lines)) end
    local wanted = sets[some]
    for number = 1, #lines do
      local line, index = listed(lines[number]), 1
      while index <= #line and wanted[top(line[index])] do index = index + 1 end
      if index > #line then return true end
    end
    return false
  end

  function bottom.illegal()
    for cell = 1, #shape.places do
      for level = height(cell) + 2, most do
        if levels[level][cell] ~= "." then return "the stack on " .. shape.names[cell] .. " has a gap" end
      end
    end
  end
  return frozen.record("member of the stacks", members)
end
