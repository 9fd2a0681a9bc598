-- How each piece is drawn and named: what the file says, completed so that no two look alike.
local looks = require("looks")
local position = require("position")

local styles = {}

--- What stands on cells, from the bottom up: numbers, then layers of pieces, then markers.
function styles.layers()
  local layers = {}
  for _, kind in ipairs{"numbers", "pieces", "marker"} do
    for _, field in ipairs(position.fields) do
      if field.kind == kind then layers[#layers + 1] = field end
    end
  end
  return layers
end

--- The layers that use a character which another uses too, each with its number among them. The
--- levels of a stack are told apart by what lies beneath.
function styles.confusable(layers)
  local users, numbers, count = {}, {}, 0
  for _, field in ipairs(layers) do
    for _, symbol in ipairs(field.is_stacked and {} or looks.symbols(field)) do
      users[symbol] = (users[symbol] or 0) + 1
    end
  end
  for _, field in ipairs(layers) do
    for _, symbol in ipairs(field.is_stacked and {} or looks.symbols(field)) do
      if users[symbol] > 1 and not numbers[field] then count, numbers[field] = count + 1, count + 1 end
    end
  end
  return numbers, count
end

function styles.player_name(game, player)
  return game.players and game.players[player] or "Player " .. player
end

--- That of the player's first piece, or else the one that the player's name says.
function styles.player_colour(game, player)
  for _, field in ipairs(position.fields) do
    for _, symbol in ipairs(looks.symbols(field)) do
      local style = game.looks.pieces[symbol]
      if style and style.owner == player and style.colour then return style.colour end
    end
  end
  local own, other = styles.player_name(game, player):lower(), styles.player_name(game, 3 - player):lower()
  if looks.paints[own] then return own end
  if own == "light" or own == "dark" then return own == "light" and "white" or "black" end
  return (other == "black" or player == 2 and other ~= "white") and "white" or "black"
end

--- A piece whose letter says a colour has it. Others are light or dark by their case, or else by their order.
local function usual_colour(symbols, piece)
  local function has(letter) return string.find(symbols, letter, 1, true) end
  local by_letter = {w = "white", r = "red", b = has("r") and "blue" or "black"}
  if #symbols <= 4 and by_letter[piece:lower()] then return by_letter[piece:lower()] end
  if piece:lower() ~= piece:upper() and has(piece:lower()) and has(piece:upper()) then
    return piece == piece:upper() and "white" or "black"
  end
  if #symbols == 1 then return "brown" end
  if #symbols <= 4 and string.find(symbols, "[wbWB]") then
    local _, others = string.gsub(symbols:sub(1, has(piece)), "[^wrbWRB]", "")
    return ({"yellow", "green", "orange"})[others]
  end
  local in_order = {"black", "white", "yellow", "green", "red", "blue"}
  return in_order[(has(piece) - 1) % #in_order + 1]
end

local function all_symbols(layers)
  local symbols = ""
  for _, field in ipairs(layers) do
    for _, symbol in ipairs(looks.symbols(field)) do
      if not string.find(symbols, symbol, 1, true) then symbols = symbols .. symbol end
    end
  end
  return symbols
end

local function likeness(style)
  return table.concat({style.paint, style.form, style.size, style.turn, style.text or ""}, " ")
end

--- Returns the styles by layer and character, and the same as a list. Each has its `paint`, `form`,
--- `size`, `turn`, `text` and `meaning`.
function styles.of(game)
  local layers, by_layer, list, uses = styles.layers(), {}, {}, {}
  local symbols = all_symbols(layers)
  local numbers, count = styles.confusable(layers)
  local pen_shapes = #layers == 1 and symbols:lower():find("^[xo][xo]$") and {x = "cross", o = "ring"} or {}
  for index, field in ipairs(layers) do
    local of_layer, number = game.looks.layers[field] or {}, numbers[field]
    by_layer[field] = field.is_stacked and by_layer[layers[index - 1]] or {}
    for _, symbol in ipairs(field.is_stacked and {} or looks.symbols(field)) do
      local given = setmetatable({}, {__index = function(_, key)
        return (game.looks.pieces[symbol] or {})[key] or of_layer[key]
      end})
      local pen_shape = not game.looks.pieces[symbol] and pen_shapes[symbol:lower()]
      local colour = given.colour or given.owner and styles.player_colour(game, given.owner) or
                     pen_shape == "ring" and "red" or usual_colour(symbols, symbol)
      local name = given.name or symbol
      if number and name ~= of_layer.name then name = name .. ", " .. (of_layer.name or "layer " .. number) end
      local style = {
        symbol = symbol, paint = looks.paints[colour], form = looks.forms[given.shape or pen_shape or "disc"],
        size = given.size or number and 0.4 + 0.48 * number / count or pen_shape and 0.62 or 0.82,
        turn = given.turn or 0, text = given.text, letters = symbol .. (number or ""),
        is_plain = not (given.colour or given.owner or given.shape or pen_shape),
        meaning = (given.owner and styles.player_name(game, given.owner) .. "'s " or "") .. name,
      }
      by_layer[field][symbol], list[#list + 1] = style, style
      uses[likeness(style)] = (uses[likeness(style)] or 0) + 1
    end
  end
  for _, style in ipairs(list) do
    style.text = style.text or (style.is_plain or uses[likeness(style)] > 1) and style.letters or ""
  end
  return by_layer, list
end

return styles
