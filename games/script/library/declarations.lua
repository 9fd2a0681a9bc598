-- The functions with which a game file declares its options, players, board and position.
local boards = require("boards")
local faults = require("faults")
local fields = require("fields")
local lattices = require("lattices")

local raise, shown = faults.raise, faults.shown

--- Lua drops extra arguments in silence, as it would the "o" of pieces(board, "x", "o").
local most_arguments = {
  option = 4, impartial = 0, grid = 3, hex_grid = 3, hexagon = 1, edges = 2, pyramid = 2, graph = 2, pieces = 2,
  numbers = 3, marker = 2, counter = 3, counters = 4, symmetry = 2, seen_from_mover = 2, any_order = 1,
  stacks = 3, walls = 2, set_up = 2, swap_rule = 2,
}
--- A second call would cancel the first.
local declared_once = {seen_from_mover = true, any_order = true, swap_rule = true}

local function read_values(values, option)
  faults.require_text(values, "an option's values, as in '1..8' or 'square|triangle',")
  for part in string.gmatch(string.gsub(values, "%s", ""), "[^|]+") do
    local least, most = part:match("^(%-?%d+)%.%.(%-?%d+)$")
    if least and not option.least then
      option.least, option.most = tonumber(least), tonumber(most)
      faults.require_whole(option.least, -1e6, 1e6, "an option's least value")
      faults.require_whole(option.most, option.least, 1e6, "an option's greatest value")
    elseif part:find("^[%l%d][%l%d-]*$") then
      table.insert(option.words, part)
    else
      raise("%s is neither a word in lower case nor the option's one range, as in 1..8", shown(part))
    end
  end
end

local function takes(option, value)
  for _, word in ipairs(option.words) do
    if word == tostring(value) then return true end
  end
  return option.least and type(value) == "number" and value % 1 == 0 and value >= option.least and
         value <= option.most
end

local function read_pairs(text)
  faults.require_text(text, "the pairs of pieces to swap, as in 'xo XO',")
  local swaps = {}
  for pair in text:gmatch("%S+") do
    local one, other = pair:sub(1, 1), pair:sub(2)
    if #pair ~= 2 or swaps[one] or swaps[other] then
      raise("%s should be two pieces that are in no other pair, one for each player", shown(pair))
    end
    swaps[one], swaps[other] = other, one
  end
  return swaps
end

