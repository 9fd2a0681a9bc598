-- A position as lines of text, and the board's layout for pictures.
local position = require("position")

local picture = {}

--- The characters that a cell takes: enough for all its layers.
local function cell_width()
  local width, has_numbers, has_marker = 0, false, false
  for _, field in ipairs(position.fields) do
    if field.kind == "pieces" then width = width + 1 end
    if field.kind == "numbers" then
      width, has_numbers = width + math.max(#tostring(field.least), #tostring(field.most)), true
    end
    has_marker = has_marker or field.kind == "marker"
  end
  return math.max(width + (has_numbers and has_marker and 1 or 0), 1)
end

--- A marker comes first, and hides what there is then no room for.
local function cell_text(cell, width)
  local marker, layers = "", ""
  for _, field in ipairs(position.fields) do
    if field.kind == "marker" and field.held.cell == cell then marker = field.symbol end
    if field.is_on_cells and field.held[cell] ~= "." then layers = layers .. field.held[cell] end
  end
  local text = (marker .. layers):sub(1, width)
  return text == "" and "." or text
end

--- Where what stands at `x` ends in its line, from 0, once cells are `width` wide.
local function stretched(x, width) return math.floor(x * (width + 1) / 2) + width - 1 end

local function board_lines(shape)
  local width, lines = cell_width(), {}
  local function put(x, y, text)
    for missing = #lines + 1, y + 1 do lines[missing] = "" end
    local line = lines[y + 1] .. (" "):rep(x - #lines[y + 1])
    lines[y + 1] = line:sub(1, x) .. text .. line:sub(x + #text + 1)
  end
  for _, label in ipairs(shape.labels) do
    for x, word in label.text:gmatch("()(%S+)") do put(stretched(label.x + x - 1, width), label.y, word) end
  end
  for cell, place in ipairs(shape.places) do
    local text = cell_text(cell, width)
    put(stretched(place.x, width) + 1 - #text, place.y, text)
  end
  return lines
end

local function counters_line(field, players)
  local values = {}
  for index, key in ipairs(field.keys) do
    local owner = field.is_by_player and players and players[key] .. " " or ""
    values[index] = owner .. field.held[key]
  end
  return field.name .. ": " .. table.concat(values, ", ")
end

local function with_counters(lines, game)
  for _, field in ipairs(position.fields) do
    if field.kind == "counter" and field ~= game.mover then
      table.insert(lines, counters_line(field, game.players))
    end
  end
  return lines
end

function picture.draw(game)
  return table.concat(with_counters(game.shape and board_lines(game.shape) or {}, game), "\n") .. "\n"
end

--- What each cell of the layout holds, and the counters.
function picture.contents(game)
  local width, cells = cell_width(), {}
  for cell in ipairs(game.shape.places) do cells[cell] = cell_text(cell, width) end
  return {cells = cells, counters = table.concat(with_counters({}, game), "; ")}
end

--- Where each cell stands.
function picture.layout(shape)
  local layout = {kind = shape.kind, cells = {}, links = {}, pieces = "",
                  labels = shape.kind == "graph" and {} or shape.labels}
  for cell, place in ipairs(shape.places) do
    layout.cells[cell] = {name = place.name, x = place.x, y = place.y}
    for _, ray in ipairs(shape.kind == "graph" and shape.rays(cell, "all") or {}) do
      if ray[1] > cell then table.insert(layout.links, {cell - 1, ray[1] - 1}) end
    end
  end
  for _, field in ipairs(position.fields) do
    layout.pieces = layout.pieces .. (field.symbol or field.kind == "pieces" and table.concat(field.values) or "")
  end
  return layout
end

return picture
