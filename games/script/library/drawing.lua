-- A position as lines of text.
local position = require("position")
local styles = require("styles")

local drawing = {}

--- The piece or the number that a layer has on a cell, if it has one.
function drawing.value_on(field, cell)
  if field.symbol then return field.held.cell == cell and field.symbol end
  return field.held[cell] ~= "." and field.held[cell]
end

function drawing.closed_boxes(game)
  local lines, closed = styles.layers()[1], {}
  for index = 1, game.looks.has_boxes and lines and #game.shape.board.boxes or 0 do
    local box, is_closed = game.shape.board.boxes[index], true
    for side = 1, 4 do is_closed = is_closed and drawing.value_on(lines, box[side]) end
    if is_closed then closed[#closed + 1] = box end
  end
  return closed
end

--- All that the cell holds, from the top down. Layers with the same letters each keep their place.
local function cell_text(game, cell, layers, confusable)
  local text = ""
  for _, field in ipairs(layers) do
    local value = drawing.value_on(field, cell) or confusable[field] and "." or ""
    if #layers == 1 and value == (game.looks.layers[field] or {}).blank then value = "" end
    local needs_a_gap = tostring(value):find("%d$") and text:find("^[%d-]")
    text = value .. (needs_a_gap and ":" or "") .. text
  end
  return text == "" and "." or text
end

--- A cell of a track that holds nothing else shows its number, or the players who stand on it.
local function add_track(track, texts)
  for number, cell in ipairs(track.cells) do
    local pawns = ""
    for player, slot in ipairs(track.field.keys) do
      if track.field.held[slot] == number then pawns = pawns .. string.char(64 + player) end
    end
    if texts[cell] == "." then texts[cell] = pawns == "" and tostring(number) or "[" .. pawns .. "]" end
  end
end

--- Returns each cell's text, and the characters that a cell takes.
local function cell_texts(game)
  local shape = game.shape
  local layers, texts, width = styles.layers(), {}, 1
  local confusable = styles.confusable(layers)
  for _, field in ipairs(layers) do
    if field.least then width = math.max(width, #tostring(field.least), #tostring(field.most)) end
  end
  for cell, place in ipairs(shape.places) do
    texts[cell] = cell_text(game, cell, layers, confusable)
    if shape.kind == "edges" and #layers == 1 and layers[1].width == 1 and layers[1].values and texts[cell] ~= "." then
      texts[cell] = place.y % 2 == 0 and "-" or "|"
    end
  end
  if game.looks.track then add_track(game.looks.track, texts) end
  for _, text in ipairs(texts) do width = math.max(width, #text, game.looks.track and 4 or 1) end
  return texts, width
end

local function standing_walls()
  local walls, has_walls = {}, false
  for _, field in ipairs(position.fields) do
    for place, wall in ipairs(field.walls or {}) do
      walls[#walls + 1], has_walls = field.held[place] == 1 and wall or nil, true
    end
  end
  return walls, has_walls
end

local function board_lines(game)
  local shape, lines = game.shape, {}
  local texts, width = cell_texts(game)
  local walls, has_walls = standing_walls()
  local spacing = has_walls and 2 or 1
  if has_walls then width = math.max(width, 3) end
  local function put(x, y, text)
    for missing = #lines + 1, y + 1 do lines[missing] = "" end
    local line = lines[y + 1] .. (" "):rep(x - #lines[y + 1])
    lines[y + 1] = line:sub(1, x) .. text .. line:sub(x + #text + 1)
  end
  --- Where what stands at `x` ends in its line, from 0.
  local function stretched(x) return math.floor(x * (width + 1) / 2) + width - 1 end

  for _, label in ipairs(game.looks.track and {} or shape.labels) do
    for x, word in label.text:gmatch("()(%S+)") do
      local column = game.looks.numbers_columns and word:find("^%l$") and tostring(word:byte() - 96)
      -- The number of a single row would read as one more numbered cell.
      if column or not game.looks.numbers_columns or #shape.rows > 1 then
        put(stretched(label.x + x - 1), spacing * label.y, column or word)
      end
    end
  end
  for cell, place in ipairs(shape.places) do
    put(stretched(place.x) + 1 - #texts[cell], spacing * place.y, texts[cell])
    if shape.kind == "edges" and texts[cell] == "-" then put(stretched(place.x) - 1, place.y, "---") end
  end
  -- tools/play/owners.cpp puts the owner's letter in place of this sign.
  for _, box in ipairs(drawing.closed_boxes(game)) do
    local x, y = 0, 0
    for side = 1, 4 do x, y = x + shape.places[box[side]].x / 4, y + shape.places[box[side]].y / 4 end
    put(stretched(x), y, "*")
  end
  for _, wall in ipairs(walls) do
    local first, length = shape.places[wall.parts[1][1]], #wall.parts
    if wall.is_level then put(stretched(first.x) - 1, 2 * first.y - 1, ("="):rep((width + 1) * length - 1)) end
    for up = 0, wall.is_level and -1 or 2 * length - 2 do put(stretched(first.x) + 2, 2 * first.y - up, "|") end
  end
  return lines
end

local function counters_line(field, players)
  if field.words then return field.words[field.held.value] end
  local values = {}
  for index, key in ipairs(field.keys) do
    local owner = field.is_by_player and players and players[key] .. " " or ""
    values[index] = owner .. field.held[key]
  end
  return field.name .. ": " .. table.concat(values, ", ")
end

--- A picture leaves out the counters that it draws.
function drawing.counter_lines(game, is_for_a_picture)
  local lines = {}
  for _, field in ipairs(position.fields) do
    if field.kind == "counter" and field ~= game.mover and not (is_for_a_picture and field.is_drawn) then
      lines[#lines + 1] = counters_line(field, game.players)
    end
  end
  return lines
end

local function add_marked_cells(game, lines)
  local own, names, meanings, texts = game.looks, {}, {}, {}
  local function add(meaning, cells, between)
    local parts = {}
    for index, cell in ipairs(cells) do parts[index] = names[cell] or game.shape.names[cell] end
    if not texts[meaning] then meanings[#meanings + 1], texts[meaning] = meaning, {} end
    table.insert(texts[meaning], table.concat(parts, between))
  end
  for number, cell in ipairs(own.track and own.track.cells or {}) do names[cell] = number end
  for _, kind in ipairs{"side", "goal"} do
    for _, marked in ipairs(own[kind .. "s"]) do
      add(styles.player_name(game, marked.owner) .. "'s " .. kind, marked.cells, " ")
    end
  end
  for _, mark in ipairs(own.marks) do add(mark.style.name, mark.cells, " ") end
  for _, arrow in ipairs(own.arrows) do add(arrow.style.name, arrow.cells, ">") end
  for player in ipairs(own.track and own.track.field.keys or {}) do
    table.insert(lines, string.format("[%s]: %s", string.char(64 + player), styles.player_name(game, player)))
  end
  for _, meaning in ipairs(meanings) do table.insert(lines, meaning .. ": " .. table.concat(texts[meaning], ", ")) end
end

function drawing.text(game)
  local lines = game.shape and board_lines(game) or {}
  add_marked_cells(game, lines)
  for _, line in ipairs(drawing.counter_lines(game)) do table.insert(lines, line) end
  return table.concat(lines, "\n") .. "\n"
end

--- "South 4, North 1", for a position as the hooks see it. While play goes on, there is none if
--- counters show how the players stand, or if the file's score is only for the end.
function drawing.scores(game, is_over)
  if #game.players == 1 then return nil end
  for _, field in ipairs(is_over and {} or position.fields) do
    if field.is_by_player then return nil end
  end
  local me, you = game.sides()
  local parts, mover = {}, game.mover.held.value
  for player = 1, 2 do
    local is_sound, score = pcall(game.hooks.score, player == mover and me or you)
    position.restore()
    if not is_sound or type(score) ~= "number" then return nil end
    parts[player] = game.players[player] .. " " .. score
  end
  return (is_over and "final score: " or "score: ") .. table.concat(parts, ", ")
end

return drawing
