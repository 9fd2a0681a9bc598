-- The spots of solver/picture.hpp, as picture.cpp reads them, and where a board's cells are drawn.
local spots = {}

local function hundredths(cells) return math.floor(100 * cells + 0.5) end

--- `more` may have the spot's height, name, text, turn, writes_name, goes_to_mover and layer.
function spots.new(form, paint, x, y, width, more)
  more = more or {}
  return {form, paint, hundredths(x), hundredths(y), hundredths(width), hundredths(more.height or 0),
          more.name or "", more.text or "", more.turn or 0, more.writes_name or false, more.goes_to_mover or false,
          more.layer or 0}
end

function spots.label(x, y, text, name)
  return spots.new("label", "tile", x, y, name and 1 or 0.3, {text = text, name = name})
end

function spots.piece(style, x, y, name)
  return spots.new(style.form, style.paint, x, y, style.size, {text = style.text, turn = style.turn, name = name})
end

--- The base is drawn above a row of the higher levels.
local function pyramid_point(shape, place)
  local size, gap = shape.places[1].side, 0.5
  local is_triangle = #shape.rows[1] < size * size
  local row_height = is_triangle and math.sqrt(0.75) or 1
  local x, y = place.column - ((is_triangle and place.row or place.side) + 1) / 2, (place.row - place.side) * row_height
  if place.level == 1 then return x, y end
  local left = -((size - 1) * size / 2 + (size - 2) * gap) / 2
  for side = size - 1, place.side + 1, -1 do left = left + side + gap end
  return x + left + place.side / 2, y + 1 + gap + (size - 2) * row_height
end

--- For a game that has no board.
spots.no_shape = {places = {}, labels = {}, cells = {}}

--- Without labels round the board, its cells and pieces bear the cells' names.
function spots.writes_names(shape) return shape.kind == "graph" or shape.kind == "pyramid" end

--- A shape counts half cells across, and lines of text down.
function spots.point(shape, place)
  if shape.kind == "pyramid" then return pyramid_point(shape, place) end
  return place.x / 2, shape.kind == "hexagons" and place.y * math.sqrt(0.75) or place.y
end

--- The middle of some cells.
function spots.centre(shape, cells)
  if #cells == 0 then return 0, 0 end
  local sum_x, sum_y = 0, 0
  for index = 1, #cells do
    local x, y = spots.point(shape, shape.places[cells[index]])
    sum_x, sum_y = sum_x + x, sum_y + y
  end
  return sum_x / #cells, sum_y / #cells
end

return spots
