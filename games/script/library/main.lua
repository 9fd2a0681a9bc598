-- The functions that the host calls. Each takes at most one text. Those about a position find it
-- first in the batch.
local faults = require("faults")
local moves = require("moves")
local picture = require("picture")
local position = require("position")
local sandbox = require("sandbox")
local standard = require("standard")
local steps = require("steps")
local subsets = require("subsets")
local symmetries = require("symmetries")

local main = {}

local hook_names = {moves = true, result = true, stuck = true, score = true, illegal = true,
                    lead = true, history = true}
local game = {options = {}, symmetries = {}, players = {"First", "Second"}, hooks = {}}
local chosen, source_lines, notation = {}, {}, nil

-- Rules are branchy, so they need many more traces than LuaJIT allows by default.
jit.opt.start("maxtrace=8000", "maxside=400", "maxmcode=8192", "sizemcode=256", "loopunroll=30",
              "maxsnap=1000", "maxirconst=1000")

--- Takes "name value".
function main.choose(setting)
  local name, value = setting:match("^(%S+) (.*)$")
  chosen[name] = value
end

local function run_file(source)
  local names = standard.names()
  for name, declaration in pairs(require("declarations")(game, chosen)) do names[name] = declaration end
  names.move, names.move_again, names.undo = moves.move, moves.move_again, moves.undo
  names.subsets = subsets.each
  local globals = {}
  for name, value in pairs(names) do globals[name] = value end

  local chunk, syntax_error = load(source, faults.chunk, "t", globals)
  if not chunk then error(syntax_error, 0) end
  game.has_extra_turns = sandbox.check_globals(chunk, source, names, hook_names).move_again
  if assert(load(steps.counted(source), faults.chunk, "t", globals))(steps.take) ~= nil then
    faults.raise("a game file returns nothing: it defines function moves(me, you)")
  end
  game.is_loaded = true
  subsets.drop_walks()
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
  sandbox.seal(game.hooks, names)
end

--- Where the rules are seen from the mover, or are the same for both, the mover is player 1.
local function add_mover()
  if game.swaps and not game.players then faults.raise("an impartial game cannot be seen_from_mover") end
  if #position.fields == 0 then
    faults.raise("the file declares no position; use pieces, numbers, marker, counter or counters")
  end
  local mover = game.players and require("fields").counter("mover", 1, 2)
  game.mover = mover and position.fields[#position.fields]
  function game.is_turned() return game.swaps and mover.value == 2 end
  function game.sides()
    if not mover then return nil, nil end
    local me = game.swaps and 1 or mover.value
    return me, 3 - me
  end
  if not mover and game.hooks.score then
    faults.raise("an impartial game has no score for each player; use seen_from_mover('') instead")
  end
end

--- Runs the file, and leaves its start as the first successor. Returns a position's 64-bit words.
function main.load(source)
  for line in string.gmatch(source, "[^\n]*\n?") do source_lines[#source_lines + 1] = line end
  run_file(source)
  add_mover()
  local words = position.bits <= 64 and 1 or position.bits <= 128 and 2 or 8
  moves.prepare(game, 2 * words)
  moves.store(0)
  notation = require("notation").of(game)
  return words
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
  return {
    options = game.options, players = game.players, bits = position.bits,
    mover_bit = game.mover and game.mover.offsets.value, symmetries = maps, symmetry_line = game.symmetry_line,
    turn = game.swaps and {symmetries.slot_map(game.turn or group[1], game.swaps)},
    has_extra_turns = game.has_extra_turns, has_score = game.hooks.score ~= nil,
    has_history = game.hooks.history ~= nil, any_order = game.any_order, notation = notation.meaning,
    layout = game.shape and picture.layout(game.shape),
  }
end

main.answer_batch = moves.answer_batch

function main.names() return (moves.names()) end

function main.ending()
  local _, reason = moves.names()
  return type(reason) == "string" and reason or ""
end

function main.write()
  moves.load(0)
  return notation.write()
end

function main.draw()
  moves.load(0)
  return picture.draw(game)
end

function main.contents()
  moves.load(0)
  return picture.contents(game)
end

--- Leaves the position as the first successor.
function main.read(text)
  moves.load(0)
  notation.read(text)
  moves.store(0)
end

local function ask(name)
  moves.load(0)
  subsets.end_walks()
  if game.hooks[name] then return game.hooks[name](game.sides()) end
end

function main.illegal()
  local reason = ask("illegal")
  return type(reason) == "string" and reason or reason and "the rules do not allow it" or ""
end

function main.lead()
  local lead = ask("lead") or 0
  if type(lead) ~= "number" or lead ~= lead then
    faults.raise("lead returned %s; it should return a number from -1000 to 1000", faults.shown(lead))
  end
  return math.floor(math.max(-1000, math.min(lead, 1000)))
end

function main.history()
  local names = ask("history")
  if type(names) == "string" then return names == "" and "-" or names end
end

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
  if object and object ~= "math" and object ~= "string" and object ~= "table" then
    message = string.format("%s (a method is called with a colon: %s:%s)", message, object, method)
  end
  return {line = line, message = message}
end

return main
