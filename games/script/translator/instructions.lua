-- The translation of each of LuaJIT's instructions. Slot N is the C variable rN.
--
-- Each function takes the step (flow.lua) and the instruction. It returns true if it has said where
-- the code goes next.
local arithmetic = require("arithmetic")
local calls = require("calls")
local constants = require("constants")
local flow = require("flow")
local standard = require("standard")
local substitutes = require("substitutes")
local tables = require("tables")
local types = require("types")

local format = string.format
local translate = {}

local function define(names, translation)
  for name in string.gmatch(names, "%S+") do translate[name] = translation end
end

local function last_operand(step, instruction)
  return instruction.c_mode == "slot" and step:get(instruction.c) or flow.constant(instruction.constant)
end

local function following(step) return step.instance.body.instructions[step.point.place + 1] end

-- Values ------------------------------------------------------------------------------------------

define("MOV KSTR KSHORT KNUM KPRI", function(step, instruction)
  step:set(instruction.a, last_operand(step, instruction))
end)

function translate.KNIL(step, instruction)
  for slot = instruction.a, instruction.c do step:set(slot, flow.constant(nil)) end
end

function translate.GGET(step, instruction)
  step:set(instruction.a, flow.constant(step.instance.callee.globals[instruction.constant]))
end

--- Whether a value counts as true: as C, or as a boolean where that is known.
local function is_true(value)
  if types.falsy(value.type) == types.none then return true end
  return types.truthy(value.type) ~= types.none and format("is_true(%s)", value.text)
end

local function negated(condition)
  if type(condition) == "string" then return format("!(%s)", condition) end
  return not condition
end

function translate.NOT(step, instruction)
  local condition = negated(is_true(step:get(instruction.c)))
  step:set(instruction.a, type(condition) == "string" and flow.boolean(condition) or flow.constant(condition))
end

for _, name in ipairs{"ADD", "SUB", "MUL", "DIV", "MOD"} do
  define(name .. "VN " .. name .. "VV", function(step, instruction)
    step:set(instruction.a, arithmetic.binary(step, name, step:get(instruction.b), last_operand(step, instruction)))
  end)
  translate[name .. "NV"] = function(step, instruction)
    step:set(instruction.a, arithmetic.binary(step, name, last_operand(step, instruction), step:get(instruction.b)))
  end
end

function translate.UNM(step, instruction)
  step:set(instruction.a, arithmetic.binary(step, "MUL", step:get(instruction.c), flow.constant(-1)))
end

function translate.POW(step, instruction)
  local base, exponent = step:get(instruction.b), step:get(instruction.c)
  local set = arithmetic.pure(step, arithmetic.power, {base, exponent}, types.number).type
  step:set(instruction.a, set.constant and base.type.constant and exponent.type.constant and flow.value(set) or
                          {type = set, text = format("power(c, %s, %s)", base.text, exponent.text)})
end

function translate.CAT(step, instruction)
  for slot = instruction.c - 1, instruction.b, -1 do
    step:set(slot, arithmetic.pure(step, arithmetic.concat, {step:get(slot), step:get(slot + 1)}, types.string))
  end
  step:set(instruction.a, step:get(instruction.b))
end

-- Tests and jumps ---------------------------------------------------------------------------------

--- A test is followed by the jump that is taken if it holds. It may narrow a slot's type either way.
local function branch(step, condition, slot, if_so, if_not, copy_to)
  local place = step.point.place
  if condition == nil then step:give_up() end
  if condition ~= true then step:jump(place + 2, condition and negated(condition) or nil, slot, if_not) end
  if condition then
    if copy_to then step:set(copy_to, flow.value(if_so, "r%d", slot)) end
    step:jump(place + 1, nil, slot, if_so)
  end
  return true
end

for name, form in pairs{ISLT = {}, ISGE = {negate = true}, ISGT = {swap = true}, ISLE = {swap = true, negate = true}} do
  translate[name] = function(step, instruction)
    local a, b = step:get(instruction.a), step:get(instruction.c)
    local condition = arithmetic.is_less(form.swap and b or a, form.swap and a or b)
    if condition ~= nil and form.negate then condition = negated(condition) end
    return branch(step, condition)
  end
end

define("ISEQV ISEQS ISEQN ISEQP ISNEV ISNES ISNEN ISNEP", function(step, instruction)
  local a, b = step:get(instruction.a), last_operand(step, instruction)
  local condition = arithmetic.is_equal(a, b)
  local if_equal, if_not = a.type, a.type
  if b.type == types.null then if_equal, if_not = b.type, types.not_nil(a.type) end
  if string.find(instruction.name, "EQ") then return branch(step, condition, instruction.a, if_equal, if_not) end
  return branch(step, negated(condition), instruction.a, if_not, if_equal)
end)

