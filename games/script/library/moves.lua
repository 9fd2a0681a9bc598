-- Runs a file's hooks on a batch of positions, and gives the host their results and successors.
--
-- A hook makes a move on the position itself and then calls move(name). That copies the position to
-- the host's buffer, and puts back the one that the hook began with.
local batch = require("batch")
local faults = require("faults")
local ffi = require("ffi")
local frozen = require("frozen")
local host = require("host")
local position = require("position")
local subsets = require("subsets")

local raise, shown, tobit = faults.raise, faults.shown, bit.tobit
local most_moves, batch_moves, free_steps = host.most_moves, host.batch_moves, host.free_steps
local longest_name = 1000
local wants_results, wants_labels = 0, 2
local moves = {}

--- A move takes the slow way once the batch has made `limit` moves, and so filled the host's buffer.
--- A limit of 0 sends every move there: outside the hooks that make moves, while names are wanted,
--- and once an error waits.
local progress = ffi.new("struct { int32_t limit, first; }")
local game, load, restore, store, is_changed
local may_move, names, waiting_error = false, nil, nil

-- Names -------------------------------------------------------------------------------------------

local function cell_name(cell, images)
  if not game.shape then return tostring(cell) end
  return game.shape.names[images and images[cell] or cell]
end

local function part_name(part, images)
  if type(part) == "string" then return part end
  if type(part) == "number" then return cell_name(part, images) end
  local cells = {}
  if not frozen.is_list(part) then
    raise("a move is named by cells, lists of cells and text, not by %s", shown(part))
  end
  for index = 1, #part do cells[index] = cell_name(part[index], images) end
  return table.concat(cells, "+")
end

