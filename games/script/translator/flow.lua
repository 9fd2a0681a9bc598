-- Finds the type of each slot before each instruction, by running instructions on types until nothing
-- changes. Each run also writes the instruction's C, so the last one leaves the right code.
--
-- A function is translated once for each place that calls it, as an instance. It then sees that
-- place's constants, such as the mover's piece.
local constants = require("constants")
local types = require("types")

local format = string.format
local flow = {}

local most_instances, most_steps = 4000, 400000
local too_large = "the hooks call too many functions to be compiled; give a helper that is called " ..
                  "from many places a loop instead"

-- Values ------------------------------------------------------------------------------------------

--- A value is a `type`, and the C `text` that computes it.
function flow.value(set, text, ...)
  if set.constant then return {type = set, text = constants.literal(set.constant.value)} end
  return {type = set, text = ... and format(text, ...) or text}
end

function flow.constant(value) return {type = types.of(value), text = constants.literal(value)} end

flow.impossible = {type = types.none, text = "GIVE_UP(c)"}

--- A value from C that gives 0 or 1.
function flow.boolean(text, ...) return flow.value(types.boolean, "boolean(" .. text .. ")", ...) end

--- The value if it is of one kind, with a check that gives up on any other.
function flow.narrowed(value, kind)
  local set = types.only(value.type, kind)
  if set == types.none then return flow.impossible end
  if set == value.type then return value end
  local check = kind == "integer" and "integer(c, %s)" or "with_tag(c, %s, " .. kind .. "_tag)"
  return {type = set, text = format(check, value.text)}
end

--- One of several values. Each case has a `condition`. The last needs none if the cases `are_all`.
function flow.choice(cases, are_all)
  local set, text = types.none, "GIVE_UP(c)"
  for index = #cases, 1, -1 do
    local case = cases[index]
    set = types.union(set, case.value.type)
    text = index == #cases and are_all and case.value.text or
           format("(%s ? %s : %s)", case.condition, case.value.text, text)
  end
  return {type = set, text = text}
end

-- The list of work --------------------------------------------------------------------------------

local waiting, current = {}, nil

local function schedule(point)
  if not point.is_waiting then waiting[#waiting + 1], point.is_waiting = point, true end
end

--- A type that several instructions share, such as that of a table's items.
function flow.variable() return {type = types.none, readers = {}} end

--- The running instruction will run again if the variable changes.
function flow.read(variable)
  if current and not variable.readers[current] then
    variable.readers[current] = true
    table.insert(variable.readers, current)
  end
  return variable.type
end

function flow.notify(variable)
  for _, reader in ipairs(variable.readers) do schedule(reader) end
end

function flow.widen(variable, set)
  set = types.union(variable.type, set)
  if set == variable.type then return end
  variable.type = set
  flow.notify(variable)
end

--- Adds a state to those in which an instruction can start. A state has the type of each slot. Its key
--- -1 - slot is set while a closure shares that slot.
function flow.reach(instance, place, state, spread)
  local point = instance.points[place]
  if not point then
    point = {instance = instance, place = place, state = {}}
    instance.points[place] = point
    schedule(point)
  end
  for slot, set in pairs(state) do
    local known = point.state[slot]
    point.state[slot] = known and types.union(known, set) or set
    if point.state[slot] ~= known then schedule(point) end
  end
  if spread and not (point.spread and point.spread.least == spread.least and point.spread.most == spread.most) then
    point.spread = spread
    schedule(point)
  end
end

local instance_count = 0

function flow.instance(instance)
  instance_count = instance_count + 1
  if instance_count > most_instances then error({message = too_large}) end
  instance.id, instance.points, instance.slot_count, instance.shared = instance_count, {}, 0, {}
  instance.results = flow.variable()
  return instance
end

-- One run of an instruction -----------------------------------------------------------------------

--- It has the `instance`, the `point` that keeps what lasts between runs, and the `state`. `spread`
--- bounds the number of values that a call or ... has just left, which C has in `n`.
local Step = {}
Step.__index = Step

function Step:emit(text, ...) table.insert(self.lines, ... and format(text, ...) or text) end

--- The variable of a slot that closures share and change.
function Step:shared(slot)
  self.instance.shared[slot] = self.instance.shared[slot] or flow.variable()
  return self.instance.shared[slot]
end

function Step:get(slot)
  local set = self.state[slot] or types.none
  if self.state[-1 - slot] then set = types.union(set, flow.read(self:shared(slot))) end
  self.instance.slot_count = math.max(self.instance.slot_count, slot + 1)
  return flow.value(set, "r%d", slot)
end

--- After a value that cannot be had, the code goes no further.
function Step:set(slot, value)
  if value.type == types.none then self.is_dead = true end
  if self.state[-1 - slot] then flow.widen(self:shared(slot), value.type) end
  self.state[slot], self.instance.slot_count = value.type, math.max(self.instance.slot_count, slot + 1)
  self:emit("r%d = %s;", slot, value.text)
end

--- So that a message can name the line if the code gives up. The library keeps its caller's line.
function Step:note_line()
  if self.instance.is_own and not self.has_line then
    table.insert(self.lines, 1, format("c->line = %d;", self.instruction.line))
  end
  self.has_line = true
end

function Step:give_up(obstacle)
  if obstacle then self:note_line() end
  self:emit("give_up_at(c, obstacle_%s);", obstacle or "none")
  self.is_dead = true
end

--- Goes on at a place, if the C `condition` holds, with one slot's type narrowed for that way.
function Step:jump(place, condition, slot, set)
  if self.is_dead or set == types.none then return end
  local known = self.state[slot]
  if slot then self.state[slot] = set end
  flow.reach(self.instance, place, self.state, self.leaves)
  if slot then self.state[slot] = known end
  if place == self.point.place + 1 and not condition then return end
  self.instance.points[place].is_target = true
  self:emit("if (%s) { %sgoto L%d; }", condition or "1", place <= self.point.place and "check_time(c); " or "", place)
end

--- `run(step, instruction)` returns true if it has said where the code goes next.
function flow.settle(run)
  for _ = 1, most_steps do
    local point = table.remove(waiting)
    if not point then return end
    current, point.is_waiting = point, false
    local step = setmetatable({instance = point.instance, point = point, spread = point.spread, lines = {}, state = {},
                               instruction = point.instance.body.instructions[point.place]}, Step)
    for slot, set in pairs(point.state) do step.state[slot] = set end
    if not run(step, step.instruction) then step:jump(point.place + 1) end
    if step.is_dead then step:emit("give_up_at(c, obstacle_none);") end
    point.code = table.concat(step.lines, " ")
  end
  error({message = too_large})
end

return flow
