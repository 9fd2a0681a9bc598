-- throw, draw, dice and weighted.
--
-- A throw is a loop over its outcomes. Marks between the moves say where the throw and each of its
-- outcomes begin, and the host reads them (engines/chance_file.cpp).
local faults = require("faults")
local frozen = require("frozen")
local moves = require("moves")
local position = require("position")
local standard = require("standard")

local raise, shown, mark, marks = faults.raise, faults.shown, moves.mark, moves.marks
local most_weight, most_dice = 1e8, 100
local chance = {}

--- Runs the hook `stuck` for the player to move.
local after_no_move

function chance.on_no_move(run) after_no_move = run end

-- Outcomes ----------------------------------------------------------------------------------------

--- The keys of `weights` in order, without those of weight 0.
local function outcomes_of(weights, least, what)
  if not frozen.is_list(weights) then
    raise("%s needs a table, as in {red = 3, blue = 2}, not %s", what, shown(weights))
  end
  local keys, outcomes = standard.sorted_keys(weights), {faces = {}, weights = {}}
  for index = 1, #keys do
    local weight = weights[keys[index]]
    if type(weight) ~= "number" or weight % 1 ~= 0 or weight < least or weight > most_weight then
      raise("the weight of %s should be a whole number from %d to %d, not %s", shown(keys[index]), least, most_weight,
            shown(weight))
    end
    if weight > 0 then
      local count = #outcomes.faces + 1
      outcomes.faces[count], outcomes.weights[count] = keys[index], weight
    end
  end
  return outcomes
end

local function weighted(weights) return outcomes_of(weights, 1, "weighted") end

--- The sums of so many dice. `sides` is their number, or the list of the numbers on them.
local function dice(count, sides)
  faults.require_whole(count, 1, most_dice, "the number of dice")
  local is_listed = frozen.is_list(sides)
  local side_count = is_listed and #sides or sides
  faults.require_whole(side_count, 1, 1000, "the number of a die's sides")
  local ways = {[0] = 1}
  for _ = 1, count do
    local sums, more_ways = standard.sorted_keys(ways), {}
    for side = 1, side_count do
      local pips = is_listed and sides[side] or side
      faults.require_whole(pips, -1e6, 1e6, "the number on a side")
      for index = 1, #sums do
        local sum = sums[index] + pips
        more_ways[sum] = (more_ways[sum] or 0) + ways[sums[index]]
        if more_ways[sum] > most_weight then raise("%d such dice have too many ways to fall", count) end
      end
    end
    ways = more_ways
  end
  return weighted(ways)
end

-- Throws ------------------------------------------------------------------------------------------

local function each_outcome(faces, weights, ...)
  if position.is_changed() then
    raise("the position was changed before this throw; make each move whole inside the throw's loop")
  end
  mark((...) and marks.named_throw or marks.throw, ...)
  local index, moves_before = 0, -1
  return function()
    if position.is_changed() then
      raise("the position was changed after an outcome's last move; end each move with move(name), " ..
            "or take it back with undo()")
    end
    if moves.count() == moves_before then after_no_move() end
    index = index + 1
    if index > #faces then
      mark(marks.throw_end)
      return nil
    end
    local face = faces[index]
    if not face then raise("an outcome is a number, a text or a list of them, not %s", shown(face)) end
    mark(marks.outcome + marks.step * (weights and weights[index] or 1), face)
    moves_before = moves.count()
    return face
  end
end

local function throw(outcomes, ...)
  if not frozen.is_list(outcomes) then
    raise("throw needs outcomes, such as dice(1, 6) or {'heads', 'tails'}, not %s", shown(outcomes))
  end
  local faces, weights = outcomes.faces or outcomes, outcomes.faces and outcomes.weights
  if #faces == 0 then
    raise("this throw has no list of outcomes; to give each a weight, write throw(weighted{hit = 2, miss = 1})")
  end
  for index = 1, weights and #faces or 0 do faults.require_whole(weights[index], 1, most_weight, "a weight") end
  return each_outcome(faces, weights, ...)
end

local function draw(counts, ...)
  local outcomes = outcomes_of(counts, 0, "draw")
  if #outcomes.faces == 0 then raise("there is nothing left to draw; end the game, or refill the bag, before this") end
  return each_outcome(outcomes.faces, outcomes.weights, ...)
end

chance.names = {throw = throw, draw = draw, dice = dice, weighted = weighted}

-- Names -------------------------------------------------------------------------------------------

local function outcome_name(face)
  if not frozen.is_list(face) then return moves.name(standard.names.tostring(face)) end
  local parts = {}
  for index = 1, #face do parts[index] = standard.names.tostring(face[index]) end
  return moves.name(table.concat(parts, "-"))
end

--- The names of the choice, the outcome and the move of each branch that `make_moves` makes.
function chance.branch_names(make_moves)
  local branches, choices = {}, {}
  local choice, outcome, seen = "", "", choices
  local function unique(name)
    if seen[name:lower()] then raise("two moves are named %s; letter case does not tell names apart", shown(name)) end
    seen[name:lower()] = true
    return name
  end
  moves.begin(function(step, ...)
    local kind = type(step) == "number" and step % marks.step
    if kind == marks.named_throw then
      choice = unique(moves.name(...))
    elseif kind == marks.outcome then
      outcome, seen = outcome_name(...), {}
    elseif kind == marks.throw_end then
      choice, outcome, seen = "", "", choices
    elseif kind ~= marks.throw then
      local name = kind and "" or unique(moves.name(...))
      table.insert(branches, outcome == "" and {name, "", ""} or {choice, outcome, name})
    end
  end, true)
  make_moves()
  return branches
end

return chance