local function name_of(...)
  local parts, images = {}, game.is_turned() and game.turn
  for index = 1, select("#", ...) do
    local part = select(index, ...)
    if part then parts[#parts + 1] = part_name(part, images) end
  end
  local name = table.concat(parts)
  if #name > longest_name or not string.find(name, "^[!-~]+$") or string.find(name, ",") then
    raise("a move cannot be named %s: a name is short, in plain ASCII, with no space or comma", shown(name))
  end
  if not game.any_order then return name end
  parts = {}
  for part in string.gmatch(name, "[^%" .. game.any_order .. "]+") do parts[#parts + 1] = part end
  table.sort(parts, function(a, b) return a:lower() < b:lower() end)
  return table.concat(parts, game.any_order)
end

-- A label is a hash of a name's parts. It shows two moves of one name without writing the names.
local part_codes, part_count = {}, 0

local function new_part_code(part)
  if type(part) == "number" and game.shape and (part % 1 ~= 0 or not game.shape.places[part]) then
    raise("%s, in a move's name, is not a cell; tostring(n) writes a plain number", shown(part))
  end
  if type(part) ~= "number" and type(part) ~= "string" then
    raise("a move is named by cells, lists of cells and text, not by %s", shown(part))
  end
  local code = 0
  for _, byte in ipairs{part_name(part):lower():byte(1, longest_name)} do code = tobit(code * 65599 + byte) end
  if part_count == 4096 then part_codes, part_count = {}, 0 end
  part_codes[part], part_count = code, part_count + 1
  return code
end

local function extended(label, part)
  local code = part_codes[part]
  if not code and frozen.is_list(part) then
    -- Most lists are short, and a loop here would split the hook's trace.
    local length = #part
    code = length
    if length > 0 then code = part_codes[part[1]] or new_part_code(part[1]) end
    if length > 1 then code = tobit(code * 40503 + (part_codes[part[2]] or new_part_code(part[2]))) end
    if length > 2 then
      for index = 3, math.min(length, longest_name) do
        code = tobit(code * 40503 + (part_codes[part[index]] or new_part_code(part[index])))
      end
    end
  end
  return (tobit(label * 92821 + (code or new_part_code(part))))
end

-- Moves -------------------------------------------------------------------------------------------

local function slow_way(...)
  if not may_move then raise("a move can be made only inside moves and stuck") end
  if waiting_error then
    waiting_error.move = name_of(...)
    error(waiting_error)
  end
  if batch.made - progress.first >= most_moves then
    raise("a position has more than %d moves, which is the limit", most_moves)
  end
  if batch.made == batch.room then host.make_room() end
  if names then
    names[#names + 1] = name_of(...)
  else
    progress.limit = math.min(batch.room, progress.first + most_moves)
  end
end

local function recorder(again)
  return function(a, b, c, d, e, f, g, h, too_many)
    local made = batch.made
    if not a then raise("a move needs a name, such as move(cell) or move(from, '-', to)") end
    if made >= progress.limit then slow_way(a, b, c, d, e, f, g, h) end
    if too_many then raise("a move's name has at most 8 parts; join some with '..'") end
    local label = 0
    if batch.wants == wants_labels then
      label = extended(0, a)
      if b then label = extended(label, b) end
      if c then label = extended(label, c) end
      if d then label = extended(label, d) end
      if e then label = extended(label, e) end
      if f then label = extended(label, f) end
      if g then label = extended(label, g) end
      if h then label = extended(label, h) end
    end
    batch.labels[made], batch.made = bit.bor(bit.lshift(label, 1), again), made + 1
    store(made)
    restore()
  end
end

moves.move, moves.move_again = recorder(0), recorder(1)

function moves.undo()
  if not restore then raise("undo belongs inside a hook") end
  restore()
end

local function refuse_value(message)
  if not may_move then raise("%s", message) end
  waiting_error = waiting_error or {line = faults.current_line(), message = message}
  progress.limit = 0
end

--- The first error, if a later one got ahead of it.
function moves.take_waiting_error()
  local first = waiting_error
  may_move, names, waiting_error, progress.limit = false, nil, nil, 0
  return first
end

-- Batches -----------------------------------------------------------------------------------------

local function hook_line(name) return debug.getinfo(game.hooks[name], "S").linedefined end

local result_codes = {loss = 0, draw = 1, win = 2, score = 3}

local function margin_for(me, you)
  restore()
  local mine = game.hooks.score(me)
  restore()
  local yours = game.hooks.score(you)
  local margin = type(mine) == "number" and type(yours) == "number" and mine - yours
  if not margin or margin % 1 ~= 0 or math.abs(margin) > 30000 then
    faults.raise_at(hook_line("score"), "the scores are %s and %s; they should be whole numbers, at " ..
                    "most 30000 apart", shown(mine), shown(yours))
  end
  return margin
end

local function finish(index, word, hook, me, you)
  local code = result_codes[word]
  if not code then
    faults.raise_at(hook_line(hook), "%s returned %s; it should return 'win', 'loss', 'draw' or " ..
                    "'score', or nothing while play goes on", hook, shown(word))
  end
  if game.hooks.score then
    local margin = margin_for(me, you)
    local by_score = margin > 0 and 2 or margin < 0 and 0 or 1
    if code ~= 3 and code ~= by_score then
      faults.raise_at(hook_line(hook), "%s returned '%s', but the mover's score less the other's is %d",
                      hook, word, margin)
    end
    code, batch.answers[index].margin = by_score, margin
  elseif code == 3 then
    faults.raise_at(hook_line(hook), "%s returned 'score', but the file has no function score(player)", hook)
  end
  batch.answers[index].result = code
end

local function make_moves(hook, name, me, you)
  may_move, progress.limit = true, names and 0 or math.min(batch.room, progress.first + most_moves)
  local word, reason = hook(me, you)
  may_move, progress.limit = false, 0
  if waiting_error then error(waiting_error) end
  if is_changed() then
    faults.raise_at(hook_line(name), "%s changed the position after its last move; end each move " ..
                    "with move(name), or take it back with undo()", name)
  end
  return word, reason
end

--- Returns the reason why the game is over, if the file gives one.
local function answer_one(index)
  local hooks = game.hooks
  load(index)
  subsets.end_walks()
  batch.steps_left = free_steps
  local me, you = game.sides()
  do -- A reference that outlived a hook's loop would be allocated.
    local answer = batch.answers[index]
    answer.result, answer.margin, answer.end_of_moves = -1, 0, batch.made
  end
  if hooks.result then
    local word, reason = hooks.result(me, you)
    if word then
      finish(index, word, "result", me, you)
      return reason
    end
    restore()
  end
  if batch.wants == wants_results and not hooks.stuck then return end
  progress.first = batch.made
  if make_moves(hooks.moves, "moves", me, you) then
    faults.raise_at(hook_line("moves"), "moves returned a value; it should call move(name) for each move")
  end
  if batch.made == progress.first then
    local word, reason
    if hooks.stuck then word, reason = make_moves(hooks.stuck, "stuck", me, you) end
    if (not word) == (batch.made == progress.first) then
      faults.raise_at(hook_line(hooks.stuck and "stuck" or "moves"), word and
        "stuck both made a move and ended the game" or
        "the game is not over, but there is no move; end it in result, or say in " ..
        "function stuck() what becomes of a player who cannot move")
    end
    if word then
      finish(index, word, "stuck", me, you)
      return reason
    end
  end
  batch.answers[index].end_of_moves = batch.made
end

--- Stops early when the buffer fills, with `at` as the number of positions done.
function moves.answer_batch()
  while batch.at < batch.count and batch.made < batch_moves do
    answer_one(batch.at)
    batch.at = batch.at + 1
  end
end

--- The names of the first position's moves, in order, and the reason why its game is over.
function moves.names()
  local all, seen = {}, {}
  names = all
  local reason = answer_one(0)
  names = nil
  for _, name in ipairs(all) do
    if seen[name:lower()] then
      faults.raise_at(hook_line("moves"), "two moves are named %s; letter case does not tell names apart",
                      shown(name))
    end
    seen[name:lower()] = true
  end
  return all, reason
end

--- `stride` is the number of words between positions in the host's buffers.
function moves.prepare(loaded, stride)
  local function each_word(template, separator) return position.unrolled(template, 0, stride - 1, separator) end
  load, restore, store, is_changed = position.compile(string.format([[
    local batch, before, stride = ...
    return function(index) %s end, function() %s end, function(index) %s end,
           function() return bor(%s) ~= 0 end]],
    each_word("before[#] = batch.positions[index * stride + #] words[#] = before[#] "),
    each_word("words[#] = before[#] "), each_word("batch.successors[index * stride + #] = words[#] "),
    each_word("bxor(words[#], before[#])", ", ")), batch, ffi.new("int32_t[16]"), stride)
  game, position.refuse_value = loaded, refuse_value
  moves.load, moves.store = load, store
end

return moves