--- Returns the declarations, which fill in `game`. `chosen` has the options' values, as text.
return function(game, chosen)
  local declare = {}

  function declare.option(name, default, values, help)
    if type(name) ~= "string" or #name > 40 or not name:find("^%l[%l%d-]*$") then
      raise("an option's name is lower-case letters, digits and '-', not %s", shown(name))
    end
    for _, other in ipairs(game.options) do
      if other.name == name then raise("the option --%s is declared twice", name) end
    end
    local option = {name = name, words = {}, help = help, line = faults.current_line()}
    read_values(values, option)
    if not takes(option, default) then
      raise("the default of --%s is %s, which is not among its values %s", name, shown(default), values)
    end
    faults.require_text(help, "an option's last argument, its help,")
    option.default = tostring(default)
    table.insert(game.options, option)
    local value = chosen[name] or option.default
    return value:find("^%-?%d+$") and tonumber(value) or value
  end

  function declare.players(first, second, ...)
    if ... then raise("a game is for two players or for one, and this names %d", 2 + select("#", ...)) end
    faults.require_text(first, "the first player's name")
    if second == nil and first ~= "" then
      game.players = {first}
      return
    end
    faults.require_text(second, "the second player's name")
    if first == "" or second == "" or first == second then raise("the players need two different names") end
    game.players = {first, second}
  end

  function declare.play_for(goal)
    if not require("goals").numbers[goal] then faults.unknown("goal", goal, require("goals").numbers) end
    if game.goal then raise("play_for was already declared, on line %d", game.goal_line) end
    game.goal, game.goal_line = goal, faults.current_line()
  end

  function declare.impartial() game.players = nil end

  local shapes = {grid = lattices.grid, hex_grid = lattices.hex_grid, hexagon = lattices.hexagon,
                  edges = lattices.edges, pyramid = lattices.pyramid, graph = require("graphs")}
  for name, shape_of in pairs(shapes) do
    declare[name] = function(...)
      if game.shape then raise("a game has one board; it can hold several layers of pieces") end
      game.shape = boards.build(shape_of(...))
      return game.shape.board
    end
  end

  local function shape_of(board, name)
    if not game.shape or board ~= game.shape.board then
      raise("%s first takes the board, such as grid(3, 3) gives, not %s", name, shown(board))
    end
    return game.shape
  end
  for name, field_on in pairs{pieces = require("pieces"), numbers = fields.numbers, marker = fields.marker} do
    declare[name] = function(board, ...) return field_on(shape_of(board, name), ...) end
  end
  for _, name in ipairs{"stacks", "walls"} do
    declare[name] = function(board, ...) return require(name)(shape_of(board, name), ...) end
  end
  function declare.set_up(layer, text)
    local field = require("position").field_of(layer)
    if not (field and field.is_on_cells) then raise("set_up first takes a layer of pieces or of numbers") end
    faults.require_text(text, "a set-up, as in 'x../.o./...',")
    require("notation").set_up(field, game.shape, text)
  end
  function declare.shuffle(...) require("shuffles").declare(game, ...) end
  declare.counter = fields.counter
  function declare.counters(name, least, most, count)
    return fields.counters(name, least, most, count or game.players and #game.players == 1 and 1 or nil)
  end

  function declare.symmetry(board, names)
    local shape = shape_of(board, "symmetry")
    faults.require_text(names, "a symmetry, such as 'all' or 'left-right',")
    game.symmetry_line = faults.current_line()
    for name in names:gmatch("[^%s,]+") do
      for _, images in ipairs(shape.symmetries(name)) do table.insert(game.symmetries, images) end
    end
  end

  --- The cells' images under a symmetry that is its own inverse.
  local function turn_named(turn, declaration)
    if not game.shape then raise("declare the board before %s", declaration) end
    local images = game.shape.symmetries(turn)[1]
    for cell, image in ipairs(images) do
      if turn == "all" or images[image] ~= cell then
        raise("%s, done twice, does not bring the board back", shown(turn))
      end
    end
    return images
  end

  function declare.seen_from_mover(swapped, turn)
    game.swaps, game.swaps_line = read_pairs(swapped), faults.current_line()
    if turn ~= nil then game.turn = turn_named(turn, "seen_from_mover") end
  end

  function declare.swap_rule(swapped, turn)
    game.swap_rule = require("swap")(game, read_pairs(swapped), turn ~= nil and turn_named(turn, "swap_rule"))
  end

  function declare.any_order(separator)
    if type(separator) ~= "string" or not separator:find("^%p$") then
      raise("any_order takes one sign, such as '+', not %s", shown(separator))
    end
    game.any_order = separator
  end

  local guarded, lines = {}, {}
  for name, declaration in pairs(declare) do
    guarded[name] = function(...)
      if game.is_loaded and name == "shuffle" then
        raise("shuffle deals the set-up, at the top of the file. Every player sees the whole position, so there " ..
              "are no hidden cards; for a shuffled pile that nobody has seen, use draw")
      end
      if game.is_loaded then raise("%s belongs at the top of the file, outside the hooks", name) end
      if declared_once[name] and lines[name] then raise("%s was already declared, on line %d", name, lines[name]) end
      lines[name] = faults.current_line()
      if most_arguments[name] and ({...})[most_arguments[name] + 1] ~= nil then
        raise("%s takes at most %d, and is given %d arguments", name, most_arguments[name], select("#", ...))
      end
      return (declaration(...))
    end
  end
  return guarded
end
