-- The functions that the host calls. Most take one text, and find a position in `host.position`.
local chance = require("chance")
local faults = require("faults")
local goals = require("goals")
local host = require("host")
local mistakes = require("mistakes")
local moves = require("moves")
local position = require("position")
local sandbox = require("sandbox")
local standard = require("standard")
local symmetries = require("symmetries")

local main = {}

local hook_names = {moves = true, result = true, stuck = true, score = true, illegal = true,
                    lead = true, history = true}
local game = {options = {}, symmetries = {}, players = {"First", "Second"}, hooks = {}}
local chosen, source_lines, notation, hooks = {}, {}, nil, nil
local words, given = position.words, host.position

--- Takes "name value".
function main.choose(setting)
  local name, value = setting:match("^(%S+) (.*)$")
  chosen[name] = value
end

local function run_file(source)
  local names = {subsets = require("subsets"), look = require("looks").declarations(game)}
  for name, value in pairs(standard.names) do names[name] = value end
  for name, declaration in pairs(require("declarations")(game, chosen)) do names[name] = declaration end
  names.move, names.move_again, names.undo = moves.move, moves.move_again, moves.undo
  for name, value in pairs(chance.names) do names[name] = value end
  local globals = {}
  for name, value in pairs(names) do globals[name] = value end

  local code = mistakes.code_of(source)
  mistakes.check_characters(code)
  local chunk, syntax_error = load(source, faults.chunk, "t", globals)
  if not chunk then error(syntax_error, 0) end
  local used = sandbox.check_globals(chunk, code, names, hook_names)
  game.has_extra_turns, game.has_chance = used.move_again, used.throw or used.draw
  mistakes.check_hooks(chunk, code, hook_names)
  if chunk() ~= nil then
    faults.raise("a game file returns nothing: it defines function moves(me, you)")
  end
  game.deal = used.shuffle and names.option("deal", 0, "0..1000000", "the number of a random deal, or 0 for the " ..
                                            "set-up as the file writes it")
  game.is_loaded = true
  for _, name in ipairs(game.swap_rule and {"move", "move_again"} or {}) do
    names[name], globals[name] = game.swap_rule[name], game.swap_rule[name]
  end
  for _, name in ipairs(faults.sorted_names(hook_names)) do
    game.hooks[name] = globals[name]
    if globals[name] ~= nil and (type(globals[name]) ~= "function" or
                                 debug.getinfo(globals[name], "S").source ~= faults.chunk) then
      faults.raise("%s is a hook, so it should be a function of the file's own", name)
    end
  end
  if not game.hooks.moves then
    faults.raise("the file needs function moves(me, you), without 'local'; 'solve new FILE.lua' writes an example")
  end
  mistakes.check_comparisons(sandbox.seal(game.hooks, names), game)
end