define("IST ISTC ISF ISFC", function(step, instruction)
  local value, copy_to = step:get(instruction.c), instruction.a_mode == "destination" and instruction.a
  local truthy, falsy = types.truthy(value.type), types.falsy(value.type)
  if string.find(instruction.name, "^IST") then
    return branch(step, is_true(value), instruction.c, truthy, falsy, copy_to)
  end
  return branch(step, negated(is_true(value)), instruction.c, falsy, truthy, copy_to)
end)

define("JMP ISNEXT", function(step, instruction)
  step:jump(instruction.target)
  return true
end)

function translate.LOOP() end

--- From slot `a` on, a numeric loop has its index, limit, step and variable.
local function is_in_loop(a) return format("(r%d < 0 ? r%d >= r%d : r%d <= r%d)", a + 2, a, a + 1, a, a + 1) end

function translate.FORI(step, instruction)
  local a = instruction.a
  for _, slot in ipairs{a, a + 2, a + 1} do
    if not types.is_only(step:get(slot).type, "integer") then
      step:note_line()
      step:emit(slot == a + 1 and "r%d = loop_limit(c, r%d, r%d);" or "r%d = loop_integer(c, r%d);", slot, slot, a + 2)
    end
    step.state[slot] = types.integer
  end
  step:jump(instruction.target, "!" .. is_in_loop(a))
  step:set(a + 3, step:get(a))
end

function translate.FORL(step, instruction)
  local a = instruction.a
  step:emit("r%d += r%d;", a, a + 2)
  step:set(a + 3, step:get(a))
  step:jump(instruction.target, is_in_loop(a))
end

function translate.ITERL(step, instruction)
  local a = instruction.a
  local first, control = step:get(a), step.state[a - 1]
  if types.not_nil(first.type) ~= types.none then
    step:set(a - 1, {type = types.not_nil(first.type), text = first.text})
    step:jump(instruction.target, format("%s != TAGGED_NIL", first.text), a, types.not_nil(first.type))
  end
  step.state[a - 1] = control
end

-- Tables ------------------------------------------------------------------------------------------

--- Room for the items that most of a hook's lists have.
local least_capacity = 8

