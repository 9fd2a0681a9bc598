-- A position as spots. Whatever it holds is drawn, or else is in the caption.
local drawing = require("drawing")
local looks = require("looks")
local position = require("position")
local spots = require("spots")
local styles = require("styles")

local new = spots.new

local function number_spot(x, y, size, number, look)
  look = look or {}
  return new(looks.forms[look.shape or "disc"], looks.paints[look.colour] or "lightest_wood", x, y, look.size or size,
             {text = tostring(number)})
end

--- Takes the game once it is loaded. Returns its `board`, `key`, `legend` and `prompts`, and a
--- function that gives the `pieces` and the `caption` of the current position.
return function(game)
  local shape, own, layers = game.shape or spots.no_shape, game.looks, styles.layers()
  local board, key = require("board_picture")(game)
  local style_of, all_styles = styles.of(game)
  local pieces
  local function add(spot) pieces[#pieces + 1] = spot end

  local function add_top(field, value, place)
    local x, y = spots.point(shape, place)
    local style = style_of[field][value]
    if not style then return add(number_spot(x, y, 0.72, value, own.layers[field])) end
    if shape.kind == "edges" and #all_styles == 1 then
      local height = place.y % 2 == 0 and 0.22 or 1.8
      return add(new("box", style.is_plain and "black" or style.paint, x, y, 2.02 - height, {height = height}))
    end
    local name = spots.writes_names(shape) and style.form == "disc" and place.name or nil
    add(new(style.form, style.paint, x, y, style.size,
            {text = style.text, turn = style.turn, name = name, writes_name = name ~= nil}))
  end

  --- Each layer has a place of its own along the cell's top edge.
  local function add_covered(index, value, place)
    local x, y = spots.point(shape, place)
    local size, style = math.min(0.32, 0.96 / (#layers - 1)), style_of[layers[index]][value]
    x, y = x - 0.48 + size * (index - 0.5), y - 0.32
    add(new("disc", style and style.paint or "lightest_wood", x, y, size, {text = tostring(value), layer = 1}))
  end

  local function add_cell(cell, place)
    local is_covered = false
    for index = #layers, 1, -1 do
      local value = drawing.value_on(layers[index], cell)
      if value == (own.layers[layers[index]] or {}).blank then value = nil end
      if value and is_covered then add_covered(index, value, place) end
      if value and not is_covered then add_top(layers[index], value, place) end
      is_covered = is_covered or value
    end
  end

  local function wall_paint(field) return looks.paints[(own.layers[field] or {}).colour or "brown"] end
  local function add_walls(field)
    for place, wall in ipairs(field.walls) do
      if field.held[place] == 1 then
        local x, y = spots.centre(shape, wall.cells)
        local length = #wall.parts - 0.12
        add(new("box", wall_paint(field), x, y, wall.is_level and length or 0.18,
                {height = wall.is_level and 0.18 or length, name = wall.name}))
      end
    end
  end

  local function add_hand(hand, player)
    local piece, count, style = hand.pieces[player], hand.owned or hand.field.held[player], nil
    for _, field in ipairs(layers) do
      style = style or style_of[field][piece]
      for cell = 1, hand.owned and #shape.places or 0 do
        if drawing.value_on(field, cell) == piece then count = count - 1 end
      end
    end
    if count == 0 then return end
    local x, y = unpack(hand.points[player])
    add(spots.piece(style, x, y, game.mover and game.mover.held.value == player and hand.name or nil))
    add(spots.label(x, y + 0.62, "×" .. count))
  end

  local function pawn_spot(player, x, y, size)
    return new("disc", looks.paints[styles.player_colour(game, player)], x, y, size)
  end
  --- Two pawns stand side by side, so that they can share a cell.
  local function add_pawns(track)
    for player, slot in ipairs(track.field.keys) do
      local cell = track.cells[track.field.held[slot]]
      local x, y = spots.centre(shape, {cell})
      if cell then add(pawn_spot(player, x + 0.38 * (player - (#track.field.keys + 1) / 2), y + 0.15, 0.56)) end
    end
  end

  local function contents()
    pieces = {}
    for cell, place in ipairs(shape.places) do add_cell(cell, place) end
    for _, box in ipairs(drawing.closed_boxes(game)) do
      local x, y = spots.centre(shape, box)
      add(new("box", "light_wood", x, y, 1.5, {goes_to_mover = true}))
    end
    for _, field in ipairs(position.fields) do
      if field.walls then add_walls(field) end
    end
    for player = 1, 2 do
      for _, hand in ipairs(own.hands) do add_hand(hand, player) end
    end
    for _, store in ipairs(own.stores) do
      for index, point in ipairs(store.points) do
        add(number_spot(point[1], point[2], 0.9, store.field.held[store.field.keys[index]]))
      end
    end
    if own.track then add_pawns(own.track) end
    return {pieces = pieces, caption = table.concat(drawing.counter_lines(game, true), "; ")}
  end

  for index, style in ipairs(shape.kind == "edges" and #all_styles == 1 and {} or all_styles) do
    table.insert(key, index, {spots.piece(style, 0, 0), style.meaning})
  end
  for _, field in ipairs(position.fields) do
    local name = (own.layers[field] or {}).name
    if field.walls then
      table.insert(key, {new("box", wall_paint(field), 0, 0, 0.9, {height = 0.18}), name or "wall"})
    end
    if field.kind == "numbers" and name then
      local sample = own.layers[field].blank == field.least and field.most or field.least
      table.insert(key, {number_spot(0, 0, 0.72, sample, own.layers[field]), name})
    end
  end
  for player in ipairs(own.track and own.track.field.keys or {}) do
    table.insert(key, player, {pawn_spot(player, 0, 0, 0.8), styles.player_name(game, player)})
  end
  local notes = {#layers > 1 and layers[1].is_on_cells and "Whatever is covered shows small, atop its cell." or nil}
  if shape.below then table.insert(notes, "The base is drawn above the higher levels.") end
  return {board = board, key = key, legend = table.concat(notes, " "), prompts = own.prompts}, contents
end
