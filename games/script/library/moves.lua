-- move, move_again and undo.
--
-- A hook makes a move on the position itself and then calls move(name). That hands the position to a
-- receiver, and puts back the one that the hook began with.
local faults = require("faults")
local frozen = require("frozen")
local host = require("host")
local position = require("position")
local standard = require("standard")

local raise, shown, restore = faults.raise, faults.shown, position.restore
local longest_name = 1000
local moves = {}

local game, receive, wants_names
local may_move, count, waiting_error = false, 0, nil
--- The lines of the throw whose loop is running, and of one that has no name; and the choices so far.
local open_throw, unnamed_throw, choices = nil, nil, 0

-- Names -------------------------------------------------------------------------------------------

local function cell_name(cell, images)
  local shape = game.shape
  if shape and not shape.places[cell] and type(cell) == "number" then
    raise("%s, in a move's name, is not a cell; tostring(n) writes a plain number", shown(cell))
  end
  if shape then return shape.names[images and images[cell] or cell] end
  if type(cell) ~= "number" and type(cell) ~= "string" then
    raise("a move is named by cells, lists of cells and text, not by %s", shown(cell))
  end
  return tostring(cell)
end

local function part_name(part, images)
  if not part then return "" end
  if type(part) == "string" then return part end
  if type(part) == "number" then return cell_name(part, images) end
  if not frozen.is_list(part) then
    raise("a move is named by cells, lists of cells and text, not by %s", shown(part))
  end
  local cells = {}
  for index = 1, #part do cells[index] = cell_name(part[index], images) end
  return table.concat(cells, "+")
end

--- The parts of a name, joined. `images` is a symmetry under which to name the cells.
function moves.joined(images, part, ...)
  if select("#", ...) == 0 then return part_name(part, images) end
  return part_name(part, images) .. moves.joined(images, ...)
end

--- A move's name as users see it.
function moves.name(...)
  local name = moves.joined(game.is_turned() and game.turn, ...)
  if #name > longest_name or not string.find(name, "^[!-~]+$") or string.find(name, ",") then
    raise("a move cannot be named %s: a name is short, in plain ASCII, with no space or comma", shown(name))
  end
  if not game.any_order then return name end
  local parts = {}
  for part in string.gmatch(name, "[^%" .. game.any_order .. "]+") do parts[#parts + 1] = part end
  standard.names.table.sort(parts, function(a, b) return a:lower() < b:lower() end)
  return table.concat(parts, game.any_order)
end

-- Moves -------------------------------------------------------------------------------------------

local function recorder(again)
  return function(...)
    local first, _, _, _, _, _, _, _, too_many = ...
    if not first then raise("a move needs a name, such as move(cell) or move(from, '-', to)") end
    if not may_move then raise("a move can be made only inside moves and stuck") end
    if waiting_error then
      waiting_error.move = moves.name(...)
      error(waiting_error)
    end
    if count == host.most_moves then raise("a position has more than %d moves, which is the limit", count) end
    if too_many then raise("a move's name has at most 8 parts; join some with '..'") end
    count = count + 1
    if not open_throw then choices = choices + 1 end
    if wants_names then receive(again, ...) else receive(again) end
    restore()
  end
end

moves.move, moves.move_again = recorder(false), recorder(true)

--- What stands between the moves of a game with chance (chance.lua). A mark's label is one of these
--- kinds, plus `step` times a number. engines/chance_file.cpp has the same list.
moves.marks = {throw = 2, named_throw = 3, outcome = 4, throw_end = 5, game_end = 6, step = 8}

--- Hands the label to the receiver, in place of `again`.
function moves.mark(label, ...)
  local marks = moves.marks
  if not may_move then raise("a throw belongs inside moves, as in: for pips in throw(die) do ... end") end
  if label == marks.throw or label == marks.named_throw then
    if open_throw then
      raise("the throw of line %d has not ended. Throw dice together, as in dice(2, 6); or end the move with " ..
            "move_again, and throw again in the next position", open_throw)
    end
    open_throw, choices = faults.current_line(), choices + 1
    if label == marks.throw then unnamed_throw = open_throw end
  elseif not open_throw then
    raise("this throw has ended already")
  elseif label == marks.throw_end then
    open_throw = nil
  end
  if count == host.most_moves then raise("a position has more than %d moves, which is the limit", count) end
  count = count + 1
  receive(label, ...)
end

function moves.undo()
  if not game then raise("undo belongs inside a hook") end
  restore()
end

--- Each move from now on calls receiver(again), with the parts of its name too if `with_names`.
function moves.begin(receiver, with_names)
  receive, wants_names, count = receiver, with_names, 0
  open_throw, unnamed_throw, choices = nil, nil, 0
end

function moves.count() return count end

--- Between these two, a hook may make moves.
function moves.allow() may_move = true end
function moves.forbid()
  may_move = false
  if waiting_error then error(waiting_error) end
  if open_throw then
    faults.raise_at(open_throw, "a throw is a loop over all its outcomes, with no break or return: " ..
                    "for pips in throw(die) do ... end")
  end
  if unnamed_throw and choices > 1 then
    faults.raise_at(unnamed_throw, "this throw is one choice among others, so it needs a name: throw(die, 'roll')")
  end
end

--- The first error, if a later one got ahead of it.
function moves.take_waiting_error()
  local first = waiting_error
  may_move, waiting_error = false, nil
  return first
end

function moves.prepare(loaded)
  game = loaded
  function position.refuse_value(message)
    if not may_move then raise("%s", message) end
    waiting_error = waiting_error or {line = faults.current_line(), message = message}
  end
end

return moves