define("TNEW TDUP", function(step, instruction)
  local template = instruction.name == "TDUP" and instruction.constant or {}
  local keys, size = standard.sorted_keys(template), instruction.name == "TNEW" and instruction.c % 2048 or 0
  local is_record = type(keys[1]) == "string" or instruction.name == "TNEW" and instruction.c >= 2048
  step:note_line()
  step:set(instruction.a, flow.value(types.of_atoms{tables.made_here(step)}, "new_table(c, %d)",
                                     math.max(size, #template, is_record and 0 or least_capacity)))
  for _, key in ipairs(keys) do
    step:emit(tables.write(step:get(instruction.a), flow.constant(key), flow.constant(template[key])))
  end
end)

define("TGETV TGETS TGETB", function(step, instruction)
  step:set(instruction.a, tables.read(step, step:get(instruction.b), last_operand(step, instruction)))
end)

define("TSETV TSETS TSETB", function(step, instruction)
  step:emit(tables.write(step:get(instruction.b), last_operand(step, instruction), step:get(instruction.a)))
end)

--- The key of the first value is in the low bits of a number.
local function first_key(instruction) return instruction.constant - 2 ^ 52 end

function translate.TSETM(step, instruction)
  local values = calls.spread(step, instruction.a, 0, true)
  for index, value in ipairs(values) do
    step:emit("if (%s) { %s }", index <= values.least and "1" or "n >= " .. index,
              tables.write(step:get(instruction.a - 1), flow.constant(first_key(instruction) + index - 1), value))
  end
end

function translate.LEN(step, instruction) step:set(instruction.a, tables.length(step, step:get(instruction.c))) end

-- Closures ----------------------------------------------------------------------------------------

--- An upvalue of the running function. It has a `variable`, and `is_boxed` if it can change.
local function upvalue_of(step, index)
  local callee = step.instance.callee
  if callee.is_constant then return {value = flow.constant((select(2, debug.getupvalue(callee.code, index + 1))))} end
  local upvalue = callee.upvalues[index]
  local word = format("*upvalue(c, self, %d)", index)
  local text = upvalue.is_boxed and format("*((Box*)%s)->variable", word) or word
  return {variable = upvalue.variable, is_boxed = upvalue.is_boxed, word = word, text = text,
          value = flow.value(flow.read(upvalue.variable), text)}
end

function translate.UGET(step, instruction) step:set(instruction.a, upvalue_of(step, instruction.c).value) end

define("USETV USETS USETN USETP", function(step, instruction)
  local upvalue, value = upvalue_of(step, instruction.a), last_operand(step, instruction)
  if not upvalue.is_boxed then return step:give_up() end
  flow.widen(upvalue.variable, value.type)
  step:emit("%s = %s;", upvalue.text, value.text)
end)

function translate.FNEW(step, instruction)
  local body, point = instruction.constant, step.point
  point.closures = point.closures or types.atom("function", {body = body, globals = step.instance.callee.globals,
                                                             upvalues = {}})
  local atom = point.closures
  -- First, since a local function can be its own upvalue.
  step:set(instruction.a, flow.value(types.of_atoms{atom}, "%s + allocate(c, %d)", constants.function_literal(atom),
                                     body.upvalues))
  for index = 0, body.upvalues - 1 do
    local capture = body.captures[index]
    local source = capture.upvalue and upvalue_of(step, capture.upvalue) or {value = step:get(capture.slot)}
    if capture.slot and not capture.is_fixed then
      step:emit("b%d = open_box(c, b%d, &r%d);", capture.slot, capture.slot, capture.slot)
      step.state[-1 - capture.slot] = types.boolean
      source.variable, source.is_boxed, source.word = step:shared(capture.slot), true, "(Tagged)b" .. capture.slot
    end
    atom.upvalues[index] = atom.upvalues[index] or {variable = source.variable or flow.variable(),
                                                    is_boxed = source.is_boxed}
    flow.widen(atom.upvalues[index].variable, source.value.type)
    step:emit("*upvalue(c, r%d, %d) = %s;", instruction.a, index, source.word or source.value.text)
  end
end

function translate.UCLO(step, instruction)
  for slot = instruction.a, step.instance.body.stackslots do
    if step.state[-1 - slot] then
      step.state[slot], step.state[-1 - slot] = step:get(slot).type, nil
      step:emit("b%d = close_box(b%d);", slot, slot)
    end
  end
  step.leaves = step.spread
  step:jump(instruction.target)
  return true
end

-- Calls -------------------------------------------------------------------------------------------

--- Puts results in the slots from `first` on. With no number `wanted`, the next instruction takes all.
local function take(step, first, results, wanted)
  for slot in pairs(step.state) do
    if slot >= first then step.state[slot] = nil end
  end
  for index = 1, wanted or #results do step:set(first + index - 1, results[index] or flow.constant(nil)) end
  step.leaves = not wanted and {least = results.least or #results, most = #results} or nil
end

local function arguments_of(step, instruction)
  local has_more = string.find(instruction.name, "M") ~= nil
  return calls.spread(step, instruction.a + 2, has_more and instruction.c or instruction.c - 1, has_more)
end

define("CALL CALLM", function(step, instruction)
  local callee, arguments, after = step:get(instruction.a), arguments_of(step, instruction), following(step)
  local wanted = instruction.b > 0 and instruction.b - 1 or nil
  if callee.type == types.of(standard.names.unpack) and after.name == "TSETM" and not wanted then
    table.insert(arguments, 1, flow.constant(first_key(after)))
    table.insert(arguments, 1, step:get(after.a - 1))
    calls.call({step = step, callee = flow.constant(substitutes.unpack_into), wanted = 0}, arguments)
    step:jump(step.point.place + 2)
    return true
  end
  local loop = after.name == "JMP" and step.instance.body.instructions[after.target]
  local starts_loop = loop and loop.name == "ITERC" and loop.a == instruction.a + 3 and wanted == 3
  take(step, instruction.a, calls.call({step = step, callee = callee, wanted = wanted, starts_loop = starts_loop},
                                       arguments), wanted)
end)

define("ITERC ITERN", function(step, instruction)
  local call = {step = step, callee = step:get(instruction.a - 3), wanted = instruction.b - 1, steps_loop = true}
  take(step, instruction.a, calls.call(call, calls.spread(step, instruction.a - 2, 2)), call.wanted)
end)

function translate.VARG(step, instruction)
  local extras = {}
  for index, variable in ipairs(step.instance.extras) do
    extras[index] = flow.value(flow.read(variable), "v%d", index)
  end
  local wanted = instruction.b > 0 and instruction.b - 1 or nil
  for index = 1, wanted or #extras do step:set(instruction.a + index - 1, extras[index] or flow.constant(nil)) end
  step.leaves = not wanted and {least = #extras, most = #extras} or nil
end

define("CALLT CALLMT", function(step, instruction)
  calls.leave(step, calls.call({step = step, callee = step:get(instruction.a)}, arguments_of(step, instruction)))
  return true
end)

define("RET RET0 RET1 RETM", function(step, instruction)
  local has_more = instruction.name == "RETM"
  calls.leave(step, calls.spread(step, instruction.a, has_more and instruction.c or instruction.c - 1, has_more))
  return true
end)

return translate