--- Where the rules are seen from the mover, or are the same for both, the mover is player 1.
local function add_mover()
  if game.swaps and not game.players then faults.raise("an impartial game cannot be seen_from_mover") end
  for _, field in ipairs(game.turn and position.fields or {}) do
    if field.walls then faults.raise_at(field.line, "walls cannot be named on a board that seen_from_mover turns") end
  end
  if #position.fields == 0 then
    faults.raise("the file declares no position; use pieces, numbers, marker, counter or counters")
  end
  local mover = game.players and not game.is_for_one and require("fields").counter("mover", 1, 2)
  game.mover = mover and position.fields[#position.fields]
  function game.is_turned() return game.swaps and mover.value == 2 end
  function game.sides()
    if not mover then return game.is_for_one and 1 or nil, nil end
    local me = game.swaps and 1 or mover.value
    return me, 3 - me
  end
  if not game.players and game.hooks.score then
    faults.raise("an impartial game has no score for each player; use seen_from_mover('') instead")
  end
end

local function stuck_after_throw() hooks.stuck_after_throw(game.sides()) end

--- Why the current position cannot come up, or "".
local function why_illegal()
  local reason
  for _, field in ipairs(position.fields) do reason = reason or field.illegal and field.illegal() end
  reason = reason or game.hooks.illegal and game.hooks.illegal(game.sides())
  return type(reason) == "string" and reason or reason and "the rules do not allow it" or ""
end

--- Runs the file. Returns the bits of a position, and the start.
function main.load(source)
  for line in string.gmatch(source, "[^\n]*\n?") do source_lines[#source_lines + 1] = line end
  run_file(source)
  goals.settle(game)
  add_mover()
  moves.prepare(game)
  chance.on_no_move(stuck_after_throw)
  hooks, notation = require("hooks")(game.hooks, game.goal), require("notation").of(game)
  if game.swap_rule then game.swap_rule.offer_in(hooks) end
  if game.deal then require("shuffles").settle() end
  if game.deal and game.deal > 0 then main.numbered_deal(game.deal) end
  return {bits = position.bits, start = words}
end

--- These three are for engines/deals.cpp.
function main.piles() return game.deal and require("shuffles").written() end

function main.numbered_deal(number)
  require("shuffles").lay_out_numbered(tonumber(number), why_illegal)
  return words
end

function main.listed_deal(kinds)
  require("shuffles").lay_out_listed(kinds)
  return why_illegal() == "" and words
end

--- What description.hpp holds.
function main.describe()
  local group, maps = symmetries.group(game.symmetries, game.shape and #game.shape.places or 0), {}
  for index, images in ipairs(group) do maps[index] = symmetries.slot_map(images) end
  if game.swaps then symmetries.require_pairs(game.swaps, game.swaps_line) end
  if game.turn and not symmetries.survive(group, game.turn) then
    faults.raise_at(game.symmetry_line, "this symmetry is another one for the player who sees the " ..
                    "board turned; declare both, or neither")
  end
  if game.swaps then require("sides")(game, group[1]) end
  chance.on_no_move(stuck_after_throw)
  return {
    options = game.options, players = game.players, bits = position.bits,
    mover_bit = game.mover and game.mover.offsets.value, symmetries = maps, symmetry_line = game.symmetry_line,
    turn = game.swaps and {symmetries.slot_map(game.turn or group[1], game.swaps)},
    has_chance = game.has_chance, goal = goals.numbers[game.goal or "win"],
    has_extra_turns = game.has_extra_turns, has_score = game.hooks.score ~= nil,
    has_result = game.hooks.result ~= nil, has_stuck = game.hooks.stuck ~= nil, has_lead = game.hooks.lead ~= nil,
    turned_cells = game.turn,
    has_history = game.hooks.history ~= nil, any_order = game.any_order, notation = notation.meaning,
    cell_names = game.shape and {unpack(game.shape.names)},
    empty_board = (game.shape or game.looks.stores[1]) and (require("picture")(game)),
  }
end

local add_move = host.add_move
local function add_unnamed(again) add_move(words, again) end
local function add_labelled(again, ...) add_move(words, again, moves.joined(nil, ...)) end
local function add_named(again, ...) add_move(words, again, moves.joined(nil, ...), moves.name(...)) end

--- Runs the hooks that the bits of `asked` name (runtime/context.h). Returns the code of the result,
--- if the game is over, then the margin or the lead, and then the reason.
function main.answer(asked)
  position.load(given)
  local me, you = game.sides()
  if asked == host.asks_lead then return hooks.lead(me, you) end
  local wants_labels = bit.band(asked, host.asks_labels) ~= 0
  moves.begin(bit.band(asked, host.asks_names) ~= 0 and add_named or wants_labels and add_labelled or add_unnamed,
              wants_labels)
  if bit.band(asked, host.asks_result) ~= 0 then
    local code, margin, reason = hooks.result(me, you)
    if code then return code, margin, reason end
  end
  if bit.band(asked, host.asks_moves) ~= 0 then return hooks.moves(me, you) end
end

--- Refuses a position in which two moves have one name.
function main.check_names()
  local names, seen = {}, {}
  position.load(given)
  moves.begin(function(_, ...) names[#names + 1] = moves.name(...) end, true)
  if not hooks.result(game.sides()) then hooks.moves(game.sides()) end
  for _, name in ipairs(names) do
    if seen[name:lower()] then
      faults.raise_at(debug.getinfo(game.hooks.moves, "S").linedefined,
                      "two moves are named %s; letter case does not tell names apart", faults.shown(name))
    end
    seen[name:lower()] = true
  end
end

--- For a game with chance, or for one.
function main.branch_names()
  position.load(given)
  return chance.branch_names(function() hooks.moves(game.sides()) end)
end

function main.features() return require("features")(game) end

function main.write()
  position.load(given)
  return notation.write()
end

function main.draw()
  position.load(given)
  return require("drawing").text(game)
end

local contents
function main.contents()
  position.load(given)
  contents = contents or select(2, require("picture")(game))
  return contents()
end

for name, is_over in pairs{running_score = false, final_score = true} do
  main[name] = function()
    position.load(given)
    return require("drawing").scores(game, is_over)
  end
end

function main.read(text)
  position.load(given)
  notation.read(text)
  return words
end

local function ask(name)
  position.load(given)
  if game.hooks[name] then return game.hooks[name](game.sides()) end
end

function main.illegal()
  position.load(given)
  return why_illegal()
end

function main.history()
  local names = ask("history")
  if type(names) == "string" then return names == "" and "-" or names end
end

--- Returns what translation.hpp holds. With the text "lines", the code notes each line that it runs.
function main.translate(kind)
  return require("translator")(game, hooks, kind == "lines")
end

--- Calls one of `standard.pure`.
function main.pure(number, ...) return standard.pure[number](...) end

--- Turns an error into {line, message, move}. It runs where the error was raised.
function main.explain(problem)
  standard.forget_calls()
  problem = moves.take_waiting_error() or problem
  if type(problem) == "table" then return problem end
  local line, message = string.match(tostring(problem), "^game:(%d+): (.*)$")
  line = tonumber(line) or faults.current_line()
  message = message or string.gsub(tostring(problem), "^library[%w/.]*:%d+: ", "")
  if message == "stack overflow" then message = "functions call each other too deeply, perhaps without end" end
  message = string.gsub(message, "userdata", "table")
  local object, method = string.match(string.sub(source_lines[line] or "", 1, 500), "([%w_]+)%.([%w_]+)%(")
  if object and object ~= "math" and object ~= "string" and object ~= "table" and object ~= "look" then
    message = string.format("%s (a method is called with a colon: %s:%s)", message, object, method)
  end
  if game.has_chance and string.find(message, "^attempt to .*function") then
    message = message .. " (a throw is a loop: for pips in throw(die) do ... end)"
  end
  return {line = line, message = message}
end

return main
