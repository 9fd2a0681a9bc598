-- Translates calls and returns.
--
-- A C function returns the first result, and leaves the others and their number in the context. A call
-- puts its results in the C variables o1, o2 and so on, and their number in n.
local bytecode = require("bytecode")
local constants = require("constants")
local faults = require("faults")
local flow = require("flow")
local natives = require("natives").by_function
local substitutes = require("substitutes")
local types = require("types")

local format = string.format
local calls = {}

local most_results = 16
local null = flow.constant(nil)

--- The `body` and the `globals` of a function's atom, if it is written in Lua.
local function prepare(atom)
  if atom.body or not atom.is_constant then return atom end
  local code = substitutes[atom.value] or atom.value
  if debug.getinfo(code, "S").what == "Lua" and debug.getinfo(code, "S").linedefined > 0 then
    bytecode.find_captures(code)
    atom.code, atom.body, atom.globals = code, bytecode.of(code), getfenv(code)
  end
  return atom
end

--- The instance that a place calls. A function that is already among its callers is that same instance.
local function instance_for(point, atom, extra_count)
  local key = atom.id .. " " .. extra_count
  point.callees = point.callees or {}
  if point.callees[key] then return point.callees[key] end
  local instance = point.instance
  while instance and instance.key ~= key do instance = instance.caller end
  if instance then
    instance.is_recursive = true
  else
    instance = flow.instance{key = key, caller = point.instance, callee = atom, body = atom.body,
                             is_own = atom.body.source == faults.chunk, extras = {}}
    for index = 1, extra_count do instance.extras[index] = flow.variable() end
  end
  point.callees[key] = instance
  return instance
end

--- Returns results as a native does (natives.lua). @N@ stands for the C name of instance N.
function calls.lua_function(point, atom, callee, arguments)
  local body = prepare(atom).body
  if not body then return {flow.impossible} end
  local instance = instance_for(point, atom, body.isvararg and math.max(#arguments - body.params, 0) or 0)
  local state, texts = {}, {"c", not atom.is_constant and callee.text or nil}
  for index = 1, body.params + #instance.extras do
    local argument = arguments[index] or null
    table.insert(texts, argument.text)
    if index <= body.params then
      state[index - 1] = argument.type
    else
      flow.widen(instance.extras[index - body.params], argument.type)
    end
  end
  flow.reach(instance, 1, state)
  calls.instances[instance.id] = instance
  local known = instance.results
  flow.read(known)
  local results = {statement = format("t = @%d@(%s);", instance.id, table.concat(texts, ", ")), least = known.least,
                   count = known.least ~= known.most and "c->count" or nil, not known.least and flow.impossible or nil}
  for place = 1, known.most or 0 do
    results[place] = flow.value(known[place], place == 1 and "t" or format("c->results[%d]", place))
  end
  return results
end

--- All that have been called, by number.
calls.instances = {}

local function one_function(call, atom, arguments)
  local native = atom.native or natives[atom.value]
  local results = native and native(call, unpack(arguments))
  if results then return results end
  if not (prepare(atom).body and atom.body.source == faults.chunk) then call.step:note_line() end
  return calls.lua_function(call.step.point, atom, call.callee, arguments)
end

--- Each function that the callee can be, with each number of arguments that matters to it.
local function cases_of(call, arguments)
  local cases = {}
  for _, atom in ipairs(types.only(call.callee.type, "function").atoms) do
    local is_callee = format("%s >> 32 == %s >> 32", call.callee.text, constants.function_literal(atom))
    local counts_arguments = atom.native or natives[atom.value] or not prepare(atom).body or atom.body.isvararg
    local least = counts_arguments and arguments.least or #arguments
    for count = least, #arguments do
      local has_count = least == #arguments and "" or format(" && n == %d", count - arguments.fixed)
      table.insert(cases, {condition = is_callee .. has_count,
                           results = one_function(call, atom, {unpack(arguments, 1, count)})})
    end
  end
  return cases
end

local function is_possible(results)
  for _, value in ipairs(results) do
    if value.type == types.none then return false end
  end
  return true
end

--- `call` has the `step`, the `callee`, and how many results are `wanted` unless all are. Returns the
--- list of results with `least`, as `calls.spread` does.
function calls.call(call, arguments)
  local step, cases, least, most = call.step, cases_of(call, arguments), math.huge, 0
  for _, case in ipairs(cases) do
    if is_possible(case.results) then
      least, most = math.min(least, case.results.least or #case.results), math.max(most, #case.results)
    end
  end
  local sets, wanted = {}, call.wanted or most
  for index, case in ipairs(cases) do
    local results, is_last = case.results, index == #cases and types.is_only(call.callee.type, "function")
    step:emit(is_last and "{" or format("if (%s) {", case.condition))
    step:emit(results.statement or "")
    for place = 1, is_possible(results) and math.max(wanted, #results) or 0 do
      local value = results[place] or null
      sets[place] = types.union(sets[place] or types.none, value.type)
      step:emit(place <= wanted and format("o%d = ", place) or "(void)")
      step:emit("%s;", value.text)
    end
    if not is_possible(results) then
      step:emit("give_up_at(c, obstacle_none);")
    elseif not call.wanted and least ~= most then
      step:emit("n = %s;", results.count or #results)
    end
    step:emit(is_last and "}" or "} else")
  end
  if #cases == 0 or not types.is_only(call.callee.type, "function") then step:emit("give_up_at(c, obstacle_none);") end
  if least == math.huge then step.is_dead = true end
  local results = {least = math.min(call.wanted or least, wanted)}
  for place = 1, step.is_dead and 0 or wanted do results[place] = flow.value(sets[place], "o%d", place) end
  step.instance.result_count = math.max(step.instance.result_count or 0, wanted)
  return results
end

--- The values in `fixed` slots from `first` on, and then those that the instruction before has spread.
--- The list has `fixed`, and the `least` number that are really there.
function calls.spread(step, first, fixed, has_more)
  local spread = has_more and step.spread or {least = 0, most = 0}
  local values = {fixed = fixed, least = fixed + spread.least}
  for index = 1, fixed + spread.most do values[index] = step:get(first + index - 1) end
  return values
end

function calls.leave(step, values)
  if step.is_dead then return end
  if #values > most_results then return step:give_up("many_values") end
  local known = step.instance.results
  local least, most = math.min(known.least or math.huge, values.least), math.max(known.most or 0, #values)
  local is_new = least ~= known.least or most ~= known.most
  for place = 1, most do
    local value, before = values[place] or null, known[place]
    known[place] = types.union(before or known.least and types.null or types.none, value.type)
    is_new = is_new or known[place] ~= before
    if place > 1 then step:emit("c->results[%d] = %s;", place, value.text) end
  end
  known.least, known.most = least, most
  if is_new then flow.notify(known) end
  flow.read(known)
  if least ~= most then
    step:emit("c->count = %s;", values.least == #values and #values or format("n + %d", values.fixed or 0))
  end
  step:emit("return %s;", (values[1] or null).text)
end

return calls
