-- The part of a picture that no move changes, and the places of what lies round the board.
local looks = require("looks")
local position = require("position")
local spots = require("spots")
local styles = require("styles")

local new = spots.new

local function add_links(shape, add)
  for cell, place in ipairs(shape.places) do
    for _, ray in ipairs(shape.rays(cell, "all")) do
      local x, y = spots.point(shape, place)
      local end_x, end_y = spots.point(shape, shape.places[ray[1]])
      if ray[1] > cell then add(new("line", "tile", x, y, end_x - x, {height = end_y - y})) end
    end
  end
end

local function add_labels(game, add)
  local shape = game.shape
  if game.looks.numbers_columns then
    for column = 1, #shape.board.columns do
      local cells, name = shape.board.columns[column], tostring(column)
      if #cells > 0 then add(spots.label(spots.centre(shape, cells), -1, name, name)) end
    end
    return
  end
  for _, label in ipairs(shape.labels) do
    local x, y = spots.point(shape, {x = label.x + (#label.text - 1) / 2, y = label.y})
    add(label.text == "+" and new("disc", "black", x, y, 0.3) or spots.label(x, y, label.text))
  end
end

local function cell_spot(game, place)
  local kind, cells = game.shape.kind, game.looks.cells
  local x, y = spots.point(game.shape, place)
  local more = {name = place.name, writes_name = spots.writes_names(game.shape)}
  if kind == "edges" then
    more.height = place.y % 2 == 0 and 0.4 or 1.6
    return new("box", "tile", x, y, 2 - more.height, more)
  end
  if cells == "holes" or more.writes_name then return new("disc", "hole", x, y, 0.92, more) end
  if kind == "hexagons" then return new("hexagon", "tile", x, y, 1, more) end
  local is_shaded = cells ~= "plain" and (place.column + place.row) % 2 == 0
  return new("box", is_shaded and "shaded_tile" or "tile", x, y, 1, more)
end

--- A line beside the cells, on the side away from the board's middle.
local function side_spot(shape, cells, paint)
  local x, y = spots.centre(shape, {cells[1]})
  local end_x, end_y = spots.centre(shape, {cells[#cells]})
  local middle_x, middle_y = spots.centre(shape, shape.cells)
  local angle = #cells > 1 and math.atan2(end_y - y, end_x - x) or math.atan2(middle_x - x, y - middle_y)
  local along_x, along_y = math.cos(angle), math.sin(angle)
  local out = (along_y * (x - middle_x) - along_x * (y - middle_y) >= 0 and 1 or -1) * 0.63
  return new("box", paint, (x + end_x) / 2 + out * along_y, (y + end_y) / 2 - out * along_x,
             math.sqrt((end_x - x) ^ 2 + (end_y - y) ^ 2) + 0.8,
             {height = 0.13, turn = math.floor(math.deg(angle) + 0.5)})
end

--- A line from one cell, with its head on the other.
local function add_arrow(shape, arrow, add)
  local x, y = spots.centre(shape, {arrow.cells[1]})
  local end_x, end_y = spots.centre(shape, {arrow.cells[2]})
  local paint = looks.paints[arrow.style.colour]
  add(new("line", paint, x, y + 0.1, end_x - x, {height = end_y - y}))
  add(new("pointer", paint, end_x, end_y + 0.1, 0.36,
          {turn = math.floor(math.deg(math.atan2(end_x - x, y - end_y)) + 0.5)}))
end

local function add_marks(game, add, key)
  local seen = {}
  local function add_to_key(spot, meaning)
    if not seen[meaning] then key[#key + 1], seen[meaning] = {spot, meaning}, true end
  end
  local function explain(spot, owner, word) add_to_key(spot, styles.player_name(game, owner) .. "'s " .. word) end
  for _, mark in ipairs(game.looks.marks) do
    local function spot(x, y)
      return new(looks.forms[mark.style.shape or "square"], looks.paints[mark.style.colour], x, y,
                 mark.style.size or 0.9, {text = mark.style.text, turn = mark.style.turn})
    end
    for _, cell in ipairs(mark.cells) do add(spot(spots.centre(game.shape, {cell}))) end
    add_to_key(spot(0, 0), mark.style.name)
  end
  for _, arrow in ipairs(game.looks.arrows) do
    add_arrow(game.shape, arrow, add)
    add_to_key(new("pointer", looks.paints[arrow.style.colour], 0, 0, 0.6), arrow.style.name)
  end
  for number, cell in ipairs(game.looks.track and game.looks.track.cells or {}) do
    local x, y = spots.centre(game.shape, {cell})
    add(spots.label(x - 0.18, y - 0.3, tostring(number)))
  end
  for _, side in ipairs(game.looks.sides) do
    local paint = looks.paints[styles.player_colour(game, side.owner)]
    add(side_spot(game.shape, side.cells, paint))
    explain(new("box", paint, 0, 0, 0.9, {height = 0.13}), side.owner, "side")
  end
  for _, goal in ipairs(game.looks.goals) do
    local paint = looks.paints[styles.player_colour(game, goal.owner)]
    for _, cell in ipairs(goal.cells) do
      local x, y = spots.centre(game.shape, {cell})
      add(new("ring", paint, x, y, 0.16 + 0.08 * goal.owner))
    end
    explain(new("ring", paint, 0, 0, 0.3), goal.owner, "goal")
  end
end

--- Returns a function that takes a strip of some depth at a place round the spots, and gives its middle.
local function strips_round(shape, board)
  local far = #board > 0 and math.huge or 0
  local edges = {left = far, right = -far, above = far, below = -far}
  for _, spot in ipairs(board) do
    local x, y, reach = spot[3] / 100, spot[4] / 100, spot[1] == "label" and 0.25 or 0.6
    edges = {left = math.min(edges.left, x - reach), right = math.max(edges.right, x + reach),
             above = math.min(edges.above, y - reach), below = math.max(edges.below, y + reach)}
  end
  local middle_x, middle_y = spots.centre(shape, shape.cells)
  return function(place, depth)
    local out = (place == "left" or place == "above") and -depth or depth
    edges[place] = edges[place] + out
    if place == "left" or place == "right" then return edges[place] - out / 2, middle_y end
    return middle_x, edges[place] - out / 2
  end
end

--- Gives each store and hand its `points`, one for each player.
local function add_surroundings(game, board, add)
  local own, strip = game.looks, strips_round(game.shape or spots.no_shape, board)
  for _, store in ipairs(own.stores) do
    store.points = {}
    for player, place in ipairs(store) do
      local x, y = strip(place, (place == "left" or place == "right") and 1.2 or 2)
      store.points[player] = {x, y + 0.25}
      add(new("box", "hole", x, y, 1.1, {height = 1.9}))
      add(spots.label(x, y - 0.55, #store > 1 and styles.player_name(game, player) or store.field.name))
    end
  end
  for player, place in ipairs(#own.hands > 0 and {"below", "above"} or {}) do
    local x, y = strip(place, 1.4)
    add(new("box", "hole", x, y, #own.hands, {height = 1.3}))
    for index, hand in ipairs(own.hands) do
      hand.points = hand.points or {}
      hand.points[player] = {x + index - (#own.hands + 1) / 2, y - 0.15}
    end
  end
  for _, note in ipairs(own.notes) do
    local x, y = strip(note.place, (note.place == "left" or note.place == "right") and 0.2 * #note.text or 0.45)
    add(spots.label(x, y, note.text))
  end
end

--- Returns the spots, and the key's entries for the marked sides and goals.
return function(game)
  local shape, board, key = game.shape or spots.no_shape, {}, {}
  local function add(spot) board[#board + 1] = spot end
  if shape.kind == "graph" then add_links(shape, add) end
  if game.shape and not (spots.writes_names(shape) or game.looks.track) then add_labels(game, add) end
  for _, place in ipairs(shape.places) do add(cell_spot(game, place)) end
  add_marks(game, add, key)
  -- A wall is placed by pressing its first part.
  for _, field in ipairs(position.fields) do
    for _, wall in ipairs(field.walls or {}) do
      local x, y = spots.centre(shape, wall.parts[1])
      add(new("box", "unseen", x, y, wall.is_level and 0.7 or 0.28,
              {height = wall.is_level and 0.28 or 0.7, name = wall.name}))
    end
  end
  add_surroundings(game, board, add)
  if game.looks.hands[1] then key[#key + 1] = {new("box", "hole", 0, 0, 0.9), "the pieces in hand"} end
  return board, key
end
