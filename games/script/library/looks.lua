-- What a game file says of how it looks. Only pictures and drawings read it, so no result can change.
local faults = require("faults")
local frozen = require("frozen")
local position = require("position")

local raise, shown = faults.raise, faults.shown
local looks = {}

--- A file's words, and those of solver/picture.hpp.
looks.paints = {white = "white", black = "black", red = "red", yellow = "yellow", green = "green", blue = "blue",
                orange = "orange", purple = "purple", brown = "dark_wood", beige = "light_wood"}
looks.forms = {disc = "disc", square = "box", hexagon = "hexagon", triangle = "pointer", ring = "ring",
               cross = "cross"}
local places = {left = true, right = true, above = true, below = true}
local needs_no_board = {store = true, stores = true, note = true}

local function one_of(kind, known)
  return function(word) return known[word] and word or faults.unknown(kind, word, known) end
end
local place_named = one_of("place", places)

local function short_text(text)
  faults.require_text(text, "a name or a note")
  if #text > 80 then raise("%s is too long to draw; the limit is 80 bytes", shown(text)) end
  return text
end

local function player(number)
  faults.require_whole(number, 1, 2, "a player")
  return number
end

local style_readers = {
  name = short_text, text = short_text, owner = player, colour = one_of("colour", looks.paints),
  shape = one_of("shape", looks.forms),
  size = function(size)
    if type(size) == "number" and size >= 0.2 and size <= 1 then return size end
    raise("a size is a share of the cell, from 0.2 to 1, not %s", shown(size))
  end,
  blank = function(number)
    faults.require_whole(number, -1e6, 1e6, "the number that leaves its cell blank")
    return number
  end,
  turn = function(degrees)
    faults.require_whole(degrees, 0, 359, "a turn, in degrees,")
    return degrees
  end,
}

local function add_style(style, given)
  if type(given) ~= "table" then raise("a look is a table, as in {colour = 'red'}, not %s", shown(given)) end
  for key in pairs(given) do one_of("part of a look", style_readers)(key) end
  for _, key in ipairs(faults.sorted_names(given)) do style[key] = style_readers[key](given[key]) end
end

--- The characters of a layer of pieces, or a marker's one.
function looks.symbols(field)
  return field.symbol and {field.symbol} or field.kind == "pieces" and field.values or {}
end

local function declared_pieces(text)
  faults.require_text(text, "the pieces, as in 'xo',")
  local known, pieces = {}, {}
  for _, field in ipairs(position.fields) do
    for _, symbol in ipairs(looks.symbols(field)) do known[symbol] = true end
  end
  for piece in text:gmatch(".") do
    pieces[#pieces + 1] = known[piece] and piece or raise("no piece %s is declared above this line", shown(piece))
  end
  return pieces
end

local function two_pieces(text)
  local pair = declared_pieces(text)
  if #pair ~= 2 then raise("%s should be two pieces, one for each player", shown(text)) end
  return pair
end

local function counters_by_player(object)
  local field = position.field_of(object)
  if not (field and field.is_by_player) then raise("this needs counters(...) with one for each player") end
  field.is_drawn = true
  return field
end

--- Returns the table `look`, whose functions fill in `game.looks`.
function looks.declarations(game)
  local own = {pieces = {}, layers = {}, sides = {}, goals = {}, stores = {}, hands = {}, notes = {}, prompts = {},
               marks = {}, arrows = {}}
  local look = {}
  game.looks = own

  local function style_of(piece)
    own.pieces[piece] = own.pieces[piece] or {}
    return own.pieces[piece]
  end
  function look.piece(pieces, style)
    for _, piece in ipairs(declared_pieces(pieces)) do add_style(style_of(piece), style) end
  end
  function look.pair(pieces, style)
    for owner, piece in ipairs(two_pieces(pieces)) do
      style_of(piece).owner = owner
      add_style(style_of(piece), style or {})
    end
  end
  function look.layer(layer, style)
    local field = position.field_of(layer)
    if not field or field.kind == "counter" then raise("look.layer first takes pieces, numbers, a marker or walls") end
    own.layers[field] = own.layers[field] or {}
    add_style(own.layers[field], style)
  end

  local function cells_of(given) return game.shape.listed(type(given) == "number" and {given} or given) end
  for name, list in pairs{side = own.sides, goal = own.goals} do
    look[name] = function(owner, cells)
      cells = cells_of(cells)
      if #cells == 0 then raise("look.%s needs at least one cell", name) end
      table.insert(list, {owner = player(owner), cells = cells})
    end
  end
  local function named_style(given, colour)
    local style = {colour = colour}
    add_style(style, given)
    return style.name and style or raise("this look needs a name for the key, as in {name = 'bridge'}")
  end
  function look.mark(cells, style)
    table.insert(own.marks, {cells = cells_of(cells), style = named_style(style, "beige")})
  end
  function look.arrow(from, to, style)
    table.insert(own.arrows, {cells = game.shape.listed{from, to}, style = named_style(style, "brown")})
  end
  function look.cells(kind) own.cells = one_of("kind of cell", {checkered = 1, plain = 1, holes = 1})(kind) end
  function look.numbered_columns()
    if game.shape.kind ~= "grid" then raise("only a grid has columns to number") end
    own.numbers_columns = true
  end
  function look.boxes()
    if game.shape.kind ~= "edges" then raise("only a board of edges has boxes") end
    own.has_boxes = true
  end

  function look.stores(counters, first, second)
    table.insert(own.stores, {field = counters_by_player(counters), place_named(first), place_named(second)})
  end
  function look.store(counter, place)
    local field = position.field_of(counter)
    if not (field and field.kind == "counter" and #field.keys == 1) then raise("this needs a single counter") end
    field.is_drawn = true
    table.insert(own.stores, {field = field, place_named(place)})
  end
  function look.track(counters, cells)
    local field = position.field_of(counters)
    if not (field and field.kind == "counter" and #field.keys <= 2) then
      raise("a track needs a counter, or one for each player")
    end
    if own.track then raise("a board has one track") end
    own.track = {field = field, cells = game.shape.listed(cells)}
  end
  function look.hand(held, pieces, name)
    local hand = {pieces = two_pieces(pieces), name = name and short_text(name)}
    if type(held) == "number" then
      faults.require_whole(held, 0, 1000, "the number of pieces that a player owns")
      hand.owned = held
    else
      hand.field = counters_by_player(held)
    end
    table.insert(own.hands, hand)
  end
  function look.note(text, place) table.insert(own.notes, {text = short_text(text), place = place_named(place)}) end
  function look.prompt(sign, purpose) table.insert(own.prompts, {short_text(sign), short_text(purpose)}) end

  local guarded = {}
  for name, declaration in pairs(look) do
    guarded[name] = function(...)
      if game.is_loaded then raise("look.%s belongs at the top of the file, outside the hooks", name) end
      if not (game.shape or needs_no_board[name]) then raise("declare the board before look.%s", name) end
      declaration(...)
    end
  end
  return frozen.record("look", guarded)
end

return looks
